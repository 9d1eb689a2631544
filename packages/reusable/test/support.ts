import { createMemory, f32, u32 } from "@offheap/pool";
import {
  blob,
  createManager,
  createResource,
  defineReusable,
  list,
  message,
  oneof,
  optional,
  text,
} from "@offheap/reusable";
import { MiB, times } from "../../pool/test/support.js";

export * from "../../pool/test/support.js";

export const Hit = message("Hit", { score: f32, title: text(), tags: list(text()) });
export const Reply = message("Reply", {
  id: u32,
  body: blob(),
  ids: list(u32),
  hits: list(Hit),
  best: optional(Hit),
  note: optional(text()),
  result: oneof({ code: u32, reason: text(), hit: Hit }),
});
export const Tree = message("Tree", { name: text(), kids: list(() => Tree), next: optional(() => Tree) });

export const EMPTY_HIT = { score: 0, title: "", tags: [] };
export const EMPTY_REPLY = { id: 0, body: [], ids: [], hits: [], result: {} };

export const json = (value) => JSON.parse(JSON.stringify(value));
export const bytes = (string) => new TextEncoder().encode(string);

/** Fills every member in place, a little at a time, which leaves holes. */
export function fill(reply, size = 3) {
  reply.id = size;
  reply.body.set(new Uint8Array(size).fill(7));
  for (let index = 0; index < size; index++) {
    reply.ids.push(index);
    const hit = reply.hits.add();
    hit.score = index;
    hit.title = `hit ${index}`;
    hit.tags.push("é");
  }
  reply.best = { title: "best" };
  reply.note = "note";
  reply.result.select("hit").title = "chosen";
  return reply;
}

/** What `fill` gives, as JSON. */
export const filled = (size = 3) => ({
  id: size,
  body: times(size, () => 7),
  ids: times(size, (index) => index),
  hits: times(size, (index) => ({ score: index, title: `hit ${index}`, tags: ["é"] })),
  best: { ...EMPTY_HIT, title: "best" },
  note: "note",
  result: { case: "hit", value: { ...EMPTY_HIT, title: "chosen" } },
});

export function byHand(type = Reply, memory = createMemory({ maxBytes: 16 * MiB })) {
  const resource = createResource(memory);
  return { memory, resource, value: type.create(resource) };
}

export function managed(type = Reply, { memory = createMemory({ maxBytes: 16 * MiB }), ...options } = {}) {
  const manager = createManager(memory, type, options);
  function use(action) {
    using lease = manager.acquire();
    return action(lease.value);
  }
  return { memory, manager, use, repeat: (count, action) => times(count, () => use(action)) };
}

/** Stands for a class from another library: a stack of numbers that takes its storage from a resource. */
export class Stack {
  length = 0;
  peak = 0;
  address = 0;
  capacity = 0;

  constructor(resource, capacity) {
    this.resource = resource;
    if (capacity > 0) this.grow(capacity);
  }

  grow(capacity) {
    const address = this.resource.alloc(capacity * 8);
    this.resource.memory.raw().u8.copyWithin(address, this.address, this.address + this.length * 8);
    Object.assign(this, { address, capacity });
  }

  push(number) {
    if (this.length === this.capacity) this.grow(this.capacity * 2 || 1);
    this.resource.memory.raw().f64[this.address / 8 + this.length++] = number;
    this.peak = Math.max(this.peak, this.length);
  }

  toJSON() {
    return times(this.length, (index) => this.resource.memory.raw().f64[this.address / 8 + index]);
  }
}

/** Traits for `Stack`. `open` holds the stacks whose destructor has not run. */
export function stackType({ onDestroy = undefined, onClear = undefined } = {}) {
  const open = new Set();
  const type = defineReusable({
    create(resource, capacity = 0) {
      const stack = new Stack(resource, capacity);
      open.add(stack);
      resource.defer(() => {
        open.delete(stack);
        onDestroy?.(stack);
      });
      return stack;
    },
    clear(stack) {
      onClear?.(stack);
      stack.length = 0;
    },
    measure: (stack, previous = 0) => Math.max(stack.peak, previous),
  });
  return { type, open };
}

/** Has `memory` call `hook` before it hands out pages. Where that returns false, it has none. */
export function beforePages(memory, hook) {
  const { allocPages, tryAllocPages, pageSize } = memory;
  const tooMany = 2 ** 32 / pageSize;
  memory.tryAllocPages = (owner, count) => tryAllocPages(owner, hook() === false ? tooMany : count);
  memory.allocPages = (owner, count) => allocPages(owner, hook() === false ? tooMany : count);
}

/** How many times `action` asks `memory` for pages. */
export function requestsIn(memory, action) {
  const { allocPages, tryAllocPages } = memory;
  let requests = 0;
  beforePages(memory, () => requests++);
  action();
  Object.assign(memory, { allocPages, tryAllocPages });
  return requests;
}
