import { disposedError } from "@offheap/pool";
import type { Root } from "../api.js";
import { isImmediate, type ObjectHeap } from "../heap/heap.js";

/** What `root` returns. It is in `cells` until it is disposed. */
export class Cell implements Root<number> {
  readonly #heap: ObjectHeap;
  readonly #cells: Set<Cell>;
  #value = 0;
  #disposed = false;

  constructor(heap: ObjectHeap, cells: Set<Cell>, initial: number) {
    this.#heap = heap;
    this.#cells = cells;
    this.value = initial;
    cells.add(this);
  }

  get value(): number {
    this.#checkOpen();
    return this.#value;
  }

  set value(value: number) {
    this.#checkOpen();
    if (!isImmediate(value)) this.#heap.admit(value);
    this.#value = value;
  }

  readonly dispose = (): void => {
    this.#disposed = true;
    this.#cells.delete(this);
  };

  [Symbol.dispose](): void {
    this.dispose();
  }

  #checkOpen(): void {
    this.#heap.checkOpen();
    if (this.#disposed) throw disposedError(`A root of ${this.#heap.name}`);
  }
}
