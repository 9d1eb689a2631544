import type { Leak } from "./api.js";
import type { Stack } from "./frames.js";

/** A call stack that allocates blocks of one name, or that frees blocks. */
export interface Site {
  /** Never 0. */
  readonly id: number;
  readonly stack: Stack;
  readonly name: string;
  /** The records that hold its id. */
  references: number;
  /** Of its live blocks. */
  count: number;
  bytes: number;
}

/** Numbers the sites for the records. A site goes with its last record, since a program may coin names for ever. */
export class Sites {
  private readonly byId: (Site | undefined)[] = [undefined];
  private readonly byStack = new Map<Stack, Map<string, Site>>();
  private readonly freeIds: number[] = [];

  at(id: number): Site {
    return this.byId[id] as Site;
  }

  hold(stack: Stack, name: string): Site {
    let named = this.byStack.get(stack);
    if (named === undefined) {
      named = new Map();
      this.byStack.set(stack, named);
    }
    let site = named.get(name);
    if (site === undefined) {
      site = { id: this.freeIds.pop() ?? this.byId.length, stack, name, references: 0, count: 0, bytes: 0 };
      named.set(name, site);
      this.byId[site.id] = site;
    }
    site.references++;
    return site;
  }

  release(id: number): void {
    const site = this.byId[id];
    if (site === undefined || --site.references > 0) return;
    this.byStack.get(site.stack)?.delete(site.name);
    this.byId[id] = undefined;
    this.freeIds.push(id);
  }

  /** Those with live blocks. */
  live(): Site[] {
    return this.byId.filter((site): site is Site => site !== undefined && site.count > 0);
  }

  leaks(): Leak[] {
    const byLine = new Map<string, Leak>();
    for (const { stack, name, count, bytes } of this.live()) {
      const { file, line } = stack[0];
      const key = JSON.stringify([file, line, name]);
      const leak = byLine.get(key) ?? { file, line, name, count: 0, bytes: 0 };
      leak.count += count;
      leak.bytes += bytes;
      byLine.set(key, leak);
    }
    return [...byLine.values()].sort((a, b) => b.bytes - a.bytes || b.count - a.count || a.line - b.line);
  }
}
