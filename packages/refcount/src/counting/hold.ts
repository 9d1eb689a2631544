import { OffheapError, showAddress } from "@offheap/pool";
import { traced } from "@offheap/pool/debug";
import type { Held } from "../api.js";

/** Owns a reference, and releases it the first time that it is disposed. */
export class HeldReference<T extends number> implements Held<T> {
  readonly #handle: T;
  #release: ((handle: number) => void) | undefined;
  /** It throws if the block is gone, as after the counter's `dispose`. */
  readonly #check: (handle: number) => void;

  constructor(handle: T, release: (handle: number) => void, check: (handle: number) => void) {
    this.#check = check;
    this.#handle = handle;
    this.#release = release;
    if (DEBUG) this[Symbol.dispose] = traced(this[Symbol.dispose]);
  }

  get value(): T {
    if (this.#release !== undefined) {
      this.#check(this.#handle);
      return this.#handle;
    }
    throw new OffheapError(
      "ERR_USE_AFTER_FREE",
      `The hold on ${showAddress(this.#handle)} has been disposed. Retain its value to keep it longer.`,
    );
  }

  [Symbol.dispose](): void {
    const release = this.#release;
    this.#release = undefined;
    release?.(this.#handle);
  }

  [Symbol.for("nodejs.util.inspect.custom")](): string {
    return this.#release ? `Held { value: ${this.#handle} }` : "Held <disposed>";
  }
}
