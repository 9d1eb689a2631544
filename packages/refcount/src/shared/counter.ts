import {
  allocatorName,
  attachPool,
  checkOptional,
  checkOptions,
  createSharedPool,
  type Memory,
  type PageOwner,
  type PoolToken,
  type SharedPool,
  type Struct,
  wrongType,
} from "@offheap/pool";
import { hold } from "../hold.js";
import type { AttachOptions, RefCounterToken, SharedRefCounter, SharedRefCounterOptions } from "./api.js";
import { SharedCounts } from "./counts.js";

interface Token {
  readonly name: string;
  readonly pool: PoolToken;
  readonly counts: SharedArrayBuffer;
}

type Destroy = AttachOptions<Struct>["destroy"];

function countsOver(name: string, pool: SharedPool<Struct>, buffer: SharedArrayBuffer, destroy: Destroy): SharedCounts {
  return new SharedCounts(
    name,
    pool,
    buffer,
    destroy && ((handle) => destroy(pool.view(handle as never) as never, handle as never)),
  );
}

/** Blocks of a struct with no `ref` fields, on `createMemory({ shared: true })`, that any thread may hold. */
export function createSharedRefCounter<S extends Struct>(
  memory: Memory,
  struct: S,
  options: SharedRefCounterOptions<S>,
): SharedRefCounter<S> {
  checkOptions(options, ["name", "capacity", "destroy"]);
  checkOptional("destroy", options.destroy, "function");
  if (struct?.refOffsets?.length > 0) {
    throw new TypeError(`${struct.name} has ref or tagged fields, which threads cannot store to atomically. Use ptr`);
  }
  const name = allocatorName("shared counter", options, struct?.name);
  const owner: PageOwner = { name, stats: () => pool.stats(), runDestructors: () => counts.endAll(), dispose };
  const { capacity } = options;
  const pool: SharedPool<Struct> = createSharedPool<Struct>(memory, struct, { capacity, owner });
  const Shared = memory.raw().buffer.constructor as SharedArrayBufferConstructor;
  const counts = countsOver(name, pool, new Shared(4 * (capacity + 1)), options.destroy as Destroy);

  function dispose(): void {
    try {
      counts.endAll();
    } finally {
      pool.dispose();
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
  checkOptional("destroy", options.destroy, "function");
  const given = token as unknown as Token | undefined;
  if (!given?.counts?.byteLength)
    throw wrongType("token", "what a shared counter's share() gave, sent by postMessage", token);
  const pool = attachPool<Struct>(given.pool, struct);
  const counts = countsOver(given.name, pool, given.counts, options.destroy as Destroy);

  function dispose(): void {
    counts.detached = true;
    pool.dispose();
  }
  pool.memory.addOwner({ name: given.name, stats: () => ({ live: 0 }), dispose });
  return counterOver(counts, dispose);
}

function counterOver<S extends Struct>(counts: SharedCounts, dispose: () => void): SharedRefCounter<S> {
  const { name, pool, words } = counts;
  const { alloc, tryAlloc } = pool;
  function release(handle: number): void {
    if (handle !== 0) counts.release(handle);
  }
  const count = (handle: number): number => (handle === 0 ? 0 : counts.count(handle));

  return {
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
      return hold(handle, release);
    },
    weak: (handle: never) => (count(handle) === 0 ? 0 : pool.weak(handle)),
    upgrade: (weak: number) => counts.upgrade(weak),
    flush: pool.flush,
    share: (): Token => ({ name, pool: pool.share(), counts: words.buffer as SharedArrayBuffer }),
    stats: pool.stats,
    dispose,
    [Symbol.dispose]: dispose,
  } as never;
}
