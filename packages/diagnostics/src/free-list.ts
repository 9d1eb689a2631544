import { type Handle, OffheapError, type RawPool } from "@offheap/pool";
import { freeCount as countFree, freeListHead, freeListNext } from "@offheap/pool/debug";
import { notCompiled } from "./gate.js";

/** A pool of any struct or of raw blocks, or none. */
type MaybePool = Pick<RawPool, "blockSize" | "stats"> | null | undefined;

function walkable(pool?: MaybePool): Iterable<Handle> {
  // What is not a pool is refused here, not at the first step.
  freeListHead(pool);
  return Object.freeze({
    *[Symbol.iterator](): Iterator<Handle> {
      let steps = 0;
      for (let slot = freeListHead(pool); slot !== 0; slot = freeListNext(pool, slot)) {
        if (++steps > (pool?.stats().capacity ?? 0)) {
          // The count throws the error that names the looping link.
          countFree(pool);
          throw new OffheapError("ERR_INVALID_HANDLE", "The pool changed during the walk. Finish the walk first.");
        }
        yield slot as Handle;
      }
    },
  });
}

/** The free slots, lazily, in the order that `alloc` would hand them out. It can be walked any number of times. */
export const freeList: (pool?: MaybePool) => Iterable<Handle> = DEBUG
  ? walkable
  : /* @__PURE__ */ notCompiled("freeList");

/** The length of `freeList(pool)`, found by walking it. */
export const freeCount: (pool?: MaybePool) => number = DEBUG ? countFree : /* @__PURE__ */ notCompiled("freeCount");
