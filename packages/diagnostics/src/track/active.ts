import type { Memory } from "@offheap/pool";
import type { Leak, Tracker } from "./api.js";

/** Oldest first. */
const running = /* @__PURE__ */ new WeakMap<Memory, Set<Tracker>>();

export function register(memory: Memory, tracker: Tracker): void {
  running.set(memory, (running.get(memory) ?? new Set<Tracker>()).add(tracker));
}

/** Returns whether the tracker was running. */
export function withdraw(memory: Memory, tracker: Tracker): boolean {
  return running.get(memory)?.delete(tracker) ?? false;
}

/** The leaks of the oldest running tracker, which has seen the most. */
export function activeLeaks(memory: Memory): Leak[] | undefined {
  const [oldest] = running.get(memory) ?? [];
  return oldest?.leaks();
}
