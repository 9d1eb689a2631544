/** A card is this many bytes of address space. */
export const CARD_BYTES = 256;

/** A set of handles, with a bit for every 8 bytes, and so a word for each card. */
export class HandleSet {
  bits = new Int32Array(0);

  /** Any value may be asked about. */
  has(handle: number): boolean {
    return (
      typeof handle === "number" &&
      (handle & -8) >>> 0 === handle &&
      (this.bits[handle >>> 8] & (1 << (handle >>> 3))) !== 0
    );
  }

  add(handle: number): void {
    this.bits[handle >>> 8] |= 1 << (handle >>> 3);
  }

  delete(handle: number): void {
    this.bits[handle >>> 8] &= ~(1 << (handle >>> 3));
  }

  /** Adds the members in one card to `list`, ascending. */
  collect(card: number, list: HandleList): void {
    for (let rest = this.bits[card]; rest !== 0; rest &= rest - 1) {
      list.push(card * CARD_BYTES + (31 - Math.clz32(rest & -rest)) * 8);
    }
  }
}

/** A set of cards that can be emptied in time that follows its size. */
export class CardSet {
  listed = new Uint8Array(0);
  private readonly cards = new HandleList();

  add(card: number): void {
    if (this.listed[card] !== 0) return;
    this.cards.push(card);
    this.listed[card] = 1;
  }

  /** Removes a card and returns it. No block is in card 0, so that means there are none left. */
  take(): number {
    const card = this.cards.length > 0 ? this.cards.pop() : 0;
    this.listed[card] = 0;
    return card;
  }
}

/** A stack of handles outside the JS heap. */
export class HandleList {
  items = new Uint32Array(64);
  length = 0;

  push(handle: number): void {
    if (this.length === this.items.length) this.grow();
    this.items[this.length++] = handle;
  }

  pop(): number {
    return this.items[--this.length];
  }

  toArray(): Uint32Array {
    return this.items.subarray(0, this.length);
  }

  private grow(): void {
    const items = new Uint32Array(2 * this.length);
    items.set(this.items);
    this.items = items;
  }
}
