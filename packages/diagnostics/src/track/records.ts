/**
 * A record is four words. The two sites are ids, and 0 stands for none: a live block has not been freed, and a block
 * older than the tracker has no known origin.
 *
 *   | address | bytes | allocated at | freed at |
 */
export const ADDRESS = 0;
export const BYTES = 1;
export const ALLOCATED = 2;
export const FREED = 3;
const WORDS = 4;

/** Records are kept in order, in a bucket for each 16 KiB, which bounds what an insertion has to move. */
const BUCKET_SHIFT = 14;
const FIRST_WORDS = 4 * WORDS;

class Bucket {
  words = new Uint32Array(FIRST_WORDS);
  /** In words. */
  used = 0;

  /** The index of the first record at `address` or above. */
  seek(address: number): number {
    let low = 0;
    let high = this.used / WORDS;
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (this.words[middle * WORDS + ADDRESS] < address) low = middle + 1;
      else high = middle;
    }
    return low * WORDS;
  }
}

/** The tracked blocks by address, in typed arrays, so that millions of them give the collector nothing to trace. */
export class Records {
  private readonly buckets = new Map<number, Bucket>();

  /** There must be no record at `address`. */
  add(address: number, bytes: number, allocated: number, freed: number): void {
    let bucket = this.buckets.get(address >>> BUCKET_SHIFT);
    if (bucket === undefined) {
      bucket = new Bucket();
      this.buckets.set(address >>> BUCKET_SHIFT, bucket);
    }
    if (bucket.used === bucket.words.length) {
      const larger = new Uint32Array(2 * bucket.used);
      larger.set(bucket.words);
      bucket.words = larger;
    }
    const { words } = bucket;
    const at = bucket.seek(address);
    words.copyWithin(at + WORDS, at, bucket.used);
    bucket.used += WORDS;
    words[at + ADDRESS] = address;
    words[at + BYTES] = bytes;
    words[at + ALLOCATED] = allocated;
    words[at + FREED] = freed;
  }

  /** False only if no record starts in this range. It is quick for a short one. */
  mayHave(start: number, end: number): boolean {
    if ((end - 1) >>> BUCKET_SHIFT !== start >>> BUCKET_SHIFT || end - start >= 2 ** BUCKET_SHIFT) return true;
    const bucket = this.buckets.get(start >>> BUCKET_SHIFT);
    if (bucket === undefined) return false;
    const at = bucket.seek(start);
    return at < bucket.used && bucket.words[at + ADDRESS] < end;
  }

  /** Visits the records from `start` up to `end`, in order, and drops those for which `keep` returns false. */
  sift(start: number, end: number, keep: (words: Uint32Array, at: number) => boolean): void {
    const last = (Math.min(end, 2 ** 32) - 1) >>> BUCKET_SHIFT;
    for (let index = start >>> BUCKET_SHIFT; index <= last; index++) {
      const bucket = this.buckets.get(index);
      if (bucket === undefined) continue;
      const { words, used } = bucket;
      let at = bucket.seek(start);
      let to = at;
      for (; at < used && words[at + ADDRESS] < end; at += WORDS) {
        if (!keep(words, at)) continue;
        if (to < at) words.copyWithin(to, at, at + WORDS);
        to += WORDS;
      }
      if (to === at) continue;
      words.copyWithin(to, at, used);
      bucket.used -= at - to;
      if (bucket.used === 0) this.buckets.delete(index);
    }
  }

  clear(): void {
    this.buckets.clear();
  }
}
