import type { Memory } from "@offheap/pool";
import { type EntryPoint, noteAlloc, traced } from "@offheap/pool/debug";
import type { AllocWatcher } from "../allocation/allocators.js";
import type { OnAlloc } from "../allocation/source.js";
import { Numbers } from "../heap/side-tables.js";

/** Tells the tools of each new object, and remembers the line that allocated it. */
export class Births implements AllocWatcher {
  private readonly siteIds: Numbers | undefined;
  private readonly sites: string[] = [];
  private readonly idsBySite = new Map<string, number>();
  private readonly memory: Memory;

  constructor(memory: Memory, sites: boolean) {
    this.memory = memory;
    this.siteIds = sites ? new Numbers() : undefined;
  }

  readonly onNewObject: OnAlloc = (handle, bytes, type) => noteAlloc(this.memory, handle, bytes, type.name);

  entry<F extends EntryPoint>(alloc: F): F {
    const entry = traced((first: never, second: never) => {
      const handle = alloc(first, second) as number;
      if (handle !== 0) this.siteIds?.set(handle, this.siteId(entry));
      return handle;
    });
    return entry as EntryPoint as F;
  }

  siteOf(): ((handle: number) => string) | undefined {
    const { siteIds, sites } = this;
    return siteIds && ((handle) => sites[siteIds.get(handle)]);
  }

  private siteId(entry: EntryPoint): number {
    const trace = { stack: "" };
    (Error as { captureStackTrace?(trace: object, above: EntryPoint): void }).captureStackTrace?.(trace, entry);
    const frame = trace.stack.split("\n").find((line) => /:\d+:\d+\)?$/.test(line)) ?? "an unknown line";
    const site = `at ${frame.trim().replace(/^at /, "")}`;
    if (!this.idsBySite.has(site)) this.idsBySite.set(site, this.sites.push(site) - 1);
    return this.idsBySite.get(site) as number;
  }
}
