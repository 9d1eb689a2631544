import type { Memory } from "@offheap/pool";
import { type EntryPoint, noteAlloc, noteFree, type Observer } from "@offheap/pool/debug";
import type { TrackEvent, TrackOptions } from "./api.js";
import { formatStack, type Stack } from "./frames.js";
import { ADDRESS, ALLOCATED, BYTES, FREED, Records } from "./records.js";
import { Sites } from "./sites.js";
import { Stacks } from "./stacks.js";

/** Under `sampleEvery`, a larger block counts as several of this size, so that one huge leak is not missed. */
const SAMPLED_BYTES = 256;

/** Keeps a record of each live block and, for the sanitizer, of each freed one until its address is handed out again. */
export class Recorder implements Observer {
  readonly sanitize: boolean;
  readonly sites = new Sites();
  private readonly sampleEvery: number;
  private readonly records = new Records();
  private readonly stacks = new Stacks();
  /** What an allocator without `traced` calls to report an allocation, and a free. */
  private readonly allocNotes: EntryPoint[] = [noteAlloc];
  private readonly freeNotes: EntryPoint[];
  private onEvent: TrackOptions["onEvent"];
  private random = 0x2545f491;
  private emitting = false;
  /** The first error that `onEvent` threw. */
  private failure: { error: unknown } | undefined = undefined;

  constructor(memory: Memory, { sanitize = false, sampleEvery = 1, onEvent }: TrackOptions) {
    this.sanitize = sanitize;
    this.sampleEvery = sampleEvery;
    this.onEvent = onEvent;
    this.freeNotes = [noteFree, memory?.freePages, memory?.removeOwner];
  }

  onAlloc(address: number, bytes: number, name: string, entry: EntryPoint | undefined): void {
    const end = address + ((this.sanitize && bytes) || 1);
    const weight = this.weightOf(bytes);
    // The site is held first, since the old record may be its last.
    const site = this.isChosen(weight) && this.sites.hold(this.stacks.take(entry, this.allocNotes), name);
    if (this.records.mayHave(address, end)) this.forget(address, end);
    if (!site) return;
    this.records.add(address, bytes, site.id, 0);
    site.count += weight;
    site.bytes += weight * bytes;
    if (this.listening()) this.emit(eventOf("alloc", address, bytes, name, site.stack));
  }

  onFree(start: number, end: number, entry: EntryPoint | undefined): void {
    if (this.sampleEvery === 1 || this.records.mayHave(start, end)) this.recordFree(start, end, entry);
  }

  /** It has a generator of its own, since a test may have seeded or replaced `Math.random`. */
  private isChosen(weight: number): boolean {
    this.random ^= this.random << 13;
    this.random ^= this.random >>> 17;
    this.random ^= this.random << 5;
    return (this.random >>> 0) * weight < 2 ** 32;
  }

  /** How many blocks of this size a tracked one stands for. */
  private weightOf(bytes: number): number {
    return bytes <= SAMPLED_BYTES ? this.sampleEvery : Math.ceil((this.sampleEvery * SAMPLED_BYTES) / bytes);
  }

  /** Drops the records of the blocks whose place a new one takes. */
  private forget(address: number, end: number): void {
    this.records.sift(address, end, (words, at) => {
      if (words[at + FREED] !== 0) return this.drop(words, at);
      if (words[at + ADDRESS] !== address) return true;
      this.uncount(words, at);
      return this.drop(words, at);
    });
  }

  private recordFree(start: number, end: number, entry: EntryPoint | undefined): void {
    let taken: Stack | undefined;
    const stack = (): Stack => (taken ??= this.stacks.take(entry, this.freeNotes));
    const events: TrackEvent[] = [];
    let known = false;
    this.records.sift(start, end, (words, at) => {
      known = true;
      if (words[at + FREED] !== 0) return true;
      this.uncount(words, at);
      if (this.listening()) {
        const { name } = this.sites.at(words[at + ALLOCATED]);
        events.push(eventOf("free", words[at + ADDRESS], words[at + BYTES], name, stack()));
      }
      if (!this.sanitize) return this.drop(words, at);
      words[at + FREED] = this.sites.hold(stack(), "").id;
      return true;
    });
    // A single address is a block's, so this one is older than the tracker.
    if (this.sanitize && !known && end === start + 1) this.records.add(start, 0, 0, this.sites.hold(stack(), "").id);
    // Only now, because the listener may change the records.
    for (const event of events) this.emit(event);
  }

  history(start: number, end: number): string {
    let lines = "";
    const format = (id: number): string => formatStack(this.sites.at(id).stack);
    this.records.sift(start, end, (words, at) => {
      if (lines !== "") return true;
      const [allocated, freed] = [words[at + ALLOCATED], words[at + FREED]];
      lines = allocated === 0 ? "  allocated before the tracking began" : `  allocated at:\n${format(allocated)}`;
      if (freed !== 0) lines += `\n  freed at:\n${format(freed)}`;
      return true;
    });
    return lines;
  }

  /** Keeps only the sites' totals, and throws what `onEvent` threw. */
  finish(): void {
    this.onEvent = undefined;
    this.records.clear();
    this.stacks.clear();
    if (this.failure) throw this.failure.error;
  }

  private uncount(words: Uint32Array, at: number): void {
    const site = this.sites.at(words[at + ALLOCATED]);
    const weight = this.weightOf(words[at + BYTES]);
    site.count -= weight;
    site.bytes -= weight * words[at + BYTES];
  }

  private drop(words: Uint32Array, at: number): false {
    this.sites.release(words[at + ALLOCATED]);
    this.sites.release(words[at + FREED]);
    return false;
  }

  private listening(): boolean {
    return this.onEvent !== undefined && !this.emitting;
  }

  private emit(event: TrackEvent): void {
    const { onEvent } = this;
    this.emitting = true;
    try {
      onEvent?.(event);
    } catch (error) {
      this.failure ??= { error };
    } finally {
      this.emitting = false;
    }
  }
}

function eventOf(type: TrackEvent["type"], address: number, bytes: number, name: string, stack: Stack): TrackEvent {
  return { type, address, bytes, name, file: stack[0].file, line: stack[0].line };
}
