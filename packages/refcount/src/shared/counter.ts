import {
  allocatorName,
  attachPool,
  checkDestructor,
  checkOptions,
  createSharedPool,
  type Memory,
  type PageOwner,
  type PoolToken,
  printAs,
  type SharedPool,
  type Struct,
  wrongType,
} from "@offheap/pool";
import { HeldReference } from "../containers/hold.js";
import type { AttachOptions, RefCounterToken, SharedRefCounter, SharedRefCounterOptions } from "./api.js";
import { type Common, type Destroy, SharedCounts } from "./counts.js";
import { areWordsOf, createWords, HAS_DESTRUCTOR, PROTOCOL } from "./words.js";

interface Token extends Common {
  readonly protocol: string;
  readonly pool: PoolToken;
}

/** Blocks of a struct with no `ref` fields, on `createMemory({ shared: true })`, that any thread may hold. */
export function createSharedRefCounter<S extends Struct>(
  memory: Memory,
  struct: S,
  options: SharedRefCounterOptions<S>,
): SharedRefCounter<S> {
  checkOptions(options, ["name", "capacity", "destroy"]);
  checkDestructor("destroy", options.destroy);
  if (struct?.refOffsets?.length > 0) {
    throw new TypeError(`${struct.name} has ref or tagged fields, which threads cannot store to atomically. Use ptr`);
  }
  const name = allocatorName("shared counter", options, struct?.name);
  const owner: PageOwner = {
    name,
    sealed: true,
    stats: () => pool.stats(),
    checkDispose: () => counts.checkIdle(),
    runDestructors: () => counts.endAll(),
    dispose,
  };
  const { capacity } = options;
  const pool: SharedPool<Struct> = createSharedPool<Struct>(memory, struct, { capacity, owner });
  const words = createWords(pool, capacity);
  words[HAS_DESTRUCTOR] = options.destroy ? 1 : 0;
  const counts = new SharedCounts({ name, capacity, words }, pool, options.destroy as Destroy);

  function dispose(): void {
    counts.checkIdle();
    try {
      counts.endAll();
    } finally {
      counts.close();
    }
  }
  return counterOver(counts, dispose);
}

/** Opens a shared counter in this thread. `struct` must be declared as the creator's was. */
export function attachRefCounter<S extends Struct>(
  token: RefCounterToken,
  struct: S,
  options: AttachOptions<S> = {},
): SharedRefCounter<S> {
  checkOptions(options, ["destroy"]);
  checkDestructor("destroy", options.destroy);
  const given = token as unknown as Token;
  const damaged = (): Error =>
    wrongType("token", "what a shared counter's share() gave, sent whole by postMessage, from this version", token);
  if (given?.protocol !== PROTOCOL) throw damaged();
  const pool = attachPool<Struct>(given.pool, struct);
  if (!areWordsOf(pool, given.capacity, given.words)) {
    pool.dispose();
    throw damaged();
  }
  if (given.words[HAS_DESTRUCTOR] !== 0 && options.destroy === undefined) {
    pool.dispose();
    throw new TypeError(
      `${given.name} has a destructor, and this thread may drop a last reference. Pass destroy to attachRefCounter.`,
    );
  }
  const counts = new SharedCounts(given, pool, options.destroy as Destroy);

  function dispose(): void {
    counts.checkIdle();
    counts.close();
  }
  pool.memory.addOwner({
    name: given.name,
    sealed: true,
    stats: () => ({ live: 0 }),
    checkDispose: () => counts.checkIdle(),
    dispose,
  });
  return counterOver(counts, dispose);
}

function counterOver<S extends Struct>(counts: SharedCounts, dispose: () => void): SharedRefCounter<S> {
  const { name, capacity, words, pool } = counts;
  const { alloc, tryAlloc } = pool;
  function release(handle: number): void {
    if (handle !== 0) counts.release(handle);
  }
  const count = (handle: number): number => (handle === 0 ? 0 : counts.count(handle));

  return printAs(name, {
    memory: pool.memory,
    view: pool.view,
    alloc: (values: never) => counts.begin(alloc(values)),
    tryAlloc: (values: never) => counts.begin(tryAlloc(values)),
    retain(handle: number) {
      if (handle !== 0) counts.retain(handle);
      return handle;
    },
    release,
    count,
    hold(handle: number) {
      count(handle);
      return new HeldReference(handle, release, count);
    },
    weak: (handle: never) => (count(handle) === 0 ? 0 : pool.weak(handle)),
    upgrade: (weak: number) => counts.upgrade(weak),
    flush: pool.flush,
    share: (): Token => ({ protocol: PROTOCOL, name, capacity, words, pool: pool.share() }),
    stats: pool.stats,
    dispose,
    [Symbol.dispose]: dispose,
  }) as never;
}
