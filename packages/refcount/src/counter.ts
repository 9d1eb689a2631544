import {
  allocatorName,
  checkMemory,
  checkOptions,
  checkStackRoom,
  type Memory,
  NULL,
  type Null,
  type PageOwner,
  printAs,
  type Weak,
} from "@offheap/pool";
import { addChecks, traceMembers } from "@offheap/pool/debug";
import { allocRaw, realloc, sizeOf, tryAllocRaw } from "./allocation/raw.js";
import { structAllocator } from "./allocation/structs.js";
import type { Rc, RefCounter, RefCounterStats } from "./api.js";
import { Blocks } from "./blocks/blocks.js";
import type { Counting } from "./containers/container.js";
import { containersFor } from "./containers/owning.js";
import { Counts } from "./counting/counts.js";
import { LOAN, quickCounts } from "./counting/quick.js";
import { checkCounts } from "./debug/checks.js";
import { collectCycles } from "./destruction/cycles.js";
import { Destroyer } from "./destruction/destroyer.js";

/** The counter as its Memory sees it. */
class CounterOwner implements PageOwner {
  readonly name: string;
  readonly sealed = true;
  readonly destroyer: Destroyer;
  private readonly blocks: Blocks;

  constructor(memory: Memory, name: string) {
    this.name = name;
    this.blocks = new Blocks(memory, this);
    this.destroyer = new Destroyer(new Counts(this.blocks));
  }

  stats(): RefCounterStats {
    return { live: this.blocks.live, reservedBytes: this.blocks.reservedBytes() };
  }

  releaseSpare(): void {
    this.blocks.trim();
  }

  checkDispose(): void {
    this.destroyer.checkIdle("dispose");
  }

  runDestructors(): void {
    this.destroyer.runAllDestructors();
  }

  dispose(): void {
    if (this.blocks.disposed) return;
    this.checkDispose();
    checkStackRoom();
    try {
      this.runDestructors();
    } finally {
      this.blocks.dispose();
    }
  }
}

/** Blocks that are freed with their last reference. */
export function createRefCounter(memory: Memory, options: { name?: string } = {}): RefCounter {
  checkMemory(memory);
  checkOptions(options, ["name"]);
  const owner = new CounterOwner(memory, allocatorName("counter", options));
  const { destroyer } = owner;
  const { blocks, counts } = destroyer;
  const quick = quickCounts(memory.raw().i32, blocks.handles, blocks.cards, {
    retain: (handle, mode) => (mode === LOAN ? counts.lend(handle) : counts.retain(handle)),
    release: (handle) => destroyer.release(handle),
  });
  const dispose = (): void => owner.dispose();
  const count = (handle: number): number => (handle === 0 ? 0 : Math.max(memory.raw().i32[blocks.countAt(handle)], 0));

  const counter: RefCounter = {
    memory,
    of: (struct, structOptions) => structAllocator(destroyer, quick, struct, structOptions) as never,
    alloc: (bytes) => allocRaw(destroyer, bytes) as Rc<"bytes">,
    tryAlloc: (bytes) => tryAllocRaw(destroyer, bytes) as Rc<"bytes">,
    realloc: (handle, bytes) => realloc(destroyer, handle, bytes) as Rc<"bytes">,
    sizeOf: (handle) => sizeOf(blocks, handle),
    retain: quick.retain as RefCounter["retain"],
    release: quick.release,
    count,
    ...containersFor<Rc, Null, Null>(quick as Counting, NULL, count as (handle: unknown) => void),
    weak: (handle) => counts.weak(handle) as Weak<never>,
    upgrade(reference) {
      const handle = memory.upgrade(reference);
      counts.retain(handle);
      return handle as Rc<never>;
    },
    collectCycles: () => collectCycles(destroyer),
    stats: () => owner.stats(),
    dispose,
    [Symbol.dispose]: dispose,
  };

  if (DEBUG) {
    addChecks(owner, { verify: (report) => checkCounts(destroyer, report) });
    traceMembers(counter, ["alloc", "tryAlloc", "realloc", "release", "collectCycles", "dispose", Symbol.dispose]);
  }
  return printAs(owner.name, counter);
}
