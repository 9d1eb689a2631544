import { OffheapError } from "../errors.js";
import type { Account } from "./accounts.js";
import { PAGE_SIZE, pagesFor } from "./layout.js";
import type { Space } from "./space.js";

/** A Memory with less than this share unused counts as full, unless whole free pages would have been enough. */
const FRAGMENTED_SHARE = 0.25;

function liveBytesIn({ owner, pages, liveBytes }: Account): number {
  const reserved = pages * PAGE_SIZE;
  return reserved && Math.min(liveBytes?.() ?? owner.stats().liveBytes ?? reserved, reserved);
}

/** The error for `bytes` that did not fit. */
export function outOfMemory(space: Space, name: string, bytes: number, advice = "Free blocks"): OffheapError {
  const { backing, maxBytes, totalPages, table } = space;
  const refusal = (why: string): OffheapError => new OffheapError("ERR_OUT_OF_MEMORY", `${name}: ${why}.`);
  if (totalPages === 0 && backing.fixed) {
    return refusal("only the thread that created a Memory hands out its pages. Give this thread a Memory of its own");
  }
  const total = totalPages * PAGE_SIZE;
  const live = space.accounts.list().reduce((sum, account) => sum + liveBytesIn(account), 0);
  const isFragmented =
    totalPages - table.usedPages >= pagesFor(bytes) || total - live > Math.max(bytes, total * FRAGMENTED_SHARE);
  const state = isFragmented ? "fragmented" : live < total / 2 ? "too small" : "full";
  const rest = isFragmented ? ", but the rest is in smaller pieces" : "";
  const cause = `The Memory is ${state}: ${live} of its ${total} bytes are in use${rest}`;
  const limit = backing.fixed ? `maxBytes (${maxBytes})` : "the module's memory limit";
  return refusal(`no room for ${bytes} contiguous bytes. ${cause}. ${advice}, or raise ${limit}`);
}
