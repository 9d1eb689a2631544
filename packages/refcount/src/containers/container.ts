import { createErrorChain, disposedError } from "@offheap/pool";
import { traceMembers } from "@offheap/pool/debug";

/** How a container counts. Both take empty values too. */
export interface Counting {
  readonly retain: (value: unknown) => unknown;
  readonly release: (value: unknown) => void;
}

const INSPECT: unique symbol = /* @__PURE__ */ Symbol.for("nodejs.util.inspect.custom");
export type Inspect = (value: unknown, options: unknown) => string;

function refuseIndex(key: string | symbol): undefined {
  if (typeof key === "string" && /^-?\d/.test(key))
    throw new TypeError(`An owning container has no [${key}]. Use get(${key}) or set(${key}, value)`);
}

/** What the cell, the array and the map have in common: their end. */
export abstract class Container<T> {
  protected readonly counting: Counting;
  readonly #kind: string;
  #isDisposed = false;

  static {
    // `array[i]` would read undefined, and a store to it would not be counted. Only missing keys reach these traps.
    const traps: ProxyHandler<object> = {
      get: (target, key, receiver) => refuseIndex(key) ?? Reflect.get(target, key, receiver),
      set: (target, key, value, receiver) => refuseIndex(key) ?? Reflect.set(target, key, value, receiver),
    };
    Object.setPrototypeOf(Container.prototype, new Proxy({}, traps));
    if (DEBUG) traceMembers(Container.prototype, ["dispose"]);
  }

  constructor(kind: string, counting: Counting) {
    this.#kind = kind;
    this.counting = counting;
  }

  /** Empties the container, and gives its references to the caller. */
  protected abstract takeAll(): T[];

  /** What `console.log` shows. */
  protected abstract contents(): unknown;

  protected checkOpen(): void {
    if (this.#isDisposed) throw disposedError(`This ${this.#kind}`);
  }

  /** A destructor that throws does not stop the other releases. */
  protected releaseAll(): void {
    const errors = createErrorChain();
    errors.tryEach(this.takeAll(), this.counting.release);
    errors.throwIfAny();
  }

  /** Calls `visit` with a reference that stays alive, whatever `visit` does to the container. */
  protected lend<Key>(visit: (value: T, key: Key) => void, value: T, key: Key): void {
    this.counting.retain(value);
    try {
      visit(value, key);
    } finally {
      this.counting.release(value);
    }
  }

  dispose(): void {
    const errors = createErrorChain();
    // Destructors may still use the container, and what they store is released too.
    for (let values = this.takeAll(); values.length > 0; values = this.takeAll()) {
      errors.tryEach(values, this.counting.release);
    }
    this.#isDisposed = true;
    errors.throwIfAny();
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  [INSPECT](_depth: number, options: unknown, inspect: Inspect): string {
    return `${this.#kind} ${this.#isDisposed ? "<disposed>" : inspect(this.contents(), options)}`;
  }
}
