import { disposedError, OffheapError } from "@offheap/pool";
import type { Lease } from "../api.js";
import type { Instance } from "./instance.js";
import type { Instances } from "./instances.js";

/** Each lease is a new object, so that a stale one can never end another. */
export class InstanceLease implements Lease<unknown> {
  readonly #instances: Instances;
  readonly #instance: Instance;
  readonly #serial: number;
  readonly #value: unknown;

  constructor(instances: Instances, instance: Instance) {
    this.#instances = instances;
    this.#instance = instance;
    this.#serial = instance.serial;
    this.#value = instance.open();
  }

  get value(): unknown {
    if (this.#serial !== this.#instance.serial) throw endedError(this.#instances);
    return this.#value;
  }

  dispose(): void {
    this.#instances.endLease(this.#instance, this.#serial);
  }

  [Symbol.dispose](): void {
    this.#instances.endLease(this.#instance, this.#serial);
  }
}

function endedError({ name, disposed }: Instances): Error {
  if (disposed) return disposedError(name);
  return new OffheapError(
    "ERR_USE_AFTER_FREE",
    `${name}: this lease has ended. To keep its value, copy it with toObject.`,
  );
}
