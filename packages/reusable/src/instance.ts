import { disposedError, type Memory, OffheapError, type PageOwner } from "@offheap/pool";
import type { Capacity, Lease } from "./api.js";
import type { Arena } from "./arena.js";
import type { Codec } from "./codecs/codec.js";
import type { Guard } from "./guard.js";
import { Holder } from "./resource.js";
import { buildRoot } from "./traits.js";

/** A manager's value, in a resource of its own. A rebuild replaces it with another. */
export class Instance {
  readonly holder: Holder;
  readonly arena: Arena;
  readonly slot: number;
  /** What it was built with. */
  capacity: Capacity;
  readonly builtBytes: number;
  /** Its arena's `usedBytes` when the last lease ended. */
  leftBytes: number;
  /** The most bytes that one lease has added, to it or to the instances before it. */
  peak = 0;
  value: unknown;
  /** Tells the current lease from the earlier ones. */
  serial = 0;
  /** Leases since it was built or last looked at. */
  uses = 0;
  /** Whether it had too much capacity when it was last looked at. */
  oversized = false;
  /** What its predecessor had used, so that one quiet spell does not undo what was learnt. */
  recent: Capacity = null;
  disposed = false;
  /** Only the debug build has one. */
  declare guard: Guard;
  readonly end: (instance: Instance) => void;

  /** If it throws, it has given back all that it took. `bytes` is what to reserve, where the capacity does not tell. */
  constructor(memory: Memory, owner: PageOwner, codec: Codec, capacity: Capacity, end: Instance["end"], bytes = 0) {
    this.holder = new Holder(memory, owner);
    this.arena = this.holder.arena();
    this.capacity = capacity;
    this.end = end;
    try {
      if (bytes > 0) this.arena.reserve(bytes);
      this.slot = buildRoot(codec, this.arena, capacity);
      this.value = codec.open(this.arena, this.slot, undefined);
    } catch (error) {
      this.holder.dispose();
      throw error;
    }
    this.leftBytes = this.builtBytes = this.arena.usedBytes;
  }

  valueFor(serial: number): unknown {
    if (serial !== this.serial) throw this.ended();
    return this.value;
  }

  endLease(serial: number): void {
    if (serial !== this.serial) return;
    this.serial++;
    this.end(this);
  }

  private ended(): Error {
    const { name } = this.arena.owner;
    if (this.disposed) return disposedError(name);
    return new OffheapError("ERR_USE_AFTER_FREE", `${name}: this lease has ended. Copy out what must outlive it.`);
  }
}

/** Each lease is a new object, so that a stale one can never end another. */
export class InstanceLease implements Lease<unknown> {
  private readonly instance: Instance;
  private readonly serial: number;

  constructor(instance: Instance) {
    this.instance = instance;
    this.serial = instance.serial;
  }

  get value(): unknown {
    return this.instance.valueFor(this.serial);
  }

  dispose(): void {
    this.instance.endLease(this.serial);
  }

  [Symbol.dispose](): void {
    this.instance.endLease(this.serial);
  }
}
