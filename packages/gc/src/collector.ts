import {
  checkMemory,
  checkOptional,
  checkOptions,
  type Memory,
  printAs,
  type Struct,
  wrongType,
  wrongValue,
} from "@offheap/pool";
import { traceMembers } from "@offheap/pool/debug";
import { Allocation } from "./allocation/allocation.js";
import { allocatingMembers } from "./allocation/allocators.js";
import type { Collector, CollectorOptions } from "./api.js";
import { Births } from "./debug/births.js";
import { registerChecks } from "./debug/checks.js";
import { dump } from "./debug/dump.js";
import { CollectorOwner } from "./owner.js";
import { callbackMembers } from "./phases/callbacks.js";
import { rootMembers } from "./roots/members.js";
import { weakMembers } from "./roots/weak.js";

function checkCollectorOptions(options: CollectorOptions): void {
  checkOptions(options, ["name", "manualRoots", "stress", "sites", "onError"]);
  for (const key of ["manualRoots", "stress", "sites"] as const) checkOptional(key, options[key], "boolean");
  checkOptional("onError", options.onError, "function");
}

function checkDuration(milliseconds: number): number {
  if (typeof milliseconds === "number" && milliseconds >= 0) return milliseconds;
  throw wrongValue("step's milliseconds", "a number from 0 up", milliseconds);
}

/** Objects that are freed once no root reaches them. */
export function createCollector(memory: Memory, options: CollectorOptions = {}): Collector {
  checkMemory(memory);
  checkCollectorOptions(options);
  const owner = new CollectorOwner(memory, options);
  const { heap, roots, cycles } = owner;
  const allocation = new Allocation(heap, roots, cycles, options.manualRoots === true);
  const births = DEBUG ? new Births(memory, options.sites === true) : undefined;
  const dispose = (): void => owner.dispose();

  const collector: Collector = {
    memory,
    ...allocatingMembers(allocation, births),
    ...rootMembers(heap, roots),
    ...callbackMembers(heap, cycles.marking),
    ...weakMembers(heap, roots),
    is: ((value: unknown, struct: Struct) => {
      if (struct?.kind !== "struct") throw wrongType("The type", "a struct", struct);
      return heap.isAlive(value) && heap.blocks.binOf(value).type.struct === struct;
    }) as Collector["is"],
    step(milliseconds) {
      heap.checkIdle("collect");
      return cycles.step(checkDuration(milliseconds));
    },
    collect() {
      heap.checkIdle("collect");
      cycles.collect();
    },
    dump() {
      heap.checkIdle("dump the heap");
      return dump(heap, roots, cycles.marking, births?.siteOf());
    },
    stats: () => owner.stats(),
    dispose,
    [Symbol.dispose]: dispose,
  };

  if (DEBUG) {
    registerChecks(heap, roots, cycles.marking);
    traceMembers(collector, ["step", "collect", "dispose", Symbol.dispose]);
  }
  return printAs(owner.name, collector);
}
