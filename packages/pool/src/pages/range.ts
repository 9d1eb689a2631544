import { isU32, wrongValue } from "../arguments.js";
import { OffheapError } from "../errors.js";
import type { Space } from "./space.js";

/** The unsigned form of `address`, once `length` bytes from there are known to be in the Memory. */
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
