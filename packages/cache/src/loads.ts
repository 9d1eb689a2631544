import type { CacheKey } from "./api.js";
import type { Loaded, Store } from "./store/store.js";

interface Load extends Loaded {
  readonly result: Promise<unknown>;
}

type Id = Exclude<CacheKey, Uint8Array>;

/** Stores what a load has given. */
export type Keep = (key: CacheKey, value: unknown, load: Loaded) => void;

/** The loads of this thread that a caller may still join. They take no room in the cache. */
export class Loads {
  private readonly byKey = new Map<Id, Load>();
  private readonly byBytes = new Map<Id, Load>();

  /** The result of the key's load, which is started unless one is running that nothing has overtaken. */
  join(store: Store, key: CacheKey, load: (key: CacheKey) => unknown, keep: Keep): Promise<unknown> {
    const { watches } = store;
    const loads = this.mapFor(key);
    const id = idOf(key);
    const running = loads.get(id);
    if (running !== undefined && !store.isOvertaken(running)) return running.result;

    const watching = store.beginWatch(key);
    // The caller may change its array while the load runs.
    const ownKey = typeof key === "object" ? Uint8Array.from(key) : key;
    let settle: (result: Promise<unknown>) => void = () => {};
    const started: Load = { watching, result: new Promise((resolve) => (settle = resolve)) };
    const run = async (): Promise<unknown> => {
      try {
        const value = await load(key);
        if (value !== undefined && loads.get(id) === started) keep(ownKey, value, started);
        return value;
      } finally {
        if (loads.get(id) === started) loads.delete(id);
        if (watching) watches?.end(watching);
      }
    };
    // The loader may call the cache at once, so the load is listed first.
    loads.set(id, started);
    settle(run());
    return started.result;
  }

  overtake(key: CacheKey): void {
    const loads = this.mapFor(key);
    if (loads.size > 0) loads.delete(idOf(key));
  }

  overtakeAll(): void {
    this.byKey.clear();
    this.byBytes.clear();
  }

  private mapFor(key: CacheKey): Map<Id, Load> {
    return typeof key === "object" ? this.byBytes : this.byKey;
  }
}

function idOf(key: CacheKey): Id {
  return typeof key === "object" ? key.join() : key;
}

/** Settles as `result` does, or rejects as soon as the signal is aborted. */
export function untilAborted<T>(result: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason);
    signal.addEventListener("abort", abort, { once: true });
    result.then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
    if (signal.aborted) abort();
  });
}
