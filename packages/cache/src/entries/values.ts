import type { Stored } from "../api.js";
import type { Entry } from "./entry.js";
import type { Payload } from "./payload.js";

/** The kinds of value. Text is UTF-8. That cannot hold a lone surrogate, so such text is stored as JSON. */
export const BYTES = 0;
export const TEXT = 1;
export const ESCAPED = 2;

const SCRATCH_BYTES = 49152;
/** Up to this length the scratch has a view that is made once, so that copying from it makes no garbage. */
const CHUNK_BYTES = 1024;

// Values pass through this private buffer, since browsers' encoders and decoders refuse shared memory.
const scratch = /* @__PURE__ */ new Uint8Array(SCRATCH_BYTES);
const scratchWords = /* @__PURE__ */ new Int32Array(scratch.buffer);
const views: (Uint8Array | undefined)[] = /* @__PURE__ */ new Array(CHUNK_BYTES + 1).fill(undefined);

const encoder = /* @__PURE__ */ new TextEncoder();
// A leading U+FEFF is part of the text, not a mark to drop.
const decoder = /* @__PURE__ */ new TextDecoder("utf-8", { ignoreBOM: true });

function scratchUpTo(length: number): Uint8Array {
  if (length > CHUNK_BYTES) return scratch.subarray(0, length);
  views[length] ??= scratch.subarray(0, length);
  return views[length];
}

export function kindOf(value: Stored): number {
  if (typeof value !== "string") return BYTES;
  return (value as string & { isWellFormed(): boolean }).isWellFormed() ? TEXT : ESCAPED;
}

/** The bytes to store. They are good until the next value is encoded or read. */
export function encodeValue(value: Stored, kind: number): Uint8Array {
  if (typeof value !== "string") return value;
  const text = kind === ESCAPED ? JSON.stringify(value) : value;
  return 3 * text.length <= SCRATCH_BYTES
    ? scratchUpTo(encoder.encodeInto(text, scratch).written)
    : encoder.encode(text);
}

/** `payload` is at the value. */
export function readBytes(payload: Payload, length: number, target: Uint8Array, offset: number): void {
  for (let done = 0; done < length; done += CHUNK_BYTES) {
    const bytes = Math.min(length - done, CHUNK_BYTES);
    payload.read(scratchWords, 0, (bytes + 3) >> 2);
    target.set(scratchUpTo(bytes), offset + done);
  }
}

/** `payload` is at the value. */
export function readValue(entry: Entry, payload: Payload): Stored {
  const { length } = entry;
  const kind = entry.kind();
  let bytes: Uint8Array;
  if (kind === BYTES || length > SCRATCH_BYTES) {
    bytes = new Uint8Array(length);
    readBytes(payload, length, bytes, 0);
    if (kind === BYTES) return bytes;
  } else {
    payload.read(scratchWords, 0, (length + 3) >> 2);
    bytes = scratchUpTo(length);
  }
  const text = decoder.decode(bytes);
  return kind === ESCAPED ? JSON.parse(text) : text;
}
