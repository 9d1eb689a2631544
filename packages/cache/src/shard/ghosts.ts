import { ENTRIES, GHOST_EPOCH, GHOSTS_IN_EPOCH } from "./state.js";
import type { Tables } from "./tables.js";

/** An epoch lasts for this share of the entries, as a shift, and a ghost for this many epochs. */
const EPOCH_SHIFT = 3;
const EPOCHS = 10;
const EPOCH_BITS = 6;
const EPOCH_MASK = 63;

/** A line's last two words hold four ghosts. Bits 12 and 13 of a hash choose one, and the next ten are its fingerprint. */
const FIRST_WORD = 14;
/** Which half of its word a hash's ghost takes, as a shift. */
const halfOf = (hash: number): number => (hash >>> 8) & 16;
/** It is never 0, which is an empty ghost. */
const fingerprintOf = (hash: number): number => (hash >>> 14) & 1023 || 1;

/**
 * Remembers about as many keys as the shard has entries: those that were evicted last without having been used. A ghost
 * is 16 bits in the line of the index where its key would be, so it costs no trip to main memory of its own.
 *
 *     | fingerprint: 10 bits | epoch: 6 |
 */
export class Ghosts {
  private readonly tables: Tables;
  private readonly state: Int32Array;

  constructor(tables: Tables, state: Int32Array) {
    this.tables = tables;
    this.state = state;
  }

  add(hash: number): void {
    const { state } = this;
    if (++state[GHOSTS_IN_EPOCH] > state[ENTRIES] >> EPOCH_SHIFT) {
      state[GHOSTS_IN_EPOCH] = 0;
      state[GHOST_EPOCH]++;
    }
    this.store(this.wordOf(hash), hash, (fingerprintOf(hash) << EPOCH_BITS) | (state[GHOST_EPOCH] & EPOCH_MASK));
  }

  /** Removes the key's ghost, and returns whether it had one. */
  take(hash: number): boolean {
    const word = this.wordOf(hash);
    const ghost = (this.tables.i32[word] >>> halfOf(hash)) & 0xffff;
    if (ghost >> EPOCH_BITS !== fingerprintOf(hash)) return false;
    this.store(word, hash, 0);
    return ((this.state[GHOST_EPOCH] - ghost) & EPOCH_MASK) < EPOCHS;
  }

  private wordOf(hash: number): number {
    const line = this.tables.open(hash);
    return this.tables.base + line + FIRST_WORD + ((hash >>> 13) & 1);
  }

  private store(word: number, hash: number, ghost: number): void {
    const { i32 } = this.tables;
    i32[word] = (i32[word] & ~(0xffff << halfOf(hash))) | (ghost << halfOf(hash));
  }
}
