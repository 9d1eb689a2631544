import type { Memory } from "@offheap/pool";
import type { Leak, Tracker } from "./api.js";

/** Oldest first, each with its `sampleEvery`. */
const running = /* @__PURE__ */ new WeakMap<Memory, Map<Tracker, number>>();

export function register(memory: Memory, tracker: Tracker, sampleEvery: number): void {
  running.set(memory, (running.get(memory) ?? new Map<Tracker, number>()).set(tracker, sampleEvery));
}

/** Returns whether the tracker was running. */
export function withdraw(memory: Memory, tracker: Tracker): boolean {
  return running.get(memory)?.delete(tracker) ?? false;
}

/** The leaks of the running tracker that has seen the most: the oldest of those that sample most often. */
export function activeLeaks(memory: Memory): Leak[] | undefined {
  const [best] = [...(running.get(memory) ?? [])].sort(([, a], [, b]) => a - b);
  return best?.[0].leaks();
}
