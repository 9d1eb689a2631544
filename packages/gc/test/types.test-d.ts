import { createCollector, type Gc, type Root } from "@offheap/gc";
import {
  type Allocator,
  array,
  createMemory,
  createPool,
  NULL,
  type Null,
  ptr,
  ref,
  struct,
  tagged,
  type View,
  type Weak,
  weakRef,
} from "@offheap/pool";
import { expectTypeOf } from "vitest";

const Pair = struct("Pair", {
  next: ref("Pair"),
  blobs: array(ref("bytes"), 2),
  value: tagged(),
  up: weakRef("Pair"),
  any: ptr(),
});
const memory = createMemory();
const gc = createCollector(memory);
const pool = createPool(memory, Pair);
const pairs = gc.of(Pair, {
  mark: (view) => gc.mark(view.next),
  finalize(view, handle) {
    expectTypeOf(view).toEqualTypeOf<View<typeof Pair, "collected">>();
    expectTypeOf(handle).toEqualTypeOf<Gc<"Pair">>();
  },
});
const pair = gc.scope(() => pairs.alloc({ blobs: [gc.alloc(8)], value: 7, any: pool.alloc() }));
const { next, value, up } = pairs.view(pair);

expectTypeOf(pairs).toEqualTypeOf<Allocator<typeof Pair, "collected">>();
expectTypeOf(pair).toEqualTypeOf<Gc<"Pair">>();
expectTypeOf(next).toEqualTypeOf<Gc<"Pair"> | Null>();
expectTypeOf(gc.tryAlloc(8)).toEqualTypeOf<Gc<"bytes"> | Null>();
expectTypeOf(gc.retain(pair)).toEqualTypeOf<Gc<"Pair">>();
expectTypeOf(gc.protect(next)).toEqualTypeOf<Gc<"Pair"> | Null>();
expectTypeOf(gc.keep(value)).toEqualTypeOf<number>();
expectTypeOf(gc.root(pair)).toEqualTypeOf<Root<Gc<"Pair"> | Null>>();
expectTypeOf(gc.root(next).value).toEqualTypeOf<Gc<"Pair"> | Null>();
expectTypeOf(gc.root<Gc<"Pair">>().value).toEqualTypeOf<Gc<"Pair"> | Null>();
expectTypeOf(gc.weak(pair)).toEqualTypeOf<Weak<"Pair"> | Null>();
expectTypeOf(gc.upgrade(up)).toEqualTypeOf<Gc<"Pair"> | Null>();
if (gc.is(value, Pair)) expectTypeOf(value).toEqualTypeOf<Gc<"Pair">>();
gc.setMarker(pair, (handle) => expectTypeOf(handle).toEqualTypeOf<Gc<"Pair">>());
gc.setFinalizer(gc.alloc(8), (handle) => expectTypeOf(handle).toEqualTypeOf<Gc<"bytes">>());
for (const held of [pair, value, NULL]) gc.root().value = held;

// @ts-expect-error a pool's handle in a collected struct
pairs.alloc({ next: pool.alloc() });
// @ts-expect-error a pool's handle is not collected
gc.retain(pool.alloc());
// @ts-expect-error nor can it be marked
gc.mark(pool.alloc());
// @ts-expect-error nor rooted
gc.root(pool.alloc());
// @ts-expect-error a collected block is not freed by hand
pool.free(pair);
// @ts-expect-error another struct
pairs.view(pair).next = gc.alloc(8);
// @ts-expect-error another struct
gc.root(pair).value = gc.alloc(8);
// @ts-expect-error an immediate has no finalizer
gc.setFinalizer(7, () => {});
// @ts-expect-error a tagged value may be an immediate
pairs.view(value);
// @ts-expect-error it may be NULL
pairs.view(next);
