import { isU32, show, wrongType } from "../arguments.js";
import { disposedError } from "../disposal.js";
import { OffheapError, showAddress } from "../errors.js";
import { PAGE_SHIFT } from "./layout.js";
import type { BadHandleOptions, PageOwner } from "./owner.js";
import type { Space } from "./space.js";

/** Why `handle` is not a live block of `owner`. */
export function badHandle(space: Space, owner: PageOwner, handle: unknown, options: BadHandleOptions = {}): Error {
  const { freeing = false, offset = 0, wasBlock, advice, allocatedAs } = options;
  const accounts = space.accounts.list().filter((each) => each.owner === owner || each.outer === owner);
  const { name } = accounts[0]?.outer ?? owner;
  if (accounts.length === 0) return disposedError(name);
  if (typeof handle !== "number") return wrongType(`${name}: a handle`, "a number", handle);
  const invalid = (why: string): Error => new OffheapError("ERR_INVALID_HANDLE", `${name}: ${why}`);
  if (handle === 0) return invalid("NULL is not a block. Test the handle first.");
  if (!isU32(handle)) return invalid(`${show(handle)} is not an address. Pass what alloc returned.`);

  const at = showAddress(handle);
  if (allocatedAs !== undefined) {
    return invalid(`${at} was allocated as ${allocatedAs}, not as this struct. Pass it to its own allocator.`);
  }
  const block = handle - offset;
  const account = space.accountAt(handle);
  if (account !== undefined && !accounts.includes(account)) {
    const other = account.outer.name === name ? "another " : "";
    return invalid(`${at} belongs to ${other}${account.outer.name}. Pass it to the allocator that it came from.`);
  }

  const givenBack = block % 4 === 0 && accounts.some(({ id }) => space.table.accountIds[block >>> PAGE_SHIFT] === -id);
  if (givenBack || (wasBlock ? wasBlock(handle) : space.accountAt(block) === account && account?.isBlock?.(block))) {
    const history = DEBUG ? (space.watcher?.history(handle, handle + 1) ?? "") : "";
    const [code, what] = freeing
      ? (["ERR_DOUBLE_FREE", `is already free. ${advice ?? "Free each block once"}`] as const)
      : (["ERR_USE_AFTER_FREE", `has been freed. ${advice ?? "Free it after its last use"}`] as const);
    return new OffheapError(code, `${name}: ${at} ${what}.${history}`);
  }
  if (account !== undefined) return invalid(`${at} is not the start of a block. Pass what alloc returned.`);
  return invalid(`${at} belongs to no allocator of this Memory. Pass it to the allocator that it came from.`);
}
