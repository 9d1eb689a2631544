import type { Backing } from "../bytes/backing.js";
import type { StorageBlocks } from "./blocks.js";
import type { Part } from "./parts.js";

export type Drop = (target: number, slot: number) => void;

export function isHandle(word: number): boolean {
  return word !== 0 && (word & 1) === 0;
}

/** Visits the handles in the value at `base`. */
export function visitRefs(
  u32: Uint32Array,
  parts: readonly Part[],
  base: number,
  visit: (target: number) => void,
): void {
  for (const part of parts) {
    const address = base + part.offset;
    if (part.count === undefined) {
      if (isHandle(u32[address >>> 2])) visit(u32[address >>> 2]);
    } else if (part.hasRefs) {
      const first = part.first(u32, address);
      for (let index = part.count(u32, address) - 1; index >= 0; index--) {
        visitRefs(u32, part.inner, first + index * part.stride, visit);
      }
    }
  }
}

/** Whether `address` is in a viewed block that the value at `base` owns. */
export function owns(u32: Uint32Array, parts: readonly Part[], base: number, address: number): boolean {
  return parts.some((part) => {
    if (part.count === undefined || !part.hasViews) return false;
    const first = part.first(u32, base + part.offset);
    const count = part.count(u32, base + part.offset);
    if (part.viewed && count > 0 && address >= first && address < first + (part.stride || 1)) return true;
    for (let index = 0; index < count; index++)
      if (owns(u32, part.inner, first + index * part.stride, address)) return true;
    return false;
  });
}

/** Work that has been put off, and must not outlive the blocks that it is about. */
interface Backlog {
  readonly isBehind: boolean;
  forget(block: number, bytes: number): void;
}

/** Gives up what values hold. Each word is zeroed before what it held is let go, so nothing is let go twice. */
export class Emptier {
  private readonly backing: Backing;
  private readonly blocks: StorageBlocks;
  private readonly steps: Backlog;

  constructor(backing: Backing, blocks: StorageBlocks, steps: Backlog) {
    this.backing = backing;
    this.blocks = blocks;
    this.steps = steps;
  }

  /** Without `drop`, it passes over the references. */
  empty(parts: readonly Part[], base: number, drop: Drop | undefined): void {
    for (let at = 0; at < parts.length; at++) {
      const part = parts[at];
      const address = base + part.offset;
      const { u32 } = this.backing.raw();
      if (part.count === undefined) {
        const word = u32[address >>> 2];
        u32[address >>> 2] = 0;
        if (isHandle(word)) drop?.(word, address);
        continue;
      }
      if (part.inner.length > 0 && (drop !== undefined || !part.isRefs)) {
        const first = part.first(u32, address);
        for (let index = part.count(u32, address) - 1; index >= 0; index--) {
          this.empty(part.inner, first + index * part.stride, drop);
        }
      }
      this.finish(part, address);
    }
  }

  /** Frees a part's own block, once its elements are empty. */
  finish({ block: blockAt, size, viewed }: Part, address: number): void {
    const { u8, u32 } = this.backing.raw();
    const block = blockAt === undefined ? 0 : blockAt(u32, address);
    for (let byte = 0; byte < size; byte++) u8[address + byte] = 0;
    if (block === 0) return;
    if (this.steps.isBehind) this.steps.forget(block, this.blocks.bytesOf(block, viewed));
    this.blocks.free(block, viewed);
  }
}
