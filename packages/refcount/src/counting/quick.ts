import type { CardSet, HandleSet } from "../blocks/address-sets.js";
import { CANDIDATE, COUNT, LEAF, MAX_COUNT, META } from "../blocks/header.js";

/**
 * The transform passes this to `retain` for a reference that a variable or a call holds for a while. A destructor can
 * take such a loan on a dying block, and must give it back before the block is freed.
 */
export const LOAN = "loan";

export interface QuickCounts {
  readonly retain: (handle: number, mode?: unknown) => number;
  readonly release: (handle: number) => void;
}

interface SlowCounts {
  retain(handle: number, mode: unknown): void;
  release(handle: number): void;
}

/**
 * The common cases of `retain` and `release`, small enough to inline. The rest goes to `slow`. Where a memory has grown
 * past `i32`, or detached it, a count reads as `undefined`, which is no common case.
 */
export function quickCounts(i32: Int32Array, handles: HandleSet, cards: CardSet, slow: SlowCounts): QuickCounts {
  return {
    retain: (handle, mode) => {
      if (
        typeof handle === "number" &&
        (handle & -8) >>> 0 === handle &&
        handles.bits[handle >>> 8] & (1 << (handle >>> 3))
      ) {
        const at = (handle >>> 2) + COUNT;
        const count = i32[at];
        if (count > 0 && count < MAX_COUNT) {
          i32[at] = count + 1;
          return handle;
        }
      }
      if (handle !== 0) slow.retain(handle, mode);
      return handle;
    },
    release: (handle) => {
      if (
        typeof handle === "number" &&
        (handle & -8) >>> 0 === handle &&
        handles.bits[handle >>> 8] & (1 << (handle >>> 3))
      ) {
        const at = handle >>> 2;
        const count = i32[at + COUNT];
        const meta = i32[at + META];
        if (count > 1 && (meta & LEAF || cards.listed[handle >>> 8] !== 0)) {
          i32[at + COUNT] = count - 1;
          i32[at + META] = meta & LEAF ? meta : meta | CANDIDATE;
          return;
        }
      }
      if (handle !== 0) slow.release(handle);
    },
  };
}
