import { type ErrorCode, OffheapError, showAddress } from "@offheap/pool";

export function blockError(name: string, code: ErrorCode, handle: number, what: string): Error {
  return new OffheapError(code, `${name}: ${showAddress(handle)} ${what}.`);
}

export function corruptBlock(name: string, handle: number, what: string): Error {
  return blockError(name, "ERR_CORRUPT", handle, `${what}. Look for a write after free or past a block's end`);
}

export function inDestructor(name: string, action: string): Error {
  return new OffheapError("ERR_SCOPE", `${name}: a destructor cannot call ${action}(). Call it afterwards.`);
}
