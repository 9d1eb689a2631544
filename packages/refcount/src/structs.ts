import { checkOptional, checkOptions, type Init, type Struct, type StructAccess } from "@offheap/pool";
import { traced } from "@offheap/pool/debug";
import { BlockType } from "./block-type.js";
import type { Counts } from "./counts.js";
import { noting } from "./debug.js";
import { HEADER_BYTES } from "./header.js";
import type { QuickCounts } from "./quick.js";
import type { Slab } from "./slab.js";

export type Alloc = (values?: Init<Struct>, tailLength?: number) => number;
type Take = (tailLength?: number) => number;
type Fill = StructAccess<Struct>["init"];

/** The counter's `Allocator` for one struct. */
export function structAllocator(
  counts: Counts,
  quick: QuickCounts,
  struct: Struct,
  options: { destroy?: (view: never, handle: never) => void } = {},
): object {
  counts.checkOpen();
  const { memory, stores } = counts;
  const { view, init, capture, mustCapture } = memory.of(struct, {
    retain: quick.retain,
    release: DEBUG ? traced(quick.release) : quick.release,
    ...(DEBUG && { checkLive: (handle: number) => counts.lives[(counts.countAt(handle) + 1) >>> 1] }),
  });
  checkOptions(options, ["destroy"]);
  const { destroy } = options;
  checkOptional("destroy", destroy, "function");

  // An empty struct gets a byte, so that its handle lies inside its own block.
  const slab = struct.tail ? undefined : stores.slabFor(HEADER_BYTES + (struct.size || 1));
  const meta = counts.addType(
    new BlockType(struct, slab, destroy && ((handle) => destroy(view(handle) as never, handle as never))),
  );

  function allocator(how: "allocUnsafe" | "tryAlloc"): Alloc {
    const fresh: Take = (tailLength) => {
      if (slab === undefined) return counts.stamp(stores.heap[how](HEADER_BYTES + struct.sizeWith(tailLength)), meta);
      const handle = counts.stamp(slab.pool[how](), meta);
      if (!DEBUG) slab.refill();
      return handle;
    };
    const filled = allocWith(counts, slab, meta, fresh, init);
    const alloc: Alloc = mustCapture ? (values, tailLength) => filled(capture(values, tailLength), tailLength) : filled;
    return DEBUG ? noting(memory, struct, alloc) : alloc;
  }

  return { memory, view, alloc: allocator("allocUnsafe"), tryAlloc: allocator("tryAlloc") };
}

/** It closes over parameters, which unlike `const`s cost no check for use before assignment. */
function allocWith(counts: Counts, slab: Slab | undefined, meta: number, fresh: Take, init: Fill): Alloc {
  return (values, tailLength) => {
    const handle = slab?.reuse(meta) || fresh(tailLength);
    if (handle === 0) return 0;
    try {
      init(handle, values, tailLength);
    } catch (error) {
      counts.stores.free(slab, handle);
      throw error;
    }
    counts.begin(handle);
    return handle;
  };
}
