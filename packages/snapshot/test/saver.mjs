// Saves snapshots of one number, again and again, until it is killed or has saved as many as it is told.
import { createHeap, createMemory } from "@offheap/pool";
import { save } from "@offheap/snapshot";

const [path, first, count] = process.argv.slice(2);
const heap = createHeap(createMemory());
const block = heap.alloc(3 << 20);
for (let turn = 0; turn < Number(count); turn++) {
  const mark = Number(first) + (turn % 50);
  heap.memory.bytes(block, heap.sizeOf(block)).fill(mark);
  save(path, { heap }, { data: { block, mark } });
  if (turn === 0) console.log("saved");
}
