import { noteFree } from "@offheap/pool/debug";
import type { ObjectHeap } from "../heap/heap.js";
import { CARD_BYTES, countBits, firstIn } from "../heap/side-tables.js";

/**
 * The phase that frees white objects, and turns the rest white. It reads only the bitmaps. It goes downwards, so that
 * the lowest page with room is the first to be filled again.
 */
export class Sweeping {
  /** In this cycle so far. */
  freedBytes = 0;
  /** The pages below this one have still to be swept. */
  private page = 0;
  private readonly heap: ObjectHeap;

  constructor(heap: ObjectHeap) {
    this.heap = heap;
  }

  begin(): void {
    this.heap.blocks.beginSweep();
    this.page = this.heap.blocks.endPage;
    this.freedBytes = 0;
  }

  /** Does about `budget` of work. Returns whether the phase is complete. */
  advance(budget: number): boolean {
    const { blocks } = this.heap;
    for (let left = budget; this.page > blocks.firstPage; left--) {
      if (left <= 0) return false;
      const page = --this.page;
      if (blocks.binIds[page] !== 0 && blocks.sweeps[page] !== blocks.sweep) left -= this.sweepPage(page);
    }
    return true;
  }

  /** Returns the work done. */
  private sweepPage(page: number): number {
    const { blocks, greys, log, withMarker, withWeak } = this.heap;
    const { live, marked, cardsInPage } = blocks;
    const address = page * blocks.memory.pageSize;
    const bin = blocks.binOf(address);
    const size = blocks.sizeOf(address);
    const attached = withMarker.countIn(page) + withWeak.countIn(page);
    const hasViews = bin.type.struct !== undefined;
    let freed = 0;
    let kept = 0;
    // The tools are told once the page is sound again, since they may call `verify`.
    const toNote: number[] | undefined = DEBUG ? [] : undefined;

    for (let card = page * cardsInPage; card < (page + 1) * cardsInPage; card++) {
      const black = marked[card];
      const dead = live[card] & ~black;
      if (black !== 0) {
        kept += countBits(black);
        marked[card] = greys.scanned[card] = 0;
      }
      if (dead === 0) continue;
      freed += countBits(dead);
      live[card] = black;
      if (hasViews) log.freedAmong(card * CARD_BYTES, dead);
      if (attached > 0) this.detach(card, dead & (withMarker.inCard(card) | withWeak.inCard(card)));
      if (DEBUG) for (let rest = dead; rest !== 0; rest &= rest - 1) toNote?.push(firstIn(card, rest));
    }

    blocks.sweeps[page] = blocks.sweep;
    this.freedBytes -= blocks.count(-freed, size);
    if (DEBUG) for (const handle of toNote ?? []) noteFree(blocks.memory, handle);
    if (kept === 0) blocks.givePages(page);
    else if (bin.size !== 0 && (kept + 1) * size <= blocks.memory.pageSize) blocks.offerPage(bin, page);
    return cardsInPage + attached - withMarker.countIn(page) - withWeak.countIn(page);
  }

  private detach(card: number, dead: number): void {
    const { heap } = this;
    for (let rest = dead; rest !== 0; rest &= rest - 1) {
      const handle = firstIn(card, rest);
      if (heap.withWeak.set(handle, false)) heap.memory.expire(handle);
      if (heap.withMarker.set(handle, false)) heap.ownMarkers.delete(handle);
    }
  }
}
