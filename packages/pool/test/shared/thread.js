// What test workers have in common. Node loads these files itself, so they are JavaScript.
import { parentPort } from "node:worker_threads";
import { struct, u32, utf8 } from "@offheap/pool";
import * as hooks from "@offheap/pool/debug";

export const Job = struct("Job", { stamp: u32, title: utf8(48), seal: u32 });

/** Answers each message with the result of the task that it names. */
export function serve(tasks) {
  // Losing a race is an error, and a stack trace would leave the loser too far behind for the next.
  Error.stackTraceLimit = 0;
  parentPort.on("message", ({ task, data }) => parentPort.postMessage(tasks[task](data)));
  parentPort.postMessage({ debug: "observe" in hooks });
}

/** Waits for the other of two threads to begin, and after that briefly for it to reach the same round. */
export function keepPace(rounds, me, round) {
  Atomics.store(rounds, me, round + 1);
  if (round === 0) {
    Atomics.notify(rounds, me);
    Atomics.wait(rounds, 1 - me, 0);
  }
  for (let spins = 0; spins < 500 && Atomics.load(rounds, 1 - me) <= round; ) spins++;
}

/** Gives whole numbers below a bound, in a sequence that depends only on `seed`. */
export function randomFrom(seed) {
  let state = seed;
  return (bound) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return (state >>> 8) % bound;
  };
}
