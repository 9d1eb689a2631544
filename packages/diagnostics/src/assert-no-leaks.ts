import { type Memory, wrongType } from "@offheap/pool";
import { track } from "./track/track.js";

const MAX_LINES = 20;

/** Ends a watch, and returns a line for each thing that leaked during it. */
type Finish = () => string[];

const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** Each allocator's count is compared on its own, so that a free in one cannot hide a leak in another. */
function watchCounts(memory: Memory): Finish {
  const before = new Map(memory.owners().map((owner) => [owner, owner.stats().live]));
  return () =>
    memory.owners().flatMap((owner) => {
      const more = owner.stats().live - (before.get(owner) ?? 0);
      return more > 0 ? `${owner.name} has ${counted(more, "more live block")} than before` : [];
    });
}

function watchCountsOnly(memory: Memory): Finish {
  const finish = watchCounts(memory);
  return () => finish().map((line) => `${line}. For the lines, run with "node -C offheap-debug".`);
}

/** It compares the counts too, for the allocators that note no blocks. */
function watchLines(memory: Memory): Finish {
  const finishCounts = watchCounts(memory);
  const tracker = track(memory);
  return () => {
    tracker.stop();
    const lines = tracker.leaks().map(({ file, line, name, count, bytes }) => {
      return `${counted(count, "block")} of ${name}, ${counted(bytes, "byte")}, allocated at ${file}:${line}`;
    });
    if (lines.length > MAX_LINES) lines.splice(MAX_LINES, Infinity, `and ${lines.length - MAX_LINES} more`);
    return lines.concat(finishCounts());
  };
}

/**
 * Runs `fn`, and throws if blocks that it allocated are still live when it ends. Its result or error is passed on,
 * through a promise if it returns one. The debug build names the lines; the release build compares each allocator's count.
 */
export function assertNoLeaks<T>(memory: Memory, fn: () => PromiseLike<T>): Promise<T>;
export function assertNoLeaks<T>(memory: Memory, fn: () => T): T;
export function assertNoLeaks(memory: Memory, fn: () => unknown): unknown {
  if (typeof memory?.allocPages !== "function") throw wrongType("memory", "a Memory", memory);
  if (typeof fn !== "function") throw wrongType("fn", "a function", fn);
  // Calling one runs none of its body, so the check would always pass.
  if (Object.prototype.toString.call(fn).endsWith("GeneratorFunction]")) {
    throw new TypeError("fn must not be a generator function. Pass a function that iterates it.");
  }
  const finish = DEBUG ? watchLines(memory) : watchCountsOnly(memory);
  const returned = (value: unknown): unknown => {
    const lines = finish();
    if (lines.length > 0) throw new Error(["Memory leaked:", ...lines].join("\n  "));
    return value;
  };
  const threw = (error: unknown): never => {
    finish();
    throw error;
  };

  let result: unknown;
  try {
    result = fn();
    if (typeof (result as PromiseLike<unknown>)?.then === "function") {
      return Promise.resolve(result).then(returned, threw);
    }
  } catch (error) {
    threw(error);
  }
  return returned(result);
}
