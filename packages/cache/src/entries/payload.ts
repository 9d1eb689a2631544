import type { Arena, Segments } from "../layout/segments.js";
import type { Entry } from "./entry.js";

/** Unlike `set` or `copyWithin`, it needs no view of the source and no call into the engine. */
export function copyWords(source: Int32Array, from: number, target: Int32Array, to: number, count: number): void {
  let done = 0;
  for (; done + 3 < count; done += 4) {
    target[to + done] = source[from + done];
    target[to + done + 1] = source[from + done + 1];
    target[to + done + 2] = source[from + done + 2];
    target[to + done + 3] = source[from + done + 3];
  }
  for (; done < count; done++) target[to + done] = source[from + done];
}

/** A cursor over an entry's payload, whose pieces are in up to two segments of a log, and then in its extents. */
export class Payload {
  private readonly segments: Segments;
  private arena: Arena;
  private at = 0;
  /** The words left in this piece. */
  private left = 0;
  /** The segment of the entry's header, and the words of the payload that are in the one after it. */
  private segment = 0;
  private spill = 0;
  private extent = 0;

  constructor(segments: Segments) {
    this.segments = segments;
    this.arena = segments.arenaOf(0);
  }

  start(entry: Entry): this {
    const first = Math.min(entry.inlineWords, entry.room() - entry.headerWords);
    this.arena = this.segments.arenaOf(entry.segment);
    this.at = entry.at + entry.headerWords;
    this.left = first;
    this.segment = entry.segment;
    this.spill = entry.inlineWords - first;
    this.extent = entry.firstExtent();
    return this;
  }

  /** It stops after the words that it has compared, so after a key that matches it is at the value. */
  matches(words: Int32Array, from: number, count: number): boolean {
    for (let done = 0; done < count; ) {
      const taken = this.advance(count - done);
      const { i32 } = this.arena;
      for (let at = this.at - taken; at < this.at; at++) if (i32[at] !== words[from + done++]) return false;
    }
    return true;
  }

  read(target: Int32Array, to: number, count: number): void {
    for (let done = 0; done < count; ) {
      const taken = this.advance(count - done);
      copyWords(this.arena.i32, this.at - taken, target, to + done, taken);
      done += taken;
    }
  }

  write(source: Int32Array, from: number, count: number): void {
    for (let done = 0; done < count; ) {
      const taken = this.advance(count - done);
      copyWords(source, from + done, this.arena.i32, this.at - taken, taken);
      done += taken;
    }
  }

  writeBytes(bytes: Uint8Array, length: number): void {
    for (let done = 0; done < length; ) {
      const taken = this.advance((length - done + 3) >> 2);
      const end = Math.min(done + 4 * taken, length);
      this.arena.u8.set(end - done === length ? bytes : bytes.subarray(done, end), 4 * (this.at - taken));
      done = end;
    }
  }

  copyTo(target: Payload, count: number): void {
    for (let done = 0; done < count; ) {
      const taken = this.advance(count - done);
      target.write(this.arena.i32, this.at - taken, taken);
      done += taken;
    }
  }

  /** Moves past up to `count` contiguous words, and returns their number. */
  private advance(count: number): number {
    if (this.left <= 0) this.nextPiece();
    const taken = Math.min(count, this.left);
    this.at += taken;
    this.left -= taken;
    return taken;
  }

  private nextPiece(): void {
    const { segments, spill } = this;
    const segment = spill > 0 ? segments.links[this.segment] : this.extent;
    if (!(segment > 0)) throw segments.corrupt();
    if (spill === 0) this.extent = segments.links[segment];
    this.arena = segments.arenaOf(segment);
    this.at = segments.startOf(segment);
    this.left = spill || segments.words;
    this.spill = 0;
  }
}
