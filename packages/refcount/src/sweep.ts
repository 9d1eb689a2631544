import type { Counts } from "./counts.js";
import { CANDIDATE, COUNT, LEAF, META, TYPE_SHIFT, WEAK } from "./header.js";

/**
 * Frees doomed blocks for as long as they are plain, and returns their number. It is `dropChildren` and `free` with
 * no call left in the loop. At a child that needs more, it leaves the block on top of `doomed`, with the fields that
 * it has already dropped set to `NULL`. No destructor is there to see that.
 */
export function sweep(counts: Counts): number {
  const { i32 } = counts.memory.raw();
  const { doomed, types } = counts;
  const { bits } = counts.handles;
  const { listed } = counts.cards;
  const { items } = doomed;
  let top = doomed.length;
  let freed = 0;

  blocks: while (top > 0) {
    const handle = items[top - 1];
    const at = handle >>> 2;
    const type = types[i32[at + META] >>> TYPE_SHIFT];
    const slab = type?.plainSlab;
    if (slab === undefined) break;
    const { refs } = type;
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
        break blocks;
      }
      i32[childAt + COUNT] = count - 1;
    }
    bits[handle >>> 8] &= ~(1 << (handle >>> 3));
    slab.free(i32, handle);
    freed++;
  }

  doomed.length = top;
  counts.live -= freed;
  return freed;
}
