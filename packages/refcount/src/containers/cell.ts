import { traced } from "@offheap/pool/debug";
import type { OwningCell } from "./api.js";
import { Container, type Counting } from "./container.js";

export class Cell<T> extends Container<T> implements OwningCell<T> {
  #value: T;
  readonly #empty: T;

  static {
    const set = DEBUG && Object.getOwnPropertyDescriptor(Cell.prototype, "value")?.set;
    if (set) Object.defineProperty(Cell.prototype, "value", { set: traced(set) });
  }

  constructor(counting: Counting, initial: T, empty: T) {
    super("OwningCell", counting);
    counting.retain(initial);
    this.#value = initial;
    this.#empty = empty;
  }

  get value(): T {
    this.checkOpen();
    return this.#value;
  }

  set value(value: T) {
    const old = this.value;
    this.counting.retain(value);
    this.#value = value;
    this.counting.release(old);
  }

  protected takeAll(): T[] {
    const value = this.#value;
    this.#value = this.#empty;
    return value ? [value] : [];
  }

  protected contents(): unknown {
    return { value: this.#value };
  }
}
