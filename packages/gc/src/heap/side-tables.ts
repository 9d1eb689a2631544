import { growSideTable, type Memory } from "@offheap/pool";

// Tables that say something of each object without a header in it, and with nothing per object on the JS heap.
// Objects are aligned to 8 bytes. A card is 256 bytes of address space, so a 32-bit word has a bit for each object
// that can start in it. A table starts empty, and grows to cover the addresses that it is used for.

export const CARD_SHIFT = 8;
export const CARD_BYTES = 256;

/** The object's bit in its card's word. */
export function bitOf(handle: number): number {
  return 1 << (handle >>> 3);
}

/** Whether `value`, which may be anything, is an object that `cards` has the bit of. */
export function has(cards: Int32Array, value: unknown): boolean {
  return (
    typeof value === "number" &&
    (value & -8) >>> 0 === value &&
    (cards[value >>> CARD_SHIFT] & (1 << (value >>> 3))) !== 0
  );
}

/** The first object of those that `word` has a bit for. */
export function firstIn(card: number, word: number): number {
  return ((card << CARD_SHIFT) | ((31 - Math.clz32(word & -word)) << 3)) >>> 0;
}

export function countBits(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/** A set of objects. */
export class Flags {
  private cards = new Int32Array(0);
  private inPage = new Uint16Array(0);
  size = 0;
  private readonly memory: Memory;

  constructor(memory: Memory) {
    this.memory = memory;
  }

  /** A bit for each member that starts in the card. */
  inCard(card: number): number {
    return card < this.cards.length ? this.cards[card] : 0;
  }

  /** How many members a page has, so that a walk can pass over it at once. */
  countIn(page: number): number {
    return page < this.inPage.length ? this.inPage[page] : 0;
  }

  has(handle: number): boolean {
    return this.size > 0 && has(this.cards, handle);
  }

  /** Returns whether that changed the set. */
  set(handle: number, member: boolean): boolean {
    if (this.has(handle) === member) return false;
    const { memory } = this;
    const change = member ? 1 : -1;
    const bit = bitOf(handle);
    this.inPage = growSideTable(memory, this.inPage, memory.pageSize, handle);
    this.cards = growSideTable(memory, this.cards, CARD_BYTES, handle);
    this.cards[handle >>> CARD_SHIFT] ^= bit;
    this.inPage[(handle / memory.pageSize) | 0] += change;
    this.size += change;
    return true;
  }
}

/** A u32 for each object, 0 until it is set. */
export class Numbers {
  /** One for each MiB of address space that has a number set. */
  private readonly segments: (Uint32Array | undefined)[] = [];

  get(handle: number): number {
    return this.segments[handle >>> 20]?.[(handle & 0xfffff) >>> 3] ?? 0;
  }

  set(handle: number, value: number): void {
    const segment = this.segments[handle >>> 20] ?? new Uint32Array(0x20000);
    this.segments[handle >>> 20] = segment;
    segment[(handle & 0xfffff) >>> 3] = value;
  }
}
