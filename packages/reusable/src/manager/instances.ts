import { createErrorChain, disposedError, type Memory, OffheapError, type PageOwner } from "@offheap/pool";
import { noteAlloc, noteFree } from "@offheap/pool/debug";
import type { Capacity, ManagerStats } from "../api.js";
import type { Codec } from "../codecs/codec.js";
import { IdleList } from "./idle-list.js";
import { Instance } from "./instance.js";
import { Sizing } from "./sizing.js";

function isOutOfMemory(error: unknown): boolean {
  return error instanceof OffheapError && error.code === "ERR_OUT_OF_MEMORY";
}

/** Builds, lends and frees the instances of one manager. */
export class Instances {
  readonly name: string;
  readonly owner: PageOwner;
  /** An instance leaves this set only once its arena is closed, so `dispose` finds all that still have views. */
  readonly all = new Set<Instance>();
  disposed = false;
  private readonly idle = new IdleList<Instance>();
  private readonly sizing: Sizing;
  /** Leases since the unused instances were last freed. */
  private leases = 0;
  private rebuilds = 0;
  private readonly memory: Memory;
  private readonly codec: Codec;
  private readonly rebuildEvery: number;

  constructor(memory: Memory, name: string, codec: Codec, rebuildEvery: number, capacity: Capacity) {
    this.memory = memory;
    this.name = name;
    this.codec = codec;
    this.rebuildEvery = rebuildEvery;
    this.sizing = new Sizing(codec, rebuildEvery, capacity);
    this.owner = {
      name,
      sealed: true,
      stats: () => this.stats(),
      runDestructors: () => this.runDestructors(),
      // The Memory may call this inside any allocation, where a destructor must not run.
      releaseSpare: () => this.free(this.idle.takeWhere(({ state }) => !state.hasDestructors())),
      dispose: () => this.dispose(),
    };
  }

  warmUp(): void {
    const instance = this.build(this.sizing.capacity);
    this.sizing.onWarmStart(instance);
    this.makeIdle(instance);
  }

  lend(): Instance {
    const instance = this.idle.take() ?? this.buildToLend();
    if (DEBUG) noteAlloc(this.memory, instance.slot, instance.arena.usedBytes, `a lease of ${this.name}`);
    return instance;
  }

  /** It does nothing unless `serial` is that of the instance's current lease. */
  endLease(instance: Instance, serial: number): void {
    if (serial !== instance.serial) return;
    instance.arena.endLease();
    instance.serial++;
    try {
      if (DEBUG) noteFree(this.memory, instance.slot);
      this.codec.clear(instance.arena, instance.slot);
      if (this.sizing.needsRebuild(instance)) this.rebuild(instance);
      else this.makeIdle(instance);
    } catch (error) {
      // The instance may still hold the last lease's data.
      const errors = createErrorChain();
      errors.add(error);
      this.free([instance], errors);
    }
    if (++this.leases >= this.rebuildEvery) this.freeUnused();
  }

  capacity(): Capacity {
    if (this.disposed) throw disposedError(this.name);
    let { capacity } = this.sizing;
    for (const { arena, slot, state } of this.all) {
      if (!state.disposing) capacity = this.codec.measure(arena, slot, capacity, 0);
    }
    return structuredClone(capacity);
  }

  stats(): ManagerStats {
    let usedBytes = 0;
    let reservedBytes = 0;
    let instances = 0;
    for (const { arena, state } of this.all) {
      usedBytes += arena.usedBytes;
      reservedBytes += arena.reservedBytes;
      if (!state.disposing) instances++;
    }
    return { live: instances - this.idle.count, instances, rebuilds: this.rebuilds, usedBytes, reservedBytes };
  }

  /** If a full call stack cuts it short, the next call finishes it. */
  dispose(): void {
    this.disposed = true;
    this.idle.takeWhere(() => true);
    for (const instance of this.all) instance.serial++;
    this.free([...this.all]);
  }

  private runDestructors(): void {
    const errors = createErrorChain();
    for (const { state } of this.all) state.runDestructors(errors);
    errors.throwIfAny();
  }

  private makeIdle(instance: Instance): void {
    if (this.disposed) this.dispose();
    else this.idle.put(instance);
  }

  private rebuild(old: Instance): void {
    this.free([old]);
    if (this.disposed) return;
    this.rebuilds++;
    try {
      const instance = this.build(this.sizing.capacity);
      this.sizing.onRebuilt(instance, old);
      this.makeIdle(instance);
    } catch (error) {
      if (!isOutOfMemory(error)) throw error;
    }
  }

  private freeUnused(): void {
    this.leases = 0;
    const unused = this.idle.takeUnused();
    if (unused !== undefined) this.free(unused);
  }

  private free(instances: Instance[], errors = createErrorChain()): void {
    for (const instance of instances) {
      try {
        instance.state.dispose();
      } catch (error) {
        errors.add(error);
      }
      if (instance.state.disposed) this.all.delete(instance);
    }
    // Removing the owner takes its pages back, so it waits until no arena is open.
    if (this.disposed && this.all.size === 0) this.memory.removeOwner(this.owner);
    errors.throwIfAny();
  }

  /** Where the Memory has no room for what has been learnt, an empty instance may still fit. */
  private buildToLend(): Instance {
    try {
      return this.build(this.sizing.capacity);
    } catch (error) {
      if (!isOutOfMemory(error) || this.sizing.capacity === null) throw error;
      return this.build(null);
    }
  }

  private build(capacity: Capacity): Instance {
    if (this.disposed) throw disposedError(this.name);
    const { memory, owner, codec } = this;
    let instance = new Instance(memory, owner, codec, capacity);
    // What the user's own types take is known only once they have taken it.
    if (instance.arena.chunks.length > 1) {
      instance.state.dispose();
      instance = new Instance(memory, owner, codec, capacity, instance.builtBytes);
    }
    this.sizing.onBuilt(instance);
    this.all.add(instance);
    return instance;
  }
}
