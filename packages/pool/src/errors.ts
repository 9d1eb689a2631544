export type ErrorCode =
  | "ERR_OUT_OF_MEMORY"
  | "ERR_DOUBLE_FREE"
  | "ERR_INVALID_HANDLE"
  | "ERR_USE_AFTER_FREE"
  | "ERR_CORRUPT"
  | "ERR_SCOPE"
  | "ERR_DISPOSED"
  | "ERR_BUSY"
  | "ERR_SNAPSHOT"
  | "ERR_NOT_COMPILED";

/** Every failure but a bad argument, which is a TypeError or a RangeError. */
export class OffheapError extends Error {
  override readonly name = "OffheapError";
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string) {
    super(message);
    this.code = code;
  }
}

/** An address as errors show it: in hex, and as a handle prints. */
export function showAddress(address: number): string {
  return `0x${address.toString(16)} (${address})`;
}

/** `block` is the free block whose link is wrong, or 0 when that is not known. */
export function smashed(name: string, block: number): OffheapError {
  return new OffheapError(
    "ERR_CORRUPT",
    `${name}: ${block ? `the free block ${showAddress(block)}` : "a free block"} was overwritten. Look for a write after ` +
      "free or past a block's end, with the debug build. The free list has been rebuilt.",
  );
}
