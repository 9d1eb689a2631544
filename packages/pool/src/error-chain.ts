/** Throws what several destructors threw as `DisposableStack` would: the last, with the others `suppressed`. */
export function throwChained(errors: readonly unknown[]): void {
  if (errors.length === 0) return;
  const message = "Several destructors threw: see `error` and `suppressed`.";
  throw errors.reduce((suppressed, error) =>
    typeof SuppressedError === "function"
      ? new SuppressedError(error, suppressed, message)
      : Object.assign(new Error(message), { name: "SuppressedError", error, suppressed }),
  );
}

/** Errors past this many are only counted, since each holds a call stack. */
const MAX_KEPT = 100;

/** Gathers what destructors throw, in bounded memory. */
export interface ErrorChain {
  add(error: unknown): void;
  /** Runs `action` on every item, and adds what it throws. */
  tryEach<T>(items: Iterable<T>, action: (item: T) => void): void;
  /** Empties the chain, and throws its errors as `throwChained` does. Past the first 100, one error counts the rest. */
  throwIfAny(): void;
}

class Chain implements ErrorChain {
  #kept: unknown[] = [];
  #dropped = 0;

  add(error: unknown): void {
    if (this.#kept.length < MAX_KEPT) this.#kept.push(error);
    else this.#dropped++;
  }

  tryEach<T>(items: Iterable<T>, action: (item: T) => void): void {
    for (const item of items) {
      try {
        action(item);
      } catch (error) {
        this.add(error);
      }
    }
  }

  throwIfAny(): void {
    const errors = this.#kept;
    if (errors.length === 0) return;
    if (this.#dropped > 0) errors.unshift(new Error(`${this.#dropped} more destructors threw.`));
    this.#kept = [];
    this.#dropped = 0;
    throwChained(errors);
  }
}

export function createErrorChain(): ErrorChain {
  return new Chain();
}
