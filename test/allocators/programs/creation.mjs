// Prints the bytes of buffers that one collector and one counter take, with an object in each, in the largest Memory.
import { createCollector } from "@offheap/gc";
import { createMemory } from "@offheap/pool";
import { createRefCounter } from "@offheap/refcount";

const memory = createMemory({ maxBytes: 2 ** 32 });
const before = process.memoryUsage().arrayBuffers;
const gc = createCollector(memory);
gc.scope(() => gc.retain(gc.alloc(8)));
createRefCounter(memory).alloc(8);
console.log(process.memoryUsage().arrayBuffers - before);
