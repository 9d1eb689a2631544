export { createKeyCodec, decodeKey, type KeyCodec } from "./keys/codec.js";
export { HASH, KEY, keyBytesOf, SHAPE, wordsOf } from "./keys/entry.js";
