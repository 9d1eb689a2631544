import { CANDIDATE, COUNT, LEAF, META, TYPE_SHIFT, WEAK } from "../blocks/header.js";
import type { Counts } from "../counting/counts.js";

/**
 * Frees doomed blocks for as long as they are plain, and returns their number. It is the Destroyer's work with
 * no call left in the loop. At a child that needs more, it leaves the block on top of `doomed`, with the fields that
 * it has already dropped set to `NULL`. No destructor is there to see that.
 */
export function sweep(counts: Counts): number {
  const { doomed, blocks } = counts;
  const { i32 } = blocks.memory.raw();
  const { types, log } = blocks;
  const { bits } = blocks.handles;
  const { listed } = blocks.cards;
  const { items } = doomed;
  let top = doomed.length;
  let freed = 0;

  try {
    freeing: while (top > 0) {
      const handle = items[top - 1];
      const at = handle >>> 2;
      const type = types[i32[at + META] >>> TYPE_SHIFT];
      const slab = type?.plainSlab;
      if (slab === undefined) break;
      const refs = type.refs.offsets;
      if (top + refs.length > items.length) break;
      top--;

      for (let index = refs.length - 1; index >= 0; index--) {
        const child = i32[at + refs[index]];
        if (child === 0 || child & 1) continue;
        const childAt = child >>> 2;
        const count = (child & 7) === 0 && bits[child >>> 8] & (1 << (child >>> 3)) ? i32[childAt + COUNT] : 0;
        const meta = count > 0 ? i32[childAt + META] : 0;
        if (count === 1 && (meta & WEAK) === 0) {
          items[top++] = child;
        } else if (count > 1 && (meta & LEAF || listed[child >>> 8] !== 0)) {
          i32[childAt + META] = meta & LEAF ? meta : meta | CANDIDATE;
        } else {
          for (index++; index < refs.length; index++) i32[at + refs[index]] = 0;
          items[top++] = handle;
          break freeing;
        }
        i32[childAt + COUNT] = count - 1;
      }
      bits[handle >>> 8] &= ~(1 << (handle >>> 3));
      freed++;
      log.freed(handle);
      slab.free(i32, handle);
    }
  } finally {
    doomed.length = top;
    blocks.live -= freed;
  }
  return freed;
}
