import { createCollector } from "@offheap/gc";
import { NULL, ref, struct, u32 } from "@offheap/pool";
import { ascending, smallMemory } from "../../pool/test/support.js";

export * from "../../pool/test/support.js";

export const Node = struct("Node", { id: u32, next: ref("Node"), other: ref() });
/** It has no finalizer. */
export const Link = struct("Link", { next: ref() });

/** A collector of nodes and links. A node's finalizer logs the id, and then calls `onFinalize`. */
export function setup({ memory = smallMemory(), onFinalize = undefined, ...options } = {}) {
  const gc = createCollector(memory, options);
  const log = [];
  const links = gc.of(Link);
  const nodes = gc.of(Node, {
    finalize(view, handle) {
      log.push(view.id);
      onFinalize?.(view, handle);
    },
  });
  const live = () => gc.stats().live;

  return {
    memory,
    gc,
    nodes,
    links,
    log,
    live,
    /** A node that nothing roots. */
    node: (id = 0, fields = {}) => gc.scope(() => [nodes.alloc({ id, ...fields })])[0],
    /** The ids 1 to `length` in a cycle that nothing roots. */
    ring: (length) =>
      gc.scope(() => {
        const last = nodes.alloc({ id: length });
        let next = last;
        for (let id = length - 1; id > 0; id--) next = nodes.alloc({ id, next });
        nodes.view(last).next = next;
        return next;
      }),
    /** The root of `length` links that lead to `end`. */
    chain(length, end = NULL) {
      const head = gc.root(end);
      const grow = () => links.alloc({ next: head.value });
      for (let i = 0; i < length; i++) head.value = gc.scope(grow);
      return head;
    },
    /** Collects, and returns the ids finalized since the last call. */
    collected() {
      gc.collect();
      return ascending(log.splice(0));
    },
  };
}

/** Ends a cycle in the smallest steps, and returns how many it took. */
export function finishCycle(gc) {
  let steps = 1;
  while (!gc.step(0)) steps++;
  return steps;
}

/** Calls `check` with a new world for each point at which the smallest steps can leave a cycle, and one before it. */
export function atEveryStep(makeWorld, check) {
  for (let steps = 0; ; steps++) {
    const world = makeWorld();
    for (let i = 0; i < steps; i++) if (world.gc.step(0)) return;
    check(world);
  }
}
