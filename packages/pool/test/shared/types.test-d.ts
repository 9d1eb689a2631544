import {
  type Allocator,
  attachPool,
  createMemory,
  createSharedPool,
  type Handle,
  type Null,
  type SharedPool,
  struct,
  u32,
  type Weak,
} from "@offheap/pool";
import { expectTypeOf } from "vitest";

const Job = struct("Job", { id: u32 });
const memory = createMemory({ shared: true });
const pool = createSharedPool(memory, Job, { capacity: 8 });
const others = createSharedPool(memory, struct("Other", { id: u32 }), { capacity: 8 });
const job = pool.alloc({ id: 1 });

expectTypeOf(job).toEqualTypeOf<Handle<"Job">>();
expectTypeOf(pool).toExtend<Allocator<typeof Job>>();
expectTypeOf(attachPool(pool.share(), Job)).toEqualTypeOf<SharedPool<typeof Job>>();
expectTypeOf(pool.weak(job)).toEqualTypeOf<Weak<"Job"> | Null>();
expectTypeOf(pool.upgrade(pool.weak(job))).toEqualTypeOf<Handle<"Job"> | Null>();

// @ts-expect-error: the capacity is needed
createSharedPool(memory, Job, {});
// @ts-expect-error: a pool is not its token
attachPool(pool, Job);
// @ts-expect-error: another struct's block
others.free(job);
// @ts-expect-error: no thread could clear the others' blocks
pool.clear();
// @ts-expect-error: no such field
pool.alloc({ size: 1 });
