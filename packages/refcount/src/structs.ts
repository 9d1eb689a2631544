import { checkOptions, type Handle, type Init, type Struct, wrongType } from "@offheap/pool";
import { noteAlloc, traced } from "@offheap/pool/debug";
import { BlockType } from "./block-type.js";
import type { Counts } from "./counts.js";
import { HEADER_BYTES } from "./header.js";

type Alloc = (values?: Init<Struct>, tailLength?: number) => number;

/** The counter's `Allocator` for one struct. */
export function structAllocator(counts: Counts, struct: Struct, options: { destroy?: unknown } = {}): object {
  counts.checkOpen();
  const { memory, stores } = counts;
  const { view, init, capture } = memory.of(struct, {
    retain: (target) => counts.retain(target),
    release: (target) => counts.release(target),
    ...(DEBUG && { checkLive: (handle: number) => counts.lives[(counts.countAt(handle) + 1) >>> 1] }),
  });
  checkOptions(options, ["destroy"]);
  const { destroy } = options;
  if (destroy !== undefined && typeof destroy !== "function") throw wrongType("destroy", "a function", destroy);

  // An empty struct gets a byte, so that its handle lies inside its own block.
  const pool = struct.tail ? undefined : stores.poolFor(HEADER_BYTES + (struct.size || 1));
  const store = pool ?? stores.heap;
  const meta = counts.addType(new BlockType(struct, store, destroy && ((handle) => destroy(view(handle), handle))));

  function allocWith(take: (tailLength?: number) => number): Alloc {
    const alloc: Alloc = (values, tailLength) => {
      const block = take(tailLength);
      if (block === 0) return 0;
      const handle = block + HEADER_BYTES;
      try {
        init(handle, values, tailLength);
      } catch (error) {
        store.free(block as Handle<"bytes">);
        throw error;
      }
      counts.begin(handle, meta);
      if (DEBUG) noteAlloc(memory, handle, struct.sizeWith(tailLength), struct.name);
      return handle;
    };
    const whole: Alloc = capture ? (values, tailLength) => alloc(capture(values, tailLength), tailLength) : alloc;
    return DEBUG ? traced(whole) : whole;
  }

  const bytes = (tailLength?: number): number => HEADER_BYTES + struct.sizeWith(tailLength);
  return {
    memory,
    view,
    alloc: allocWith(pool?.allocUnsafe ?? ((tailLength) => stores.heap.allocUnsafe(bytes(tailLength)))),
    tryAlloc: allocWith(pool ? () => pool.tryAlloc() : (tailLength) => stores.heap.tryAlloc(bytes(tailLength))),
  };
}
