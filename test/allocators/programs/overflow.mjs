// Allocates and frees with the call stack all but full, so that each call is cut short at every point in turn.
// It prints what is wrong afterwards. A new process matters: compiling a function takes far more stack than calling it.
import { DIAGNOSTICS, verify } from "@offheap/diagnostics";
import { createCollector } from "@offheap/gc";
import { createMap } from "@offheap/map";
import { createHeap, createMemory, createPool, createSharedPool, ref, struct, tail, u32 } from "@offheap/pool";
import { createRefCounter } from "@offheap/refcount";
import { createScopeStack } from "@offheap/scope-stack";

const memory = createMemory({ maxBytes: 1 << 27, shared: true });
const Cell = struct("Cell", { id: u32, next: ref() });
const Row = struct("Row", { id: u32, items: tail(ref()) });
const write = (handle, id) => {
  memory.raw().u32[handle >>> 2] = id;
  return handle;
};
const lengthFor = (id) => (id % 9 === 0 ? id * 40 : id % 50);

/** Each makes a block whose first word is `id`, and frees one. */
const KINDS = {
  pool(pool = createPool(memory, 3000, { destroy() {} })) {
    return [(id) => pool.upgrade(pool.weak(write(pool.alloc(), id))), pool.free];
  },
  heap(heap = createHeap(memory)) {
    return [(id) => write(heap.realloc(heap.alloc(4 + 97 * id), 4 + 4 * lengthFor(id)), id), heap.free];
  },
  "shared pool"(pool = createSharedPool(memory, Cell, { capacity: 1 << 20 })) {
    return [(id) => pool.alloc({ id }), pool.free];
  },
  stack(stack = createScopeStack(memory), rows = stack.of(Row)) {
    stack.enter();
    const churn = () => stack.scope(() => void stack.alloc(40_000));
    return [(id) => rows.alloc({ id }, lengthFor(id)), churn];
  },
  counter(counter = createRefCounter(memory), cells = counter.of(Cell), rows = counter.of(Row, { destroy() {} })) {
    const alloc = (id) => {
      const child = cells.alloc();
      const parent = id % 2 ? cells.alloc({ id, next: child }) : rows.alloc({ id, items: [child] }, 1 + lengthFor(id));
      counter.release(child);
      return parent;
    };
    return [alloc, counter.release];
  },
  collector(gc = createCollector(memory), cells = gc.of(Cell), rows = gc.of(Row)) {
    const alloc = (id) => gc.retain(gc.scope(() => rows.alloc({ id, items: [cells.alloc()] }, 1 + 8 * lengthFor(id))));
    return [alloc, gc.release];
  },
  map(map = createMap(memory)) {
    for (let key = 0; key < 1400; key++) map.set(-1 - key, 0);
    return [(id) => map.set(id, id).entryOf(id), map.deleteEntry.bind(map)];
  },
};

let overflows = 0;

/** Calls `action` from each frame on the way out of a runaway recursion, until one call returns. */
function atTheLimit(action) {
  try {
    return atTheLimit(action);
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    overflows++;
    return action();
  }
}

const [alloc, free] = KINDS[process.argv[2]]();
const blocks = new Map();
for (let id = 1; id <= 300; id++) {
  // Unused arguments shift the frames, so that the limit falls at other points.
  const shifted = (action) => Reflect.apply(atTheLimit, undefined, [action, ...new Array(id % 16)]);
  blocks.set(
    id,
    shifted(() => alloc(id)),
  );
  if (id % 3 !== 0) continue;
  const handle = blocks.get(id - 1);
  blocks.delete(id - 1);
  try {
    shifted(() => free(handle));
  } catch (error) {
    // A free that overflowed after it took effect makes the next attempt a double free.
    if (error.code !== "ERR_DOUBLE_FREE") throw error;
  }
}
for (let id = 301; id <= 600; id++) blocks.set(id, alloc(id));

const wrong = [...blocks].filter(([id, handle]) => memory.raw().u32[handle >>> 2] !== id).length;
const problems = DIAGNOSTICS ? verify(memory).map(({ message }) => message) : [];
memory.dispose();
console.log(JSON.stringify({ wrong, problems, usedBytes: memory.stats().usedBytes, overflowed: overflows > 400 }));
