import { MARKING } from "../heap/colours.js";
import { isImmediate, type ObjectHeap } from "../heap/heap.js";
import { CARD_SHIFT, firstIn } from "../heap/side-tables.js";
import { WordStack } from "../heap/word-stack.js";
import type { Cell } from "../roots/cell.js";
import type { Roots } from "../roots/roots.js";

/** The `ref` words of a large object that are scanned in one go. */
const SLICE = 128;

/** The marking phase. Work is counted in words read: one for an object or a root, and one for each `ref` word. */
export class Marking {
  /** Pairs of a large object and the number of its words that are still to scan. These objects are grey too. */
  readonly sliced = new WordStack();
  /** What `gc.mark` does, while that is allowed. */
  private report: ((handle: number) => void) | undefined = undefined;
  /** The marked objects that have a marker. */
  private readonly toRerun = new WordStack();
  private budget = 0;
  /** The pages below this one have still to be searched for retained objects. */
  private retainedPage = 0;
  private cells: Iterator<Cell> | undefined = undefined;
  private cellsLeft = 0;
  private readonly heap: ObjectHeap;
  private readonly roots: Roots;
  private readonly admit = (handle: number): void => this.heap.admit(handle);
  private readonly shade = (word: number): void => this.heap.shade(word);

  constructor(heap: ObjectHeap, roots: Roots) {
    this.heap = heap;
    this.roots = roots;
  }

  begin(): void {
    const { roots } = this;
    roots.unscanned = roots.scoped.length;
    this.retainedPage = roots.retained.size > 0 ? this.heap.blocks.endPage : 0;
    this.cells = roots.cells.values();
    this.cellsLeft = roots.cells.size;
  }

  /** Forgets the work in hand, whether it is finished or abandoned. */
  end(): void {
    this.cells = undefined;
    this.heap.blocks.storage?.abandon();
    for (const stack of [this.sliced, this.toRerun]) {
      stack.length = 0;
      stack.trim();
    }
  }

  /** Does about `budget` of work. Returns whether marking is complete. It throws what a marker throws. */
  advance(budget: number): boolean {
    this.scan(budget);
    if (this.budget <= 0) return false;

    // The last step. If the markers bring much to light, it gives way after as much work again as they took, and
    // is tried later. That ends, since no object ever turns white.
    this.budget = 0;
    this.runRootFunctions(this.admit);
    for (let index = this.toRerun.length - 1; index >= 0; index--) this.runMarkers(this.toRerun.at(index), this.admit);
    this.budget = budget - this.budget;
    this.drain();
    return this.heap.greys.nextCard() === 0 && this.sliced.length === 0 && !this.heap.blocks.storage?.isBehind;
  }

  /** As `advance`, but it never takes the last step, so no object dies of it. */
  scan(budget: number): void {
    this.budget = budget;
    while (this.budget > 0 && this.scanSomeRoots());
    this.drain();
  }

  /** Notes that an object has a marker. If it is marked already, the marker gets its turn in the last step. */
  addMarker(handle: number): void {
    const { heap } = this;
    if (heap.withMarker.set(handle, true) && heap.phase === MARKING && heap.blocks.isMarked(handle)) {
      this.toRerun.push(handle);
    }
  }

  mark(value: number): void {
    if (this.report === undefined) {
      this.heap.checkOpen();
      throw this.heap.misuse("mark() works only inside a marker or a root function. Use retain() or protect()");
    }
    this.budget--;
    if (!isImmediate(value)) this.report(value);
  }

  runRootFunctions(report: (handle: number) => void): void {
    for (const { markRoots } of this.roots.functions) this.call(markRoots, undefined, report);
  }

  runMarkers(handle: number, report: (handle: number) => void): void {
    const { heap } = this;
    if (!heap.withMarker.has(handle)) return;
    const own = heap.ownMarkers.get(handle);
    const { mark } = heap.blocks.binOf(handle).type;
    if (own) this.call(own, handle, report);
    if (mark) this.call(mark, handle, report);
  }

  private call<T>(marker: (handle: T) => void, handle: T, report: (handle: number) => void): void {
    this.budget--;
    this.report = report;
    this.heap.calling = "a marker";
    try {
      marker(handle);
    } finally {
      this.report = undefined;
      this.heap.calling = undefined;
    }
  }

  /** Shades a few of the roots that the cycle began with. Returns false when none is left. */
  private scanSomeRoots(): boolean {
    const { heap, roots } = this;
    if (roots.unscanned > 0) {
      const end = Math.max(roots.unscanned - Math.min(this.budget, SLICE), 0);
      this.budget -= roots.unscanned - end;
      while (roots.unscanned > end) heap.shade(roots.scoped.at(--roots.unscanned));
    } else if (this.cellsLeft > 0) {
      this.budget--;
      this.cellsLeft--;
      heap.shade(this.cells?.next().value?.value ?? 0);
    } else if (this.retainedPage > heap.blocks.firstPage) {
      this.scanRetained(--this.retainedPage);
    } else {
      return false;
    }
    return true;
  }

  private scanRetained(page: number): void {
    const { retained } = this.roots;
    const { cardsInPage } = this.heap.blocks;
    this.budget -= 1 + retained.countIn(page);
    if (retained.countIn(page) === 0) return;
    for (let card = page * cardsInPage; card < (page + 1) * cardsInPage; card++) {
      for (let rest = retained.inCard(card); rest !== 0; rest &= rest - 1) this.heap.shade(firstIn(card, rest));
    }
  }

  /** Roots and large objects come first: the more that is grey at once, the more each span gathers. */
  private drain(): void {
    const { storage } = this.heap.blocks;
    while (this.budget > 0) {
      if (storage?.isBehind) {
        this.budget = storage.catchUp(this.budget);
        continue;
      }
      if (this.sliced.length > 0) {
        this.scanSlice();
        continue;
      }
      const card = this.heap.greys.nextCard();
      if (card === 0) return;
      this.scanCard(card);
    }
  }

  private scanCard(card: number): void {
    const { heap } = this;
    const { greys, blocks, withMarker } = heap;
    const waiting = greys.inCard(card);
    const refs = blocks.binOf(card << CARD_SHIFT).fewRefs;
    if (refs === null || (withMarker.size > 0 && (withMarker.inCard(card) & waiting) !== 0)) {
      greys.scanned[card] |= waiting & -waiting;
      this.scanAny(firstIn(card, waiting));
      return;
    }

    const { marked, live } = blocks;
    const { u32 } = heap.memory.raw();
    const slots = refs.length | 0;
    const hasMarkers = withMarker.size > 0;
    let { budget } = this;
    let scanned = greys.scanned[card];
    let rest = waiting;
    while (rest !== 0 && budget > 0) {
      const bit = rest & -rest;
      const start = firstIn(card, bit) >>> 2;
      rest ^= bit;
      scanned |= bit;
      budget -= 1 + slots;
      for (let slot = 0; slot < slots; slot++) {
        const word = u32[start + refs[slot]];
        if (word === 0 || (word & 7) !== 0) continue;
        const target = word >>> CARD_SHIFT;
        const targetBit = 1 << (word >>> 3);
        const black = marked[target];
        if ((black & targetBit) !== 0 || (live[target] & targetBit) === 0) continue;
        // A neighbour is scanned in this same pass, and its card is queued already.
        if (target !== card) greys.add(word);
        else if (!hasMarkers) rest |= targetBit;
        marked[target] = black | targetBit;
      }
    }
    greys.scanned[card] = scanned;
    this.budget = budget;
  }

  private scanAny(handle: number): void {
    this.budget--;
    if (this.heap.withMarker.has(handle)) {
      this.toRerun.push(handle);
      this.runMarkers(handle, this.admit);
    }
    this.scanSlots(handle, 2 ** 32);
    const { blocks } = this.heap;
    const { owned } = blocks.binOf(handle).type;
    if (owned !== undefined && blocks.isLive(handle)) this.budget = owned.traceSome(handle, this.shade, this.budget);
  }

  private scanSlice(): void {
    const left = this.sliced.pop();
    this.budget--;
    this.scanSlots(this.sliced.pop(), left);
  }

  /** Scans the last few of an object's first `left` words, and queues the rest. */
  private scanSlots(handle: number, left: number): void {
    const { heap } = this;
    const { blocks } = heap;
    // An object whose allocation failed may still be queued.
    if (!blocks.isLive(handle)) return;
    const { type } = blocks.binOf(handle);
    const { u32 } = heap.memory.raw();
    const end = Math.min(left, type.refs.count(u32, handle, blocks.sizeOf(handle)));
    const start = Math.max(end - SLICE, 0);
    for (let index = start; index < end; index++) heap.shade(type.refs.target(u32, handle, index));
    this.budget -= end - start;
    if (start === 0) return;
    this.sliced.push(handle);
    this.sliced.push(start);
  }
}
