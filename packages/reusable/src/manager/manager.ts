import {
  allocatorName,
  checkInteger,
  checkMemory,
  checkOptions,
  checkSynchronous,
  type Memory,
  printAs,
  wrongType,
} from "@offheap/pool";
import { addChecks, traced } from "@offheap/pool/debug";
import type { Capacity, CapacityOf, InstanceOf, Manager, ManagerOptions } from "../api.js";
import { rootCodec } from "../types/root.js";
import { codecOf } from "../types/traits.js";
import { Instances } from "./instances.js";
import { InstanceLease } from "./lease.js";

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

  memory.addOwner(instances.owner);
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
    addChecks(instances.owner, {
      forEachBlock(visit) {
        for (const { state } of instances.all) state.forEachBlock(visit);
      },
    });
  }
  return printAs(instances.name, {
    memory,
    acquire: (DEBUG ? traced(acquire) : acquire) as never,
    scope: (DEBUG ? traced(scope) : scope) as never,
    capacity: () => instances.capacity() as never,
    stats: () => instances.stats(),
    dispose,
    [Symbol.dispose]: dispose,
  });
}

function acquireFrom(instances: Instances): () => InstanceLease {
  return () => new InstanceLease(instances, instances.lend());
}

function scopeOver(instances: Instances) {
  return (body: (value: unknown, argument: unknown) => unknown, argument: unknown): unknown => {
    if (typeof body !== "function") throw wrongType("A scope's body", "a function", body);
    const instance = instances.lend();
    const { serial } = instance;
    try {
      const result = body(instance.open(), argument);
      return checkSynchronous(instances.name, result, "Across an await or a yield, use acquire()", instance.arena);
    } finally {
      instances.endLease(instance, serial);
    }
  };
}
