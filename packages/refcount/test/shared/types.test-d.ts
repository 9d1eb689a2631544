import { attachPool, createMemory, createSharedPool, type Null, struct, u32, type View } from "@offheap/pool";
import { attachRefCounter, createSharedRefCounter, type Rc, type SharedRefCounter } from "@offheap/refcount";
import { expectTypeOf } from "vitest";

const Frame = struct("Frame", { id: u32 });
const memory = createMemory({ shared: true });
const pool = createSharedPool(memory, Frame, { capacity: 8 });
const frames = createSharedRefCounter(memory, Frame, {
  capacity: 8,
  destroy(view, handle) {
    expectTypeOf(view).toEqualTypeOf<View<typeof Frame, "counted">>();
    expectTypeOf(handle).toEqualTypeOf<Rc<"Frame">>();
  },
});
const frame = frames.alloc({ id: 1 });

expectTypeOf(frames.retain(frame)).toEqualTypeOf<Rc<"Frame">>();
expectTypeOf(frames.hold(frame).value).toEqualTypeOf<Rc<"Frame">>();
expectTypeOf(frames.upgrade(frames.weak(frame))).toEqualTypeOf<Rc<"Frame"> | Null>();
expectTypeOf(attachRefCounter(frames.share(), Frame)).toEqualTypeOf<SharedRefCounter<typeof Frame>>();

// @ts-expect-error: a pool's block has no count
frames.release(pool.alloc());
// @ts-expect-error: a counted block is not freed by hand
pool.free(frame);
// @ts-expect-error: a pool's token
attachRefCounter(pool.share(), Frame);
// @ts-expect-error: a counter's token
attachPool(frames.share(), Frame);
