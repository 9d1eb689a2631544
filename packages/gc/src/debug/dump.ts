import { showAddress } from "@offheap/pool";
import { isImmediate, type ObjectHeap } from "../heap/heap.js";
import { Flags, Numbers } from "../heap/side-tables.js";
import { WordStack } from "../heap/word-stack.js";
import type { Marking } from "../phases/mark.js";
import type { Roots } from "../roots/roots.js";

/** The objects that one list names. The rest are counted. */
const MAX_LINES = 1000;

/** The roots and the garbage. It traces for itself, so the cycle under way is not disturbed. */
export function dump(heap: ObjectHeap, roots: Roots, marking: Marking, siteOf?: (handle: number) => string): string {
  const { blocks } = heap;
  const reached = new Flags(heap.memory);
  const toScan = new WordStack();
  const reach = (word: number): void => {
    if (blocks.isLive(word) && reached.set(word, true)) toScan.push(word);
  };

  const tally = (counts: Numbers) => (handle: number) => {
    if (isImmediate(handle)) return;
    heap.checkAlive(handle);
    counts.set(handle, counts.get(handle) + 1);
    reach(handle);
  };
  const [scoped, inCells, reported] = [new Numbers(), new Numbers(), new Numbers()];
  for (const handle of roots.scoped) tally(scoped)(handle);
  for (const { value } of roots.cells) tally(inCells)(value);
  marking.runRootFunctions(tally(reported));
  blocks.forEachObject((handle) => roots.retained.has(handle) && reach(handle));

  const rootList = new List("Roots");
  const label = (handle: number): string => `${blocks.binOf(handle).type.name} at ${showAddress(handle)}`;
  const site = (handle: number): string => (siteOf ? `, allocated ${siteOf(handle)}` : "");
  for (const handle of toScan) {
    rootList.add(() => {
      const counts = {
        retain: roots.count(handle),
        scope: scoped.get(handle),
        root: inCells.get(handle),
        addRoots: reported.get(handle),
      };
      const held = Object.entries(counts).flatMap(([kind, count]) => (count > 0 ? `${kind} × ${count}` : []));
      return `${label(handle)}: ${held.join(", ")}${site(handle)}`;
    });
  }

  while (toScan.length > 0) {
    const handle = toScan.pop();
    blocks.forEachSlot(handle, reach);
    marking.runMarkers(handle, reach);
  }
  const garbage = new List("Garbage");
  blocks.forEachObject((handle) => {
    if (!reached.has(handle)) garbage.add(() => `${label(handle)}: ${blocks.sizeOf(handle)} bytes${site(handle)}`);
  });
  return `${rootList}${garbage}`;
}

class List {
  private readonly title: string;
  private readonly lines: string[] = [];
  private count = 0;

  constructor(title: string) {
    this.title = title;
  }

  add(line: () => string): void {
    if (this.count++ < MAX_LINES) this.lines.push(`  ${line()}\n`);
  }

  toString(): string {
    const { count, lines, title } = this;
    if (count === 0) return "";
    return `${title} (${count}):\n${lines.join("")}${count > MAX_LINES ? `  and ${count - MAX_LINES} more\n` : ""}`;
  }
}
