export { HASH, KEY, keyBytesOf, SHAPE, wordsOf } from "./entry.js";
export { createKeyCodec, decodeKey, type KeyCodec } from "./key-codec.js";
