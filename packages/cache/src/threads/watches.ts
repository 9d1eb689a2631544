import type { Control } from "../layout/control.js";
import { CLEARS, LAST_WATCH, WATCHED } from "../layout/words.js";

// How a load learns that another thread has written its key. The top bits of a hash choose a bucket, so the lock of one
// shard guards each bucket:
//
//     | 10 hashes | 10 serials | 10 threads | writes | unused |
//
// A load takes a cell, and a write of that hash zeroes the cell's serial. A load that finds no free cell watches the
// bucket's count of writes instead, so a write to another key may then keep its value from being stored.

const BUCKET_WORDS = 32;
const CELLS = 10;
const SERIAL = 10;
const THREAD = 20;
const WRITES = 30;

/** It is good while its word has its value, and the cache has not been cleared. */
export interface Watch {
  readonly word: number;
  readonly value: number;
  readonly clears: number;
}

export class Watches {
  private readonly words: Int32Array;
  private readonly header: Int32Array;
  private readonly shift: number;

  constructor({ watches, header }: Control) {
    this.words = watches;
    this.header = header;
    this.shift = Math.clz32(watches.length / BUCKET_WORDS) + 1;
  }

  /** The caller holds the lock of the hash's shard. */
  begin(hash: number, thread: number): Watch {
    const { words, header } = this;
    const bucket = (hash >>> this.shift) * BUCKET_WORDS;
    const clears = Atomics.load(header, CLEARS);
    if (header[WATCHED] === 0) header[WATCHED] = 1;
    for (let cell = bucket; cell < bucket + CELLS; cell++) {
      if (Atomics.load(words, cell + SERIAL) !== 0) continue;
      const value = Atomics.add(header, LAST_WATCH, 2) | 1;
      words[cell] = hash;
      words[cell + THREAD] = thread;
      Atomics.store(words, cell + SERIAL, value);
      return { word: cell + SERIAL, value, clears };
    }
    return { word: bucket + WRITES, value: words[bucket + WRITES], clears };
  }

  isOvertaken({ word, value, clears }: Watch): boolean {
    return Atomics.load(this.words, word) !== value || Atomics.load(this.header, CLEARS) !== clears;
  }

  end({ word, value }: Watch): void {
    if (word % BUCKET_WORDS !== WRITES) Atomics.compareExchange(this.words, word, value, 0);
  }

  /** The caller holds the lock of the hash's shard. */
  overtake(hash: number): void {
    if (this.header[WATCHED] === 0) return;
    const { words } = this;
    const bucket = (hash >>> this.shift) * BUCKET_WORDS;
    words[bucket + WRITES]++;
    for (let cell = bucket; cell < bucket + CELLS; cell++)
      if (words[cell] === hash) Atomics.store(words, cell + SERIAL, 0);
  }

  overtakeAll(): void {
    Atomics.add(this.header, CLEARS, 1);
  }

  /** Frees the cells of a thread that has ended. */
  endAll(thread: number): void {
    const { words } = this;
    for (let bucket = 0; bucket < words.length; bucket += BUCKET_WORDS) {
      for (let cell = bucket; cell < bucket + CELLS; cell++) {
        const serial = Atomics.load(words, cell + SERIAL);
        if (serial !== 0 && words[cell + THREAD] === thread) Atomics.compareExchange(words, cell + SERIAL, serial, 0);
      }
    }
  }
}
