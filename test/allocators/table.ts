import { createCollector } from "@offheap/gc";
import { createHeap, createMemory, createPool, createSharedPool, wrapMemory } from "@offheap/pool";
import { createRefCounter, createSharedRefCounter } from "@offheap/refcount";
import { createScopeStack } from "@offheap/scope-stack";

/**
 * Every allocator of structs behind one shape: `alloc`, `tryAlloc` and `view`; `end(handle)`, which ends the newest
 * block's life; and `owner`, which has `dispose`. `destroy` is the destructor, for those that take one.
 */
export const ALLOCATORS = {
  pool(memory, Type, destroy?) {
    const pool = createPool(memory, Type, { destroy });
    return { ...pool, owner: pool, end: pool.free };
  },
  heap(memory, Type) {
    const heap = createHeap(memory);
    return { ...heap.of(Type), owner: heap, end: heap.free };
  },
  "shared pool"(memory, Type) {
    const pool = createSharedPool(memory, Type, { capacity: 1000 });
    return { ...pool, owner: pool, end: pool.free };
  },
  stack(memory, Type, destroy?) {
    const stack = createScopeStack(memory);
    const { alloc, tryAlloc, view } = stack.of(Type, { destroy });
    // Each block gets a scope of its own.
    const inNewScope =
      (allocate) =>
      (...args) => {
        let handle = 0;
        stack.enter();
        try {
          handle = allocate(...args);
          return handle;
        } finally {
          if (handle === 0) stack.leave();
        }
      };
    return { alloc: inNewScope(alloc), tryAlloc: inNewScope(tryAlloc), view, owner: stack, end: () => stack.leave() };
  },
  counter(memory, Type, destroy?) {
    const counter = createRefCounter(memory);
    return { ...counter.of(Type, { destroy }), owner: counter, end: counter.release };
  },
  "shared counter"(memory, Type, destroy?) {
    const counter = createSharedRefCounter(memory, Type, { capacity: 1000, destroy });
    return { ...counter, owner: counter, end: counter.release };
  },
  collector(memory, Type, finalize?) {
    const gc = createCollector(memory, { manualRoots: true });
    const { alloc, tryAlloc, view } = gc.of(Type, { finalize });
    return {
      alloc: (...args) => gc.retain(alloc(...args)),
      tryAlloc: (...args) => gc.retain(tryAlloc(...args)),
      view,
      owner: gc,
      end(handle) {
        gc.release(handle);
        gc.collect();
      },
    };
  },
};

export const WITH_DESTRUCTORS = ["pool", "stack", "counter", "shared counter", "collector"];
export const WITH_TAILS = ["heap", "stack", "counter", "collector"];

/** They are shared only where the allocator needs that. */
export const MEMORIES = {
  "its own Memory": (name) => createMemory({ maxBytes: 1 << 22, shared: name.startsWith("shared") }),
  "a wrapped Memory": (name) =>
    wrapMemory(new WebAssembly.Memory({ initial: 1, maximum: 64, shared: name.startsWith("shared") }), { grow: true }),
};
