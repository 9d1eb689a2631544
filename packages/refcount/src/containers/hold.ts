import { OffheapError, showAddress } from "@offheap/pool";
import { traced } from "@offheap/pool/debug";
import type { Held } from "./api.js";
import type { Inspect } from "./container.js";

/** Owns a reference, and releases it the first time that it is disposed. */
export class HeldReference<T> implements Held<T> {
  readonly #handle: T;
  #release: ((handle: T) => void) | undefined;
  /** It throws if the block is gone, as after the counter's `dispose`. */
  readonly #check: (handle: T) => void;

  constructor(handle: T, release: (handle: T) => void, check: (handle: T) => void) {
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
    const held = typeof this.#handle === "number" ? showAddress(this.#handle) : "this object";
    throw new OffheapError(
      "ERR_USE_AFTER_FREE",
      `The hold on ${held} has been disposed. Retain its value to keep it longer.`,
    );
  }

  [Symbol.dispose](): void {
    const release = this.#release;
    this.#release = undefined;
    release?.(this.#handle);
  }

  [Symbol.for("nodejs.util.inspect.custom")](_depth: number, options: unknown, inspect: Inspect): string {
    return this.#release ? `Held ${inspect({ value: this.#handle }, options)}` : "Held <disposed>";
  }
}
