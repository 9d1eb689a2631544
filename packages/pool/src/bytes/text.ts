import { show, wrongType } from "../arguments.js";
import type { RawArrays } from "./backing.js";

/** Up to this length, a loop over ASCII beats a call into the platform. */
const SHORT = 32;

const encoder = /* @__PURE__ */ new TextEncoder();
// A leading U+FEFF is part of the text, not a mark to drop.
const decoder = /* @__PURE__ */ new TextDecoder("utf-8", { ignoreBOM: true });

/** The length of `text` in UTF-8. It refuses what is too long, and what UTF-8 cannot hold. */
export function measureText(what: string, text: unknown, maxBytes: number): number {
  if (typeof text !== "string") throw wrongType(what, "a string", text);
  let bytes = text.length;
  for (let i = 0; i < text.length && bytes <= maxBytes; i++) {
    const unit = text.charCodeAt(i);
    if (unit < 0x80) continue;
    bytes += unit < 0x800 ? 1 : 2;
    if ((unit & 0xf800) === 0xd800 && (unit >= 0xdc00 || (text.charCodeAt(++i) & 0xfc00) !== 0xdc00)) {
      throw new RangeError(`${what} has a lone surrogate, which UTF-8 cannot hold: ${show(text)}`);
    }
  }
  if (bytes > maxBytes) throw new RangeError(`${what} does not fit in ${maxBytes} bytes of UTF-8: ${show(text)}`);
  return bytes;
}

/**
 * The bytes that `text` takes in UTF-8. It refuses a lone surrogate and more than `maxBytes`, as `writeString` does, in an
 * error that begins with `what`.
 */
export function utf8Length(text: string, what = "text", maxBytes: number = 2 ** 32): number {
  return measureText(what, text, maxBytes);
}

/** Browsers' encoders and decoders refuse a shared or resizable buffer, so text there goes through a copy. */
function isPlain(buffer: ArrayBufferLike): boolean {
  return buffer instanceof ArrayBuffer && !(buffer as { resizable?: boolean }).resizable;
}

/** `bytes` is what `measureText` gave. */
export function encodeText({ u8, buffer }: RawArrays, address: number, text: string, bytes: number): void {
  if (bytes === text.length && bytes <= SHORT) {
    for (let i = 0; i < bytes; i++) u8[address + i] = text.charCodeAt(i);
  } else if (isPlain(buffer)) {
    encoder.encodeInto(text, new Uint8Array(buffer, address, bytes));
  } else {
    u8.set(encoder.encode(text), address);
  }
}

/** An array for each short length. Engines make a string fastest from a plain array of its exact length. */
const units: number[][] = [];

export function decodeText({ u8, buffer }: RawArrays, address: number, bytes: number): string {
  if (bytes <= SHORT) {
    units[bytes] ??= Array.from({ length: bytes }, () => 0);
    const codes = units[bytes];
    let seen = 0;
    for (let i = 0; i < bytes; i++) {
      codes[i] = u8[address + i];
      seen |= codes[i];
    }
    if (seen < 0x80) return String.fromCharCode(...codes);
  }
  return decoder.decode(isPlain(buffer) ? new Uint8Array(buffer, address, bytes) : u8.slice(address, address + bytes));
}

/** The bytes before the first NUL, or `maxBytes` if there is none. */
export function lengthToNul(u8: Uint8Array, address: number, maxBytes: number): number {
  let bytes = 0;
  while (bytes < maxBytes && u8[address + bytes] !== 0) bytes++;
  return bytes;
}
