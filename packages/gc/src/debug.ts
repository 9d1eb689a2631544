import { showAddress } from "@offheap/pool";
import { addChecks, type EntryPoint, noteAlloc, traced } from "@offheap/pool/debug";
import type { Alloc, Shape } from "./allocate.js";
import { IDLE, MARKING } from "./colours.js";
import { isImmediate, type ObjectHeap } from "./heap.js";
import type { Marking } from "./mark.js";
import type { Roots } from "./roots.js";
import { Numbers } from "./side-tables.js";

/** What the debug build remembers of each allocation. */
export class Births {
  /** How often each address has been dealt, which is what a view compares to see that it is stale. */
  private readonly lives = new Numbers();
  private readonly siteIds: Numbers | undefined;
  private readonly sites: string[] = [];
  private readonly idsBySite = new Map<string, number>();
  private readonly heap: ObjectHeap;

  constructor(heap: ObjectHeap, sites: boolean) {
    this.heap = heap;
    this.siteIds = sites ? new Numbers() : undefined;
  }

  /** Has `alloc` tell the tools of each object, with its caller's line. */
  noting<F extends Alloc>(alloc: F, { type, fixedSize, sizeWith }: Shape): F {
    const entry = traced((first?: unknown, second?: number) => {
      const handle = alloc(first, second);
      if (handle === 0) return 0;
      this.lives.set(handle, this.lives.get(handle) + 1);
      this.siteIds?.set(handle, this.siteId(entry));
      noteAlloc(this.heap.memory, handle, fixedSize ?? sizeWith(type.struct ? second : (first as number)), type.name);
      return handle;
    });
    return entry as F;
  }

  readonly checkLive = (handle: number): number => {
    this.heap.checkReadable(handle);
    return this.lives.get(handle);
  };

  siteOf(): ((handle: number) => string) | undefined {
    const { siteIds, sites } = this;
    return siteIds && ((handle) => sites[siteIds.get(handle)]);
  }

  private siteId(entry: EntryPoint): number {
    const holder = { stack: "" };
    (Error as { captureStackTrace?(holder: object, above: EntryPoint): void }).captureStackTrace?.(holder, entry);
    const frame = holder.stack.split("\n").find((line) => /:\d+:\d+\)?$/.test(line)) ?? "an unknown line";
    const site = `at ${frame.trim().replace(/^at /, "")}`;
    if (!this.idsBySite.has(site)) this.idsBySite.set(site, this.sites.push(site) - 1);
    return this.idsBySite.get(site) as number;
  }
}

/** Lets `verify` check the colour invariant and the counts, and shows the objects to `inspect` and the heap map. */
export function enrol(heap: ObjectHeap, roots: Roots, marking: Marking): void {
  const { blocks } = heap;
  addChecks(blocks.owner, {
    forEachBlock: (visit) => blocks.forEachObject((handle) => visit(handle, blocks.sizeOf(handle))),
    verify(report) {
      const sliced = heap.flags();
      for (let index = 0; index < marking.sliced.length; index += 2) sliced.set(marking.sliced.at(index), true);
      let live = 0;
      let liveBytes = 0;

      blocks.forEachObject((handle) => {
        live++;
        liveBytes += blocks.sizeOf(handle);
        const marked = blocks.isMarked(handle);
        if (marked && heap.phase === IDLE) report(handle, "is marked, with no cycle under way");
        if (heap.isDoomed(handle)) {
          if (roots.retained.has(handle)) report(handle, "is retained, but was found unreachable");
          return;
        }
        // An object's marker runs in the middle of its scan.
        const black =
          marked && heap.phase === MARKING && !heap.greys.has(handle) && !sliced.has(handle) && !heap.calling;
        blocks.forEachSlot(handle, (child) => {
          if (isImmediate(child | 0)) return;
          if (!heap.isAlive(child)) report(handle, `refers to ${showAddress(child)}, which is not a live object`);
          else if (black && !blocks.isMarked(child)) {
            const cause = "Look for a store that went past its view, and so past the barrier";
            report(
              handle,
              `breaks the colour invariant: it is black, and refers to white ${showAddress(child)}. ${cause}`,
            );
          }
        });
      });

      const usage = blocks.usage();
      if (usage.live !== live || usage.liveBytes !== liveBytes) {
        report(0, `counts ${usage.live} objects in ${usage.liveBytes} bytes, but has ${live} in ${liveBytes}`);
      }
      for (const handle of roots.scoped) {
        if (handle !== 0 && !blocks.isLive(handle)) report(handle, "is in an open scope, but has been freed");
      }
    },
  });
}
