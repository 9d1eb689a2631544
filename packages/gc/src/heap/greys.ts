import { growSideTable, type Memory } from "@offheap/pool";
import { bitOf, CARD_BYTES, CARD_SHIFT, firstIn } from "./side-tables.js";

const AHEAD = 32;

/** Cards are scanned upwards, as the objects in each are, so that the processor sees one stream and reads ahead. */
function lowestCard(span: number, cards: number): number {
  return (span << 5) | (31 - Math.clz32(cards & -cards));
}

/**
 * The grey objects: those that are marked and not yet scanned. They are found by address, not from a stack. A span is
 * 32 cards, and waits in a queue while any of them may have a grey object. By its turn it has gathered many, which
 * are then read together, where a stack would go to main memory for each. Marking allocates nothing.
 */
export class Greys {
  /** For each card, a bit for each object that has been scanned. */
  scanned = new Int32Array(0);
  /** For each span, a bit for each card that may have a grey object. It is 0 unless the span is queued. */
  cards = new Int32Array(0);
  /** The front of the queue. No object is in span 0, so that ends it. */
  first = 0;
  private last = 0;
  private next = new Int32Array(0);
  /** The spans at the front that `fetchAhead` has seen to. */
  private fetched = 0;
  private readonly ahead = new Uint32Array(AHEAD);
  private marked: Int32Array = new Int32Array(0);
  private readonly memory: Memory;

  constructor(memory: Memory) {
    this.memory = memory;
  }

  /** `marked` covers `address` already. */
  cover(address: number, marked: Int32Array): void {
    const { memory } = this;
    this.marked = marked;
    this.scanned = growSideTable(memory, this.scanned, CARD_BYTES, address);
    this.cards = growSideTable(memory, this.cards, 32 * CARD_BYTES, address);
    this.next = growSideTable(memory, this.next, 32 * CARD_BYTES, address);
  }

  /** Takes an object that is being marked. */
  add(handle: number): void {
    const card = handle >>> CARD_SHIFT;
    if (this.cards[card >>> 5] === 0) this.enqueue(card >>> 5);
    this.cards[card >>> 5] |= 1 << card;
  }

  /** A new object counts while its card has a grey one. Scanning it too does no harm. */
  has(handle: number): boolean {
    const card = handle >>> CARD_SHIFT;
    return (this.cards[card >>> 5] & (1 << card)) !== 0 && (this.inCard(card) & bitOf(handle)) !== 0;
  }

  inCard(card: number): number {
    return this.marked[card] & ~this.scanned[card];
  }

  /** A card that has grey objects, or 0 if there is none. */
  nextCard(): number {
    const { cards } = this;
    for (let span = this.first; span !== 0; span = this.first) {
      const card = lowestCard(span, cards[span]);
      if (this.inCard(card) !== 0) return card;
      cards[span] ^= 1 << card;
      if (cards[span] !== 0) continue;
      this.first = this.next[span];
      if (--this.fetched <= 0) this.fetchAhead();
    }
    return 0;
  }

  /** Reads an object of each of the next few spans, so that those reads from main memory overlap. */
  private fetchAhead(): void {
    const { ahead, cards, next } = this;
    const { u32 } = this.memory.raw();
    let count = 0;
    for (let span = this.first; span !== 0 && count < AHEAD; span = next[span]) {
      const card = lowestCard(span, cards[span]);
      ahead[count++] = firstIn(card, this.inCard(card) || 1);
    }
    // Stored so that the optimiser keeps the reads.
    for (let index = 0; index < count; index++) ahead[index] = u32[ahead[index] >>> 2];
    this.fetched = count;
  }

  enqueue(span: number): void {
    this.next[span] = 0;
    if (this.first === 0) this.first = span;
    else this.next[this.last] = span;
    this.last = span;
  }

  /** Empties the queue. `scanned` is cleared with the marks. */
  clear(): void {
    for (; this.first !== 0; this.first = this.next[this.first]) this.cards[this.first] = 0;
  }
}
