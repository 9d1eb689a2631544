import { OffheapError } from "@offheap/pool";

/** `what` names the bytes, as in "its index". */
export function overwritten(name: string, what: string): Error {
  return new OffheapError(
    "ERR_CORRUPT",
    `${name}: ${what} was overwritten. Look for a write after free or past a block's end.`,
  );
}
