import { checkInteger, isU32, wrongType, wrongValue } from "../arguments.js";
import { OffheapError, showAddress } from "../errors.js";
import type { Memory, TypedArrayType } from "./api.js";
import type { Space } from "./space.js";
import { decodeText, encodeText, lengthToNul, measureText } from "./text.js";

/** The unsigned form of `address`, once `length` bytes from there are known to lie in the Memory. */
export function checkRange(space: Space, address: unknown, length: number, align = 1): number {
  space.checkOpen();
  if (!isU32(address) && !(typeof address === "number" && (address | 0) === address)) {
    throw wrongValue("address", "a whole number of 32 bits", address);
  }
  const start = (address as number) >>> 0;
  if (start + length > space.backing.raw().u8.length && start + length > space.backing.latest().u8.length) {
    const size = space.backing.raw().u8.length;
    throw new RangeError(`${length} bytes at address ${address} run past the end of the Memory, at ${size}`);
  }
  if ((start & (align - 1)) !== 0) throw wrongValue("address", `a multiple of ${align}`, address);
  return start;
}

export function refuseNull(what: string, address: unknown): void {
  if (address === 0) throw new OffheapError("ERR_INVALID_HANDLE", `${what}: the address is NULL. Test it first.`);
}

/** Zeroes `bytes` bytes at `address`. Both are multiples of 4. */
export function zeroWords(i32: Int32Array, address: number, bytes: number): void {
  const start = address >>> 2;
  const end = start + (bytes >>> 2);
  // A call to `fill` costs as much as a loop over this many.
  if (bytes > 128) i32.fill(0, start, end);
  else for (let word = start; word < end; word++) i32[word] = 0;
}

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
