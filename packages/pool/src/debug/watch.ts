import { wrongType } from "../arguments.js";
import { OffheapError } from "../errors.js";
import type { Memory } from "../memory/api.js";
import { spaceOf } from "../pages/registry.js";
import type { PageWatcher, Space } from "../pages/space.js";
import type { EntryPoint, Observer, Problem } from "./api.js";
import { Marks } from "./marks.js";

let entry: EntryPoint | undefined;
/** Of all Memories. While there is none, no line is wanted. */
let observerCount = 0;

/**
 * Wraps an allocator's public function, so that what is noted during a call is put down to its caller's line.
 * This holds in a bundle too, where a file's name cannot tell the library from its user.
 */
export function traced<F extends EntryPoint>(action: F): F {
  return function entryPoint(this: unknown, ...args: never[]): unknown {
    if (observerCount === 0) return action.apply(this, args);
    const outer = entry;
    entry = entryPoint;
    try {
      return action.apply(this, args);
    } finally {
      entry = outer;
    }
  } as F;
}

/** Wraps the named members of `api` in `traced`, in place. */
export function traceMembers<T extends object>(api: T, keys: readonly (keyof T)[]): void {
  for (const key of keys) api[key] = traced(api[key] as EntryPoint) as T[keyof T];
}

/** A sanitizer, as the Watch sees it. */
export interface Checker {
  /** What it would report, found without changing anything. */
  problems(): Problem[];
  /** Makes its last checks, and gives back what it holds. */
  stop(): void;
  /** The blocks that start in this range have been freed. */
  freed?(start: number, end: number): void;
  /** The bytes in this range are about to be used for something else. */
  reused?(start: number, end: number): void;
}

/** The tools that follow one Memory, and the state that its sanitizers share. */
export class Watch implements PageWatcher {
  /** Replaced, never changed, so an observer may stop while it is being called. */
  observers: readonly Observer[] = [];
  /** Set while an observer wants the sanitizer. */
  marks: Marks | undefined = undefined;
  /** Made once, since it is large. A sanitizer that stops leaves no mark behind. */
  idleMarks: Marks | undefined = undefined;
  readonly sanitizers = new Set<Checker>();
  /** Writes that were caught where nothing could be thrown. */
  faults: Problem[] = [];

  allocated(address: number, bytes: number, name: string): void {
    for (const observer of this.observers) observer.onAlloc(address, bytes, name, entry);
  }

  freed(start: number, end: number): void {
    for (const observer of this.observers) observer.onFree(start, end, entry);
    for (const sanitizer of this.sanitizers) sanitizer.freed?.(start, end);
  }

  pagesFreed(start: number, end: number): void {
    for (const observer of this.observers) observer.onFree(start, end, entry);
    for (const sanitizer of this.sanitizers) sanitizer.reused?.(start, end);
  }

  problems(): Problem[] {
    return this.faults.concat(...Array.from(this.sanitizers, (sanitizer) => sanitizer.problems()));
  }

  history(start: number, end: number): string {
    for (const observer of this.observers) {
      const lines = observer.history(start, end);
      if (lines !== "") return `\n${lines}`;
    }
    return "";
  }

  throwFaults(): void {
    if (this.faults.length === 0) return;
    const messages = this.faults.splice(0).map(({ message }) => message);
    throw new OffheapError("ERR_CORRUPT", messages.join("\n\n"));
  }
}

export function watchIn(space: Space): Watch | undefined {
  return space.watcher as Watch | undefined;
}

/** Tells the tools of a new block. Only the outermost allocator does, once the allocation cannot fail. */
export function noteAlloc(memory: Memory, address: number, bytes: number, name: string): void {
  watchIn(spaceOf(memory))?.allocated(address, bytes, name);
}

/**
 * Tells the tools that the block at `address` is free, or all that start from there up to `end`. Blocks in pages
 * that are given back need no note.
 */
export function noteFree(memory: Memory, address: number, end: number = address + 1): void {
  watchIn(spaceOf(memory))?.freed(address, end);
}

/** Starts to call `observer`. Returns the function that stops it. */
export function observe(memory: Memory, observer: Observer): () => void {
  const space = spaceOf(memory);
  space.checkOpen();
  if (![observer?.onAlloc, observer?.onFree, observer?.history].every((member) => typeof member === "function")) {
    throw wrongType("observer", "an object with onAlloc(), onFree() and history()", observer);
  }
  const watch = watchIn(space) ?? new Watch();
  space.watcher = watch;
  watch.observers = [...watch.observers, observer];
  observerCount++;
  if (observer.sanitize) watch.marks = watch.idleMarks ??= new Marks(space.maxBytes);

  return () => {
    const rest = watch.observers.filter((other) => other !== observer);
    // The last checks run while the observer can still name the lines.
    if (!rest.some(({ sanitize }) => sanitize)) {
      for (const sanitizer of watch.sanitizers) sanitizer.stop();
      watch.marks = undefined;
    }
    observerCount -= watch.observers.length - rest.length;
    watch.observers = rest;
  };
}
