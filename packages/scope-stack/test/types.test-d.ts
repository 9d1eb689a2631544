import { type Allocator, createMemory, createPool, f32, i32, ref, struct, u64 } from "@offheap/pool";
import { createScopeStack, type Frame, type Out, type Scoped, type ScopedArray } from "@offheap/scope-stack";

const memory = createMemory();
const stack = createScopeStack(memory, { maxBytes: 1024 });
const Node = struct("Node", { x: f32, next: ref("Node") });
const pool = createPool(memory, Node);
const nodes = stack.of(Node, {
  destroy(view, handle) {
    view.x satisfies number;
    handle satisfies Scoped<"Node">;
  },
});

nodes satisfies Allocator<typeof Node, "scoped">;
nodes.alloc({ next: nodes.alloc() }) satisfies Scoped<"Node">;
stack.scope((inner) => inner.cString("a")) satisfies number;
stack.open() satisfies Frame & Disposable;
stack.array(Float32Array, 1) satisfies ScopedArray<Float32Array>;
stack.out(u64) satisfies Out<bigint>;
stack.out(Node).value.x satisfies number;
stack.keep(stack.adopt(new Date(), (date) => date.getTime())) satisfies Date;
stack.use(null) satisfies null;

// @ts-expect-error a pool cannot free a scope's block
pool.free(nodes.alloc());
// @ts-expect-error nor can the stack view a pool's
nodes.view(pool.alloc());
// @ts-expect-error a ref holds blocks of its own kind
nodes.alloc({ next: pool.alloc() });
// @ts-expect-error raw bytes are no struct
nodes.view(stack.alloc(8));
// @ts-expect-error there may have been no room
nodes.view(nodes.tryAlloc());
// @ts-expect-error an i32 holds a number
stack.out(i32).value = 1n;
// @ts-expect-error an array is written through its elements
stack.array(Uint8Array, 1).value = new Uint8Array(1);
// @ts-expect-error it has no [Symbol.dispose]
stack.use({});
// @ts-expect-error the callback must take the adopted value
stack.adopt(1, (text: string) => text);
