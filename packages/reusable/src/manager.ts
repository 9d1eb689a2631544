import {
  allocatorName,
  checkInteger,
  checkMemory,
  checkOptions,
  checkSynchronous,
  disposedError,
  type Memory,
  OffheapError,
  type PageOwner,
  throwChained,
  wrongType,
} from "@offheap/pool";
import { addChecks, noteAlloc, noteFree, traced } from "@offheap/pool/debug";
import type { Capacity, CapacityOf, InstanceOf, Manager, ManagerOptions, ManagerStats } from "./api.js";
import type { Codec } from "./codecs/codec.js";
import { Instance, InstanceLease } from "./instance.js";
import { padded } from "./slot.js";
import { codecOf, rootCodec } from "./traits.js";

/** An instance that has needed less than this share of its bytes is rebuilt smaller. */
const ENOUGH_USE = 0.75;

/**
 * Capacity is kept for each position, so leases that use different ones make it add up. An instance starts anew once it
 * has more than this many times its `peak`, and `SLACK_BYTES`.
 */
const MAX_PEAKS = 16;
const SLACK_BYTES = 64 * 1024;

function isOutOfMemory(error: unknown): boolean {
  return error instanceof OffheapError && error.code === "ERR_OUT_OF_MEMORY";
}

/** Notes what the last lease has added. */
function hasSprawled(instance: Instance): boolean {
  const { usedBytes } = instance.arena;
  instance.peak = Math.max(instance.peak, usedBytes - instance.leftBytes);
  instance.leftBytes = usedBytes;
  return usedBytes > MAX_PEAKS * instance.peak + SLACK_BYTES;
}

class Instances implements PageOwner {
  readonly name: string;
  readonly all = new Set<Instance>();
  /** The first `idleCount` are free to lend, the last returned on top. The array never shrinks, so it is no garbage. */
  private readonly idle: (Instance | undefined)[] = [];
  private idleCount = 0;
  /** The least that `idleCount` has been in the last `leases`: that many instances have not been needed. */
  private leastIdle = 0;
  private leases = 0;
  private rebuilds = 0;
  /** What a new instance starts with: the capacity and the peak of the one last reviewed. */
  private learnt: Capacity;
  private learntPeak = 0;
  private disposed = false;
  private readonly memory: Memory;
  private readonly codec: Codec;
  private readonly rebuildEvery: number;
  private readonly end = (instance: Instance): void => this.takeBack(instance);

  constructor(memory: Memory, name: string, codec: Codec, rebuildEvery: number, capacity: Capacity) {
    this.memory = memory;
    this.name = name;
    this.codec = codec;
    this.rebuildEvery = rebuildEvery;
    this.learnt = capacity;
  }

  warmUp(): void {
    const instance = this.build(this.learnt);
    // It has been checked, and the caller may change it.
    instance.recent = instance.capacity = this.learnt = structuredClone(this.learnt);
    instance.peak = this.learntPeak = instance.builtBytes;
    this.shelve(instance);
  }

  lend(): Instance {
    const instance = this.idleCount > 0 ? (this.idle[--this.idleCount] as Instance) : this.buildToLend();
    if (this.idleCount < this.leastIdle) this.leastIdle = this.idleCount;
    if (DEBUG) {
      instance.guard = instance.arena.guards.root();
      instance.value = this.codec.open(instance.arena, instance.slot, instance.guard);
      noteAlloc(this.memory, instance.slot, instance.arena.usedBytes, `a lease of ${this.name}`);
    }
    return instance;
  }

  capacity(): Capacity {
    if (this.disposed) throw disposedError(this.name);
    let capacity = this.learnt;
    for (const { arena, slot } of this.all) capacity = this.codec.measure(arena, slot, capacity, 0);
    return structuredClone(capacity);
  }

  stats(): ManagerStats {
    let usedBytes = 0;
    let reservedBytes = 0;
    for (const { arena } of this.all) {
      usedBytes += arena.usedBytes;
      reservedBytes += arena.reservedBytes;
    }
    const { size } = this.all;
    return { live: size - this.idleCount, instances: size, rebuilds: this.rebuilds, usedBytes, reservedBytes };
  }

  runDestructors(): void {
    const errors: unknown[] = [];
    for (const { holder } of this.all) holder.runDestructors(errors);
    throwChained(errors);
  }

  /** It may be called inside any allocation, where a destructor must not run. */
  releaseSpare(): void {
    const spare: Instance[] = [];
    let kept = 0;
    for (let index = 0; index < this.idleCount; index++) {
      const instance = this.idle[index] as Instance;
      if (instance.holder.hasDestructors()) this.idle[kept++] = instance;
      else spare.push(instance);
    }
    this.idleCount = this.idle.length = kept;
    this.leastIdle = Math.max(this.leastIdle - spare.length, 0);
    this.dropAll(spare);
  }

  dispose(): void {
    if (this.disposed) return;
    this.disposed = true;
    this.leastIdle = this.idleCount = this.idle.length = 0;
    for (const instance of this.all) {
      instance.disposed = true;
      instance.serial++;
    }
    try {
      this.dropAll([...this.all]);
    } finally {
      this.memory.removeOwner(this);
    }
  }

  private takeBack(instance: Instance): void {
    if (DEBUG) {
      instance.guard.ended = true;
      noteFree(this.memory, instance.slot);
    }
    try {
      const { arena } = instance;
      this.codec.clear(arena, instance.slot);
      if (arena.ranOut || (arena.usedBytes !== instance.leftBytes && hasSprawled(instance)))
        this.rebuild(instance, null, 0);
      else if (++instance.uses < this.rebuildEvery) this.shelve(instance);
      else this.review(instance);
    } catch (error) {
      // It may still hold the last lease's data.
      this.dropAll([instance], [error]);
    }
    if (++this.leases >= this.rebuildEvery) this.dropUnneeded();
  }

  private shelve(instance: Instance): void {
    if (this.disposed) this.dropAll([instance]);
    else this.idle[this.idleCount++] = instance;
  }

  /** An instance that has no holes and fits its use is left as it is, since a rebuild makes garbage. */
  private review(instance: Instance): void {
    const { codec } = this;
    const { arena, slot } = instance;
    if (arena.usedBytes === instance.builtBytes && !instance.oversized) {
      instance.oversized = padded(codec.size) + codec.age(arena, slot, 0) < ENOUGH_USE * arena.usedBytes;
      instance.uses = 0;
      this.learnt = instance.capacity;
      this.learntPeak = instance.peak;
      this.shelve(instance);
      return;
    }

    const recent = codec.measure(arena, slot, null, 0);
    const capacity = instance.oversized ? recent : codec.measure(arena, slot, instance.recent, 0);
    this.rebuild(instance, capacity, instance.peak, recent);
  }

  private rebuild(instance: Instance, capacity: Capacity, peak: number, recent = capacity): void {
    this.learnt = capacity;
    this.learntPeak = peak;
    this.dropAll([instance]);
    if (this.disposed) return;
    this.rebuilds++;
    try {
      const rebuilt = this.build(capacity);
      rebuilt.recent = recent;
      if (instance.oversized) rebuilt.peak = this.learntPeak = Math.min(rebuilt.peak, rebuilt.builtBytes);
      this.shelve(rebuilt);
    } catch (error) {
      if (!isOutOfMemory(error)) throw error;
    }
  }

  private dropUnneeded(): void {
    const count = this.leastIdle;
    this.leases = 0;
    this.leastIdle = this.idleCount -= count;
    if (count === 0) return;
    this.idle.length = this.idleCount + count;
    this.dropAll(this.idle.splice(0, count) as Instance[]);
  }

  private dropAll(instances: Instance[], errors: unknown[] = []): void {
    for (const instance of instances) {
      this.all.delete(instance);
      try {
        instance.holder.dispose();
      } catch (error) {
        errors.push(error);
      }
    }
    throwChained(errors);
  }

  /** Where the Memory has no room for what has been learnt, an empty instance may still do. */
  private buildToLend(): Instance {
    try {
      return this.build(this.learnt);
    } catch (error) {
      if (!isOutOfMemory(error) || this.learnt === null) throw error;
      return this.build(null);
    }
  }

  private build(capacity: Capacity): Instance {
    if (this.disposed) throw disposedError(this.name);
    let instance = new Instance(this.memory, this, this.codec, capacity, this.end);
    // What the user's own types take is known only once they have taken it.
    if (instance.arena.chunks.length > 1) {
      instance.holder.dispose();
      instance = new Instance(this.memory, this, this.codec, capacity, this.end, instance.builtBytes);
    }
    instance.recent = capacity;
    // Every lease needs what an empty instance has, though none adds it.
    instance.peak = Math.max(this.learntPeak, capacity === null ? instance.builtBytes : 0);
    this.all.add(instance);
    return instance;
  }
}

/** Lends out instances of `type`, clears each when its lease ends, and now and then rebuilds it in one piece. */
export function createManager<Type extends object>(
  memory: Memory,
  type: Type,
  options: ManagerOptions<NoInfer<CapacityOf<Type>>> = {},
): Manager<InstanceOf<Type>, CapacityOf<Type>> {
  checkMemory(memory);
  const codec = rootCodec(codecOf("type", type));
  checkOptions(options, ["name", "rebuildEvery", "capacity"]);
  const { rebuildEvery = 1000 } = options;
  const typeName = "name" in type && typeof type.name === "string" ? type.name : undefined;
  const name = allocatorName("manager", options, typeName);
  const capacity = (options.capacity ?? null) as Capacity;
  const instances = new Instances(memory, name, codec, checkInteger("rebuildEvery", rebuildEvery, 1), capacity);

  memory.addOwner(instances);
  try {
    if (capacity !== null) instances.warmUp();
  } catch (error) {
    instances.dispose();
    throw error;
  }

  const acquire = acquireFrom(instances);
  const scope = scopeOver(instances);
  const dispose = (): void => instances.dispose();
  if (DEBUG) {
    addChecks(instances, {
      forEachBlock(visit) {
        for (const { holder } of instances.all) holder.forEachBlock(visit);
      },
    });
  }
  return {
    memory,
    acquire: (DEBUG ? traced(acquire) : acquire) as never,
    scope: (DEBUG ? traced(scope) : scope) as never,
    capacity: () => instances.capacity() as never,
    stats: () => instances.stats(),
    dispose,
    [Symbol.dispose]: dispose,
  };
}

function acquireFrom(instances: Instances): () => InstanceLease {
  return () => new InstanceLease(instances.lend());
}

function scopeOver(instances: Instances) {
  return (body: (value: unknown, argument: unknown) => unknown, argument: unknown): unknown => {
    if (typeof body !== "function") throw wrongType("A scope's body", "a function", body);
    const instance = instances.lend();
    const { serial } = instance;
    try {
      return checkSynchronous(instances.name, body(instance.value, argument), "Across an await, use acquire()");
    } finally {
      instance.endLease(serial);
    }
  };
}
