import type { Memory } from "../memory/api.js";
import { PAGE_SHIFT, PAGE_SIZE } from "../pages/layout.js";
import { spaceOf } from "../pages/registry.js";
import type { Space } from "../pages/space.js";
import type { Problem } from "./api.js";
import { GUARD, GUARD_BYTES, lateWriteTo, overflowOf, POISON } from "./patterns.js";
import { type Checker, type Watch, watchIn } from "./watch.js";

interface Guarded {
  readonly allocator: string;
  readonly address: number;
  readonly bytes: number;
  freed: boolean;
}

/**
 * The sanitizer for blocks that an allocator cuts from its pages by itself. It cannot delay their reuse, so a freed
 * block stays poisoned only until its bytes are wanted again.
 */
class OwnBlocks implements Checker {
  /** For each page, the block that each word belongs to, guard included. */
  private readonly pages = new Map<number, (Guarded | undefined)[]>();
  private readonly space: Space;
  private readonly watch: Watch;

  constructor(space: Space, watch: Watch) {
    this.space = space;
    this.watch = watch;
  }

  guard(address: number, bytes: number): void {
    const allocator = this.space.accountAt(address)?.outer.name ?? "The Memory";
    this.space.backing.raw().u8.fill(GUARD, address + bytes, address + bytes + GUARD_BYTES);
    const block = { allocator, address, bytes, freed: false };
    this.assign(block, block);
  }

  freed(start: number, end: number): void {
    for (const block of this.within(start, end)) {
      if (block.freed || block.address < start) continue;
      this.watch.faults.push(...this.problemsOf(block));
      const { u8 } = this.space.backing.raw();
      u8.fill(POISON, block.address, block.address + block.bytes);
      u8.fill(GUARD, block.address + block.bytes, block.address + block.bytes + GUARD_BYTES);
      block.freed = true;
    }
  }

  /** Checks the blocks that have a byte in this range for the last time. */
  reused(start: number, end: number): void {
    for (const block of this.within(start, end)) {
      this.watch.faults.push(...this.problemsOf(block));
      this.assign(block, undefined);
    }
  }

  problems(): Problem[] {
    return [...this.within(0, this.space.maxBytes)].flatMap((block) => this.problemsOf(block));
  }

  stop(): void {
    this.reused(0, this.space.maxBytes);
    this.watch.sanitizers.delete(this);
    byWatch.delete(this.watch);
  }

  private problemsOf({ allocator, address, bytes, freed }: Guarded): Problem[] {
    const late = freed ? lateWriteTo(this.space, allocator, address, bytes) : undefined;
    return [late, overflowOf(this.space, allocator, address, bytes, GUARD_BYTES)].flatMap((found) => found ?? []);
  }

  private assign({ address, bytes }: Guarded, block: Guarded | undefined): void {
    for (let at = address; at < address + bytes + GUARD_BYTES; at += 4) {
      const page = at >>> PAGE_SHIFT;
      if (!this.pages.has(page)) this.pages.set(page, new Array(PAGE_SIZE / 4));
      (this.pages.get(page) as unknown[])[(at % PAGE_SIZE) >>> 2] = block;
    }
  }

  private within(start: number, end: number): Set<Guarded> {
    const found = new Set<Guarded>();
    for (let base = start - (start % PAGE_SIZE); base < end; base += PAGE_SIZE) {
      const words = this.pages.get(base / PAGE_SIZE) ?? [];
      const last = Math.min(Math.ceil((end - base) / 4), words.length);
      for (let word = Math.max(start - base, 0) >>> 2; word < last; word++) {
        if (words[word] !== undefined) found.add(words[word] as Guarded);
      }
    }
    return found;
  }
}

const byWatch = /* @__PURE__ */ new WeakMap<Watch, OwnBlocks>();

function ownBlocksIn(memory: Memory): OwnBlocks | undefined {
  const space = spaceOf(memory);
  const watch = watchIn(space);
  if (watch?.marks === undefined) return undefined;
  if (!byWatch.has(watch)) {
    const blocks = new OwnBlocks(space, watch);
    byWatch.set(watch, blocks);
    watch.sanitizers.add(blocks);
  }
  return byWatch.get(watch);
}

/** The room to leave after a new block for `guardBlock`. It is 0 unless the sanitizer is on. */
export function guardBytes(memory: Memory): number {
  return watchIn(spaceOf(memory))?.marks ? GUARD_BYTES : 0;
}

/** Tells the sanitizer that these bytes of your pages are about to be written for a new block. */
export function noteReuse(memory: Memory, start: number, end: number): void {
  ownBlocksIn(memory)?.reused(start, end);
}

/** Has the sanitizer guard the end of a block that starts on a word and is filled, and poison it at `noteFree`. */
export function guardBlock(memory: Memory, address: number, bytes: number): void {
  ownBlocksIn(memory)?.guard(address, bytes);
}
