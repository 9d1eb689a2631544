import { CANDIDATE, COUNT, GARBAGE, META, SUSPECT, TYPE_SHIFT } from "../blocks/header.js";
import type { Destroyer } from "../destruction/destroyer.js";

type Report = (address: number, what: string) => void;

/** Checks the headers, and that no block has more `ref` words holding it than its count. */
export function checkCounts(destroyer: Destroyer, report: Report): void {
  const { blocks } = destroyer;
  const { i32, u32 } = blocks.memory.raw();
  const handles = blocks.listAll();
  if (handles.length !== blocks.live) report(0, `counts ${blocks.live} blocks, but has ${handles.length}`);
  const held = new Uint32Array(handles.length);

  for (const handle of handles) {
    const meta = i32[(handle >>> 2) + META];
    const type = blocks.types[meta >>> TYPE_SHIFT];
    if (type === undefined || meta & SUSPECT || (meta & CANDIDATE && blocks.cards.listed[handle >>> 8] === 0)) {
      report(handle, "has a header that was overwritten");
      continue;
    }
    // A block that is being destroyed may have released some of its references already.
    if (i32[(handle >>> 2) + COUNT] <= 0 && destroyer.isBusy()) continue;
    const tally = (child: number): void => {
      if (blocks.isLive(child)) held[indexOf(handles, child)]++;
      else if (child !== 0) report(handle, `refers to ${child}, which is not a live block`);
    };
    for (let index = blocks.refCount(type, handle) - 1; index >= 0; index--)
      tally(type.refs.target(u32, handle, index));
    type.owned?.forEachRef(handle, tally);
  }
  handles.forEach((handle, index) => {
    const count = i32[(handle >>> 2) + COUNT];
    const isDying = count <= 0 && (destroyer.isBusy() || (i32[(handle >>> 2) + META] & GARBAGE) !== 0);
    if (count < Math.max(held[index], 1) && !isDying) {
      report(handle, `has a count of ${count}, and ${held[index]} ref fields hold it`);
    }
  });
}

function indexOf(ascending: Uint32Array, handle: number): number {
  let low = 0;
  for (let high = ascending.length - 1; low < high; ) {
    const middle = (low + high) >>> 1;
    if (ascending[middle] < handle) low = middle + 1;
    else high = middle;
  }
  return low;
}
