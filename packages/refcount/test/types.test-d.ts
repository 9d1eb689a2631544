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
  type View,
  type Weak,
  weakRef,
} from "@offheap/pool";
import { autoRefcount, createRefCounter, type Rc } from "@offheap/refcount";
import { expectTypeOf } from "vitest";

const Node = struct("Node", { next: ref("Node"), blobs: array(ref("bytes"), 2), up: weakRef("Node"), any: ptr() });
const memory = createMemory();
const counter = createRefCounter(memory);
const pool = createPool(memory, Node);
const nodes = counter.of(Node, {
  destroy(view, handle) {
    expectTypeOf(view).toEqualTypeOf<View<typeof Node, "counted">>();
    expectTypeOf(handle).toEqualTypeOf<Rc<"Node">>();
  },
});
const node = nodes.alloc({ blobs: [counter.alloc(8)], any: pool.alloc() });

expectTypeOf(nodes).toEqualTypeOf<Allocator<typeof Node, "counted">>();
expectTypeOf(node).toEqualTypeOf<Rc<"Node">>();
expectTypeOf(nodes.view(node).next).toEqualTypeOf<Rc<"Node"> | Null>();
expectTypeOf(nodes.view(node).blobs.get(0)).toEqualTypeOf<Rc<"bytes"> | Null>();
expectTypeOf(counter.retain(node)).toEqualTypeOf<Rc<"Node">>();
expectTypeOf(counter.hold(nodes.tryAlloc()).value).toEqualTypeOf<Rc<"Node"> | Null>();
expectTypeOf(counter.weak(node)).toEqualTypeOf<Weak<"Node"> | Null>();
expectTypeOf(counter.upgrade(nodes.view(node).up)).toEqualTypeOf<Rc<"Node"> | Null>();
expectTypeOf(counter.realloc(NULL, 8)).toEqualTypeOf<Rc<"bytes">>();
autoRefcount(counter);
autoRefcount<Date>({ retain: (date) => date.getTime(), release() {} });

// @ts-expect-error a pool's handle in a counted struct
nodes.alloc({ next: pool.alloc() });
// @ts-expect-error a pool's handle is not counted
counter.retain(pool.alloc());
// @ts-expect-error a counted block is not freed by hand
pool.free(node);
// @ts-expect-error another struct
nodes.view(node).next = counter.alloc(8);
// @ts-expect-error only raw blocks resize
counter.realloc(node, 8);
// @ts-expect-error a plain number
counter.release(8);
// @ts-expect-error a weak reference needs no release
counter.release(counter.weak(node));
// @ts-expect-error it may be NULL
nodes.view(nodes.view(node).next);
