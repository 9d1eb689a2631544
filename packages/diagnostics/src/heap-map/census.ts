import type { Memory } from "@offheap/pool";
import { type OwnerSurvey, survey } from "@offheap/pool/debug";

/** One allocator, with those that it is built on. `null` stands for what it does not tell. */
export interface AllocatorUsage {
  allocator: string;
  /** Blocks. */
  live: number;
  /** In the pages that it holds. */
  reservedBytes: number;
  /** In its live blocks. */
  usedBytes: number | null;
  /** In pages that hold no block. */
  emptyBytes: number | null;
  /** In pages of whose contents it tells nothing. The other figures leave them out. */
  unknownBytes: number;
  /** From 0 to 1: the share of its pages' bytes that is used. */
  fill: number | null;
  /** From 0 to 1: the share of its occupied pages that would be empty if its blocks lay side by side. */
  fragmentation: number | null;
}

export const NOBODY = -1;
export const UNKNOWN = -1;

export interface Census {
  readonly pageSize: number;
  readonly rows: AllocatorUsage[];
  /** For each page, its owner's index in `rows`, or NOBODY. */
  readonly ownerIndexes: Int32Array;
  /** For each page, the bytes in use, or UNKNOWN. */
  readonly used: Int32Array;
}

export function takeCensus(memory: Memory): Census {
  const owners = survey(memory);
  const { pageSize } = memory;
  const pages = memory.maxBytes / pageSize;
  const census: Census = {
    pageSize,
    rows: [],
    ownerIndexes: new Int32Array(pages).fill(NOBODY),
    used: new Int32Array(pages),
  };
  for (const [index, owner] of owners.entries()) {
    countPages(census, owner, index);
    census.rows.push(summarise(census, owner));
  }
  return census;
}

function countPages({ pageSize, ownerIndexes, used }: Census, owner: OwnerSurvey, index: number): void {
  for (const { address, bytes, surveyed } of owner.runs) {
    ownerIndexes.fill(index, address / pageSize, (address + bytes) / pageSize);
    if (!surveyed) used.fill(UNKNOWN, address / pageSize, (address + bytes) / pageSize);
  }
  owner.forEachBlock((address, bytes) => {
    const end = address + bytes;
    // A smashed or mistaken owner may report anything, so only its own pages count, and none past full.
    for (let page = Math.floor(address / pageSize); page * pageSize < end && ownerIndexes[page] === index; page++) {
      const part = Math.min(end, (page + 1) * pageSize) - Math.max(address, page * pageSize);
      if (part > 0 && used[page] !== UNKNOWN) used[page] = Math.min(pageSize, used[page] + part);
    }
  });
}

function summarise({ pageSize, used }: Census, { owner, runs }: OwnerSurvey): AllocatorUsage {
  let pages = 0;
  let unknown = 0;
  let empty = 0;
  let counted = 0;
  for (const { address, bytes } of runs) {
    for (const inUse of used.subarray(address / pageSize, (address + bytes) / pageSize)) {
      pages++;
      if (inUse === UNKNOWN) unknown++;
      else if (inUse === 0) empty++;
      else counted += inUse;
    }
  }

  const stats: { live: number; liveBytes?: unknown; usedBytes?: unknown } = owner.stats();
  const claimed = stats.liveBytes ?? stats.usedBytes;
  // An owner's own total stands in for the pages that cannot be counted, but does not say where the bytes lie.
  const trusted = unknown > 0 && typeof claimed === "number" && claimed >= 0;
  const blind = unknown > 0 && unknown === pages;
  const usedBytes = trusted ? claimed : blind ? null : counted;
  const unknownBytes = trusted ? 0 : unknown * pageSize;
  const occupied = pages - unknown - empty;
  return {
    allocator: owner.name,
    live: stats.live,
    reservedBytes: pages * pageSize,
    usedBytes,
    emptyBytes: blind ? null : empty * pageSize,
    unknownBytes,
    fill: usedBytes === null ? null : share(usedBytes, pages * pageSize - unknownBytes),
    fragmentation: blind ? null : share(occupied - Math.ceil(counted / pageSize), occupied),
  };
}

/** To three places, which is what a table has room for. */
function share(part: number, whole: number): number {
  return whole === 0 ? 0 : Math.round(Math.min(1, part / whole) * 1000) / 1000;
}
