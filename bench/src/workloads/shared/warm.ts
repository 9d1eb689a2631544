import { createHeap, createMemory, createPool, type Field, f32, f64, type Memory, struct, u32 } from "@offheap/pool";

/**
 * A Memory in which a dozen other structs have been used until they are hot, as in a real app. Code that all
 * allocators share then has seen many shapes, and a benchmark of one struct cannot flatter it.
 */
export function warmMemory(maxBytes?: number): Memory {
  const memory = createMemory({ maxBytes });
  using heap = createHeap(memory);
  for (let kind = 0; kind < 12; kind++) {
    const fields: Record<string, Field> = { [`own${kind}`]: u32, amount: kind & 1 ? f32 : f64 };
    const Other = struct(`Other${kind}`, fields as { amount: typeof f64 });
    using pool = createPool(memory, Other);
    for (const others of [pool, heap.of(Other)]) {
      for (let i = 0; i < 3000; i++) {
        const other = others.alloc({ [`own${kind}`]: i, amount: i });
        others.view(other).amount += 1;
        others.free(other);
      }
    }
  }
  return memory;
}
