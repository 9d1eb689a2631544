import { checkInteger, wrongType } from "../arguments.js";
import { decodeText, encodeText, lengthToNul, measureText } from "../bytes/text.js";
import { showAddress } from "../errors.js";
import { checkRange, refuseNull } from "../pages/range.js";
import type { Space } from "../pages/space.js";
import type { Memory, TypedArrayType } from "./api.js";

type ByteAccess = Pick<Memory, "bytes" | "array" | "copy" | "readString" | "writeString" | "readCString">;

export function byteAccess(space: Space): ByteAccess {
  const { backing } = space;

  function range(what: string, address: number, length: number, align = 1): number {
    const start = checkRange(space, address, length, align);
    // A module may keep data at address 0, but no block of ours is there.
    if (length > 0 && backing.fixed) refuseNull(what, start);
    return start;
  }

  return {
    bytes(address, length) {
      const start = range("bytes", address, checkInteger("length", length));
      return new Uint8Array(backing.raw().buffer, start, length);
    },
    array<T>(type: TypedArrayType<T>, address: number, length: number): T {
      const width = type?.BYTES_PER_ELEMENT;
      if (typeof type !== "function" || !width) throw wrongType("type", "a typed array's constructor", type);
      const start = range("array", address, checkInteger("length", length) * width, width);
      return new type(backing.raw().buffer as ArrayBuffer, start, length) as T;
    },
    copy(address, length) {
      const start = range("copy", address, checkInteger("length", length));
      return backing.raw().u8.slice(start, start + length);
    },
    readString(address, byteLength) {
      const start = range("readString", address, checkInteger("length", byteLength));
      return decodeText(backing.raw(), start, byteLength);
    },
    writeString(address, text, maxBytes) {
      const bytes = measureText("text", text, checkInteger("maxBytes", maxBytes));
      const start = range("writeString", address, bytes);
      encodeText(backing.raw(), start, text, bytes);
      return bytes;
    },
    readCString(address) {
      const start = checkRange(space, address, 1);
      refuseNull("readCString", address);
      const { u8 } = backing.latest();
      const bytes = lengthToNul(u8, start, u8.length - start);
      if (start + bytes === u8.length) throw new RangeError(`No NUL ends the string at ${showAddress(start)}`);
      return decodeText(backing.raw(), start, bytes);
    },
  };
}
