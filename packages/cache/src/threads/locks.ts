import { OffheapError } from "@offheap/pool";
import { LOCK, PULSE } from "../layout/words.js";

// A lock is one word: 0, or its holder's number above two flags. Releasing it clears both flags.

/** A thread is asleep on it. */
const WANTED = 1;
/** A call has waited for it in vain, so later ones do not wait. */
const STUCK = 2;
const HOLDER_SHIFT = 2;
export const MAX_THREAD = 2 ** 29 - 1;

const PATIENCE_MS = 2000;
/** A lock is mostly held for less time than these take. */
const SPINS = 1000;
/** A holder can be terminated before it wakes anyone, so a sleeper also looks by itself. */
const SLEEP_MS = 10;
/** About the time that a sleeper takes to wake. */
const YIELD_MS = 0.2;

/** A browser's main thread may not sleep, so it spins. */
let maySleep = true;

function sleep(block: Int32Array, seen: number, milliseconds: number): void {
  try {
    if (maySleep) Atomics.wait(block, LOCK, seen, milliseconds);
  } catch (error) {
    if (!(error instanceof TypeError)) throw error;
    maySleep = false;
  }
}

export function isStuck(block: Int32Array): boolean {
  return (block[LOCK] & STUCK) !== 0;
}

/** One thread's use of a shared cache's locks. None of the user's code runs while it holds one, but a save's `onProgress`. */
export class Locks {
  readonly thread: number;
  private readonly held: number;
  private readonly name: string;

  constructor(name: string, thread: number) {
    this.thread = thread;
    this.held = thread << HOLDER_SHIFT;
    this.name = name;
  }

  acquire(block: Int32Array): void {
    if (Atomics.compareExchange(block, LOCK, 0, this.held) !== 0) this.wait(block);
  }

  release(block: Int32Array): void {
    // Without a pause, a thread that takes the lock again at once would starve the one that it woke.
    if (Atomics.exchange(block, LOCK, 0) & WANTED && Atomics.notify(block, LOCK) > 0) sleep(block, 0, YIELD_MS);
  }

  /** Takes the lock if that thread, which has ended, holds it. Returns whether it did. */
  takeFrom(block: Int32Array, thread: number): boolean {
    for (let seen = Atomics.load(block, LOCK); seen >>> HOLDER_SHIFT === thread; seen = Atomics.load(block, LOCK)) {
      if (Atomics.compareExchange(block, LOCK, seen, this.held | WANTED) === seen) return true;
    }
    return false;
  }

  private wait(block: Int32Array): void {
    let deadline = 0;
    let pulse = block[PULSE];
    for (let spins = 0; ; spins++) {
      const seen = Atomics.load(block, LOCK);
      if (seen === 0) {
        if (Atomics.compareExchange(block, LOCK, 0, this.held) === 0) return;
      } else if (seen >>> HOLDER_SHIFT === this.thread) {
        // An overflow of the call stack kept this thread from releasing it.
        return;
      } else if (seen & STUCK) {
        throw this.busy();
      } else if (spins >= SPINS) {
        if (pulse !== Atomics.load(block, PULSE)) deadline = 0;
        if (deadline === 0) pulse = Atomics.load(block, PULSE);
        deadline ||= performance.now() + PATIENCE_MS;
        const flag = performance.now() < deadline ? WANTED : STUCK;
        if (Atomics.compareExchange(block, LOCK, seen, seen | flag) !== seen) continue;
        if (flag === STUCK) throw this.busy();
        sleep(block, seen | flag, SLEEP_MS);
      }
    }
  }

  private busy(): OffheapError {
    return new OffheapError(
      "ERR_BUSY",
      `${this.name}: another thread has held a lock for two seconds. If a worker has ended, call reclaim with its token.`,
    );
  }
}
