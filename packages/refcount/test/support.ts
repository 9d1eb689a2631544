import { ref, struct, u32 } from "@offheap/pool";
import { createRefCounter } from "@offheap/refcount";
import { smallMemory } from "../../pool/test/support.js";

export * from "../../pool/test/support.js";

export const Node = struct("Node", { id: u32, next: ref("Node"), other: ref() });

/** A counter of nodes. Their destructor logs the id, and then calls `onDestroy`. */
export function setup({ memory = smallMemory(), onDestroy = undefined } = {}) {
  const counter = createRefCounter(memory);
  const log = [];
  const nodes = counter.of(Node, {
    destroy(view, handle) {
      log.push(view.id);
      onDestroy?.(view, handle);
    },
  });

  /** The ids 1 to `length`. The caller owns only the head. */
  function chain(length, closed = false) {
    const last = nodes.alloc({ id: length });
    let head = last;
    for (let id = length - 1; id > 0; id--) {
      const next = head;
      head = nodes.alloc({ id, next });
      counter.release(next);
    }
    if (closed) nodes.view(last).next = head;
    return head;
  }

  return {
    memory,
    counter,
    nodes,
    log,
    chain,
    ring: (length) => chain(length, true),
    live: () => counter.stats().live,
  };
}

/** Writes past the counter's checks: word -1 is a block's count, and -2 its type and flags. */
export function poke(memory, handle, word, value) {
  memory.raw().i32[(handle >>> 2) + word] = value;
}
