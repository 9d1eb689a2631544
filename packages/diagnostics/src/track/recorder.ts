import type { Memory } from "@offheap/pool";
import { type EntryPoint, noteAlloc, noteFree, type Observer } from "@offheap/pool/debug";
import type { TrackEvent, TrackOptions } from "./api.js";
import { formatStack, type Stack } from "./frames.js";
import { ADDRESS, ALLOCATED, BYTES, FREED, Records } from "./records.js";
import { Sites } from "./sites.js";
import { Stacks } from "./stacks.js";

/** Keeps a record of each live block and, for the sanitizer, of each freed one until its address is handed out again. */
export class Recorder implements Observer {
  readonly sanitize: boolean;
  readonly sites = new Sites();
  private readonly records = new Records();
  private readonly stacks = new Stacks();
  /** What an allocator without `traced` calls to report an allocation, and a free. */
  private readonly allocNotes: EntryPoint[] = [noteAlloc];
  private readonly freeNotes: EntryPoint[];
  private onEvent: TrackOptions["onEvent"];
  private emitting = false;
  /** The first error that `onEvent` threw. */
  private failure: { error: unknown } | undefined = undefined;

  constructor(memory: Memory, { sanitize = false, onEvent }: TrackOptions) {
    this.sanitize = sanitize;
    this.onEvent = onEvent;
    this.freeNotes = [noteFree, memory?.freePages, memory?.removeOwner];
  }

  onAlloc(address: number, bytes: number, name: string, entry: EntryPoint | undefined): void {
    const site = this.sites.hold(this.stacks.take(entry, this.allocNotes), name);
    this.records.sift(address, address + ((this.sanitize && bytes) || 1), (words, at) => {
      if (words[at + FREED] !== 0) return this.drop(words, at);
      if (words[at + ADDRESS] !== address) return true;
      this.uncount(words, at);
      return this.drop(words, at);
    });
    this.records.add(address, bytes, site.id, 0);
    site.count++;
    site.bytes += bytes;
    if (this.listening()) this.emit(eventOf("alloc", address, bytes, name, site.stack));
  }

  onFree(start: number, end: number, entry: EntryPoint | undefined): void {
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
    site.count--;
    site.bytes -= words[at + BYTES];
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
