import type { FieldStorage, OwnedParts } from "@offheap/pool";
import { noteFree } from "@offheap/pool/debug";
import type { ObjectHeap } from "../heap/heap.js";
import { CARD_BYTES, countBits, firstIn } from "../heap/side-tables.js";

/**
 * The phase that frees white objects, and turns the rest white. But for what they own, it reads only the bitmaps. It goes downwards, so that
 * the lowest page with room is the first to be filled again.
 */
export class Sweeping {
  /** In this cycle so far. */
  freedBytes = 0;
  /** The pages below this one have still to be swept. */
  private page = 0;
  /** In the page that is next: the card whose dead are giving up what they own, or 0, and those that have not begun. */
  private card = 0;
  private owning = 0;
  private readonly heap: ObjectHeap;

  constructor(heap: ObjectHeap) {
    this.heap = heap;
  }

  begin(): void {
    this.heap.blocks.beginSweep();
    this.page = this.heap.blocks.endPage;
    this.freedBytes = this.card = this.owning = 0;
  }

  /** Does about `budget` of work. Returns whether the phase is complete. */
  advance(budget: number): boolean {
    const { blocks } = this.heap;
    for (let left = budget; this.page > blocks.firstPage; left--) {
      if (left <= 0) return false;
      const page = this.page - 1;
      const isDue = blocks.binIds[page] !== 0 && blocks.sweeps[page] !== blocks.sweep;
      const owned = isDue ? blocks.bins[blocks.binIds[page]].type.owned : undefined;
      if (owned !== undefined) {
        left = this.freeOwned(page, owned, blocks.storage as FieldStorage, left);
        if (left <= 0) return false;
      }
      this.page = page;
      if (isDue) left -= this.sweepPage(page);
    }
    return true;
  }

  /** Frees what the dead of a page own. Returns what is left of `budget`, which is above 0 only if it has finished. */
  private freeOwned(page: number, owned: OwnedParts, storage: FieldStorage, budget: number): number {
    const { blocks, log } = this.heap;
    const before = storage.liveBytes;
    let left = storage.catchUp(budget);
    while (left > 0) {
      if (this.owning !== 0) {
        const handle = firstIn(this.card, this.owning);
        this.owning &= this.owning - 1;
        left = owned.freeSome(handle, left - 1);
        if (storage.isBehind) left = storage.catchUp(left);
        continue;
      }
      this.card = this.card === 0 ? page * blocks.cardsInPage : this.card + 1;
      if (this.card === (page + 1) * blocks.cardsInPage) {
        this.card = 0;
        break;
      }
      this.owning = blocks.live[this.card] & ~blocks.marked[this.card];
      // Their views end first, so that none reads a field that is half freed.
      if (this.owning !== 0) log.freedAmong(this.card * CARD_BYTES, this.owning);
    }
    this.freedBytes += before - storage.liveBytes;
    return left;
  }

  /** Returns the work done. */
  private sweepPage(page: number): number {
    const { blocks, greys, log, withMarker, withWeak } = this.heap;
    const { live, marked, cardsInPage } = blocks;
    const address = page * blocks.memory.pageSize;
    const bin = blocks.binOf(address);
    const size = blocks.sizeOf(address);
    const attached = withMarker.countIn(page) + withWeak.countIn(page);
    const hasViews = bin.type.struct !== undefined && bin.type.owned === undefined;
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
