import { checkSynchronous, wrongType } from "@offheap/pool";
import { isImmediate, type ObjectHeap } from "../heap/heap.js";
import { Flags, Numbers } from "../heap/side-tables.js";
import { WordStack } from "../heap/word-stack.js";
import type { Cell } from "./cell.js";

const MAX_COUNT = 0xffffffff;

/** Every kind of root. Each passes the barrier as it is added, so a cycle has to scan only those that it began with. */
export class Roots {
  /** What the open scopes hold, oldest first. A 0 is an entry that was withdrawn. */
  readonly scoped = new WordStack();
  /** The entries of `scoped` below this one have still to be scanned in this cycle. */
  unscanned = 0;
  depth = 0;
  readonly retained: Flags;
  readonly cells = new Set<Cell>();
  /** Boxed, so that one function can be added twice. */
  readonly functions = new Set<{ readonly markRoots: () => void }>();
  /** A retained object's count, less 1, so that the usual count touches no table. */
  private readonly extraCounts = new Numbers();
  /** What `keep` has been given, to be handed on as each scope ends. */
  private readonly kept = new WordStack();
  private readonly heap: ObjectHeap;

  constructor(heap: ObjectHeap) {
    this.heap = heap;
    this.retained = new Flags(heap.memory);
  }

  scope<T>(body: () => T): T {
    if (typeof body !== "function") throw wrongType("A scope's body", "a function", body);
    this.heap.checkOpen();
    const start = this.scoped.length;
    const keptStart = this.kept.length;
    this.depth++;
    try {
      const result = body();
      if (typeof result === "number") this.keepResult(result, start, keptStart);
      else if (typeof result === "object" || typeof result === "function") this.checkResult(result, start, keptStart);
      return result;
    } finally {
      this.depth--;
      // No call comes before this, since the call stack may be full.
      this.scoped.length = start;
      if (this.unscanned > start) this.unscanned = start;
      if (this.kept.length > keptStart) this.handOn(keptStart);
    }
  }

  /** Drops the scoped roots from `length` up. */
  cut(length: number): void {
    this.scoped.length = length;
    if (this.unscanned > length) this.unscanned = length;
  }

  /** Takes out the entry of an object whose allocation has failed. */
  withdraw(handle: number): void {
    const { scoped } = this;
    let index = scoped.length - 1;
    while (index >= 0 && scoped.at(index) !== handle) index--;
    if (index < 0) return;
    if (index === scoped.length - 1) this.cut(index);
    else scoped.set(index, 0);
  }

  protect(value: number): void {
    if (this.depth === 0) this.refuseOutside("protect() needs an open scope");
    if (isImmediate(value)) return;
    this.heap.admit(value);
    this.scoped.push(value);
  }

  keep(value: number): void {
    if (this.depth < 2) this.refuseOutside("keep() needs a scope around this one");
    this.protect(value);
    if (!isImmediate(value)) this.kept.push(value);
  }

  count(handle: number): number {
    return this.retained.has(handle) ? 1 + this.extraCounts.get(handle) : 0;
  }

  retain(value: number): void {
    if (isImmediate(value)) return;
    this.heap.checkOpen();
    this.heap.admit(value);
    if (this.retained.set(value, true)) return;
    const count = this.count(value);
    if (count === MAX_COUNT)
      throw this.heap.error("ERR_OUT_OF_MEMORY", value, `is retained ${count} times. Release it`);
    this.extraCounts.set(value, count);
  }

  release(value: number): void {
    const { heap } = this;
    if (isImmediate(value)) return;
    heap.checkOpen();
    if (!heap.isAlive(value)) throw heap.refusal(value, true);
    const count = this.count(value);
    if (count === 0) throw heap.error("ERR_DOUBLE_FREE", value, "is not retained. Release it once for each retain");
    if (count === 1) this.retained.set(value, false);
    else this.extraCounts.set(value, count - 2);
  }

  addFunction(markRoots: () => void): () => void {
    if (typeof markRoots !== "function") throw wrongType("addRoots' argument", "a function", markRoots);
    this.heap.checkNotMarking("add a root function");
    const entry = { markRoots };
    this.functions.add(entry);
    return () => void this.functions.delete(entry);
  }

  /** Has the enclosing scope keep a handle that this one roots and returns. */
  private keepResult(result: number, start: number, keptStart: number): void {
    const { scoped, kept } = this;
    if (this.depth < 2 || !this.heap.blocks.isLive(result) || kept.includes(result, keptStart, kept.length)) return;
    if (scoped.includes(result, start, scoped.length)) kept.push(result);
  }

  private checkResult(result: unknown, start: number, keptStart: number): void {
    const { name, memory } = this.heap;
    const holds = (address: number): boolean => this.endsWithScope(address, start, keptStart);
    checkSynchronous(name, result, "Across an await, hold objects with root()", { memory, holds });
  }

  /** Whether `address` is in an object whose only root is the scope that began at `start`. */
  private endsWithScope(address: number, start: number, keptStart: number): boolean {
    const { scoped, kept } = this;
    for (let index = scoped.length - 1; index >= start && !this.heap.disposed; index--) {
      const handle = scoped.at(index);
      if (handle === 0 || !this.heap.blocks.covers(handle, address)) continue;
      if (this.retained.has(handle) || kept.includes(handle, keptStart, kept.length)) return false;
      return !scoped.includes(handle, 0, start) && ![...this.cells].some((cell) => cell.value === handle);
    }
    return false;
  }

  private handOn(keptStart: number): void {
    while (this.kept.length > keptStart) {
      const handle = this.kept.pop();
      if (this.heap.disposed) continue;
      this.heap.admit(handle);
      this.scoped.push(handle);
    }
  }

  private refuseOutside(what: string): never {
    this.heap.checkOpen();
    throw this.heap.misuse(`${what}. Use retain() or root() for what outlives every scope`);
  }
}
