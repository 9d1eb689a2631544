import { OffheapError, wrongType, wrongValue } from "@offheap/pool";
import { traceMembers } from "@offheap/pool/debug";
import type { OwningArray } from "./api.js";
import { Container, type Counting } from "./container.js";

export class List<T> extends Container<T> implements OwningArray<T> {
  /** The elements are those from `#start` on. `shift` has given away the earlier ones. */
  #items: T[] = [];
  #start = 0;
  #isSorting = false;

  static {
    if (DEBUG) traceMembers(List.prototype, ["set", "remove", "forEach", "clear"]);
  }

  constructor(counting: Counting) {
    super("OwningArray", counting);
  }

  get length(): number {
    this.checkOpen();
    return this.#items.length - this.#start;
  }

  get(index: number): T {
    return this.#items[this.#place(index, this.length)];
  }

  at(index: number): T | undefined {
    const { length } = this;
    if (!Number.isInteger(index)) throw wrongValue("index", "a whole number", index);
    return index < -length ? undefined : this.#items[this.#start + (index < 0 ? length + index : index)];
  }

  set(index: number, value: T): void {
    this.#checkChange();
    const place = this.#place(index, this.length);
    const old = this.#items[place];
    this.counting.retain(value);
    this.#items[place] = value;
    this.counting.release(old);
  }

  push(...values: T[]): number {
    this.#checkChange();
    let retained = 0;
    try {
      for (; retained < values.length; retained++) this.counting.retain(values[retained]);
    } catch (error) {
      while (retained > 0) this.counting.release(values[--retained]);
      throw error;
    }
    for (const value of values) this.#items.push(value);
    return this.length;
  }

  pop(): T | undefined {
    this.#checkChange();
    return this.length > 0 ? this.#items.pop() : undefined;
  }

  shift(): T | undefined {
    this.#checkChange();
    if (this.length === 0) return undefined;
    const first = this.#items[this.#start];
    // The garbage collector can now have an object that the caller is done with.
    this.#items[this.#start++] = 0 as T;
    if (this.#start > 16 + this.length) this.#replace(this.contents());
    return first;
  }

  insert(index: number, value: T): void {
    this.#checkChange();
    const place = this.#place(index, this.length + 1);
    this.counting.retain(value);
    this.#items.splice(place, 0, value);
  }

  remove(index: number): void {
    this.#checkChange();
    const [old] = this.#items.splice(this.#place(index, this.length), 1);
    this.counting.release(old);
  }

  indexOf(value: T): number {
    this.checkOpen();
    return Math.max(this.#items.indexOf(value, this.#start) - this.#start, -1);
  }

  includes(value: T): boolean {
    return this.indexOf(value) >= 0;
  }

  forEach(visit: (value: T, index: number) => void): void {
    const end = this.length;
    for (let index = 0; index < end && index < this.length; index++) this.lend(visit, this.get(index), index);
  }

  sort(compare: (a: T, b: T) => number): void {
    this.#checkChange();
    if (typeof compare !== "function") throw wrongType("compare", "a function", compare);
    this.#isSorting = true;
    try {
      this.#replace(this.contents().sort(compare));
    } finally {
      this.#isSorting = false;
    }
  }

  clear(): void {
    this.checkOpen();
    this.releaseAll();
  }

  *[Symbol.iterator](): Iterator<T> {
    for (let index = 0; index < this.length; index++) yield this.get(index);
  }

  protected takeAll(): T[] {
    this.#checkNotSorting();
    const values = this.contents();
    this.#replace([]);
    return values;
  }

  protected contents(): T[] {
    return this.#items.slice(this.#start);
  }

  #replace(items: T[]): void {
    this.#items = items;
    this.#start = 0;
  }

  #place(index: number, limit: number): number {
    if (Number.isInteger(index) && index >= 0 && index < limit) return this.#start + index;
    throw wrongValue("index", `a whole number below ${limit}`, index);
  }

  #checkChange(): void {
    this.checkOpen();
    this.#checkNotSorting();
  }

  #checkNotSorting(): void {
    if (this.#isSorting)
      throw new OffheapError(
        "ERR_SCOPE",
        "An OwningArray cannot change while it is being sorted. Change it afterwards.",
      );
  }
}
