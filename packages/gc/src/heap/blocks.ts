import { checkStackRoom, type FieldStorage, growSideTable, type Memory, type PageOwner } from "@offheap/pool";
import { Bin } from "./bin.js";
import { ObjectType } from "./object-type.js";
import { bitOf, CARD_BYTES, CARD_SHIFT, countBits, firstIn, has } from "./side-tables.js";

// An object has no header. A page holds blocks of one type and size, and says which through its bin; a large object
// has a run of pages to itself. Two bitmaps tell an object's state: `live`, from its allocation until it is swept
// away, and `marked`, once this cycle has reached it. What is marked is live. Nothing is kept in a free block, so a
// write after free cannot mislead the allocator.

/** The collector's pages, and which of their blocks are live. */
export class Blocks {
  readonly memory: Memory;
  readonly pageShift: number;
  readonly cardsInPage: number;
  live = new Int32Array(0);
  marked = new Int32Array(0);
  /** Bin 0 is that of every page that starts no object. */
  readonly bins: Bin[];
  binIds = new Int32Array(0);
  /** The next page of its bin that has room or, for a large object, its number of pages. */
  private links = new Int32Array(0);
  /** Which sweep a page has last had, or was taken in. */
  sweeps = new Uint8Array(0);
  sweep = 1;
  /** Every page that starts an object is from `firstPage` up to, but not including, `endPage`. */
  firstPage = 0;
  endPage = 0;
  reservedBytes = 0;
  /** The live blocks plus those in the bins' `free`, which are counted a card at a time. */
  counted = 0;
  countedBytes = 0;
  /** What the objects' fields own. It is made for the first struct that has such a field. */
  storage: FieldStorage | undefined = undefined;
  readonly owner: PageOwner;
  /** A run that has been taken but not given to a bin. Only an overflow of the call stack leaves one. */
  private unclaimed = 0;
  private readonly growTables: (address: number) => void;

  /** `growTables` is called with an address that the side tables do not cover yet. */
  constructor(memory: Memory, owner: PageOwner, growTables: (address: number) => void) {
    this.memory = memory;
    this.owner = owner;
    this.growTables = growTables;
    this.pageShift = 31 - Math.clz32(memory.pageSize);
    this.cardsInPage = memory.pageSize >>> CARD_SHIFT;
    this.bins = [new Bin(0, new ObjectType(), 0, 0)];
  }

  cover(address: number): void {
    const { memory } = this;
    this.live = growSideTable(memory, this.live, CARD_BYTES, address);
    this.marked = growSideTable(memory, this.marked, CARD_BYTES, address);
    this.links = growSideTable(memory, this.links, memory.pageSize, address);
    this.sweeps = growSideTable(memory, this.sweeps, memory.pageSize, address);
    this.binIds = growSideTable(memory, this.binIds, memory.pageSize, address);
  }

  addBin(type: ObjectType, size: number): Bin {
    const bin = new Bin(this.bins.length, type, size, this.memory.pageSize);
    this.bins.push(bin);
    return bin;
  }

  /** Any value may be asked about. */
  isLive(handle: unknown): handle is number {
    return has(this.live, handle);
  }

  isMarked(handle: number): boolean {
    return has(this.marked, handle);
  }

  binOf(handle: number): Bin {
    return this.bins[this.binIds[handle >>> this.pageShift]];
  }

  /** Whether a block, live or free, starts at this address in the collector's pages. */
  isStart(address: number): boolean {
    if (address >>> this.pageShift >= this.binIds.length) return false;
    const { id, size } = this.binOf(address);
    const { pageSize } = this.memory;
    const offset = address % pageSize;
    return size === 0 ? id !== 0 && offset === 0 : offset % size === 0 && offset + size <= pageSize;
  }

  sizeOf(handle: number): number {
    return this.binOf(handle).size || this.links[handle >>> this.pageShift] * this.memory.pageSize;
  }

  /** Whether `address` is in the object, or in an element that it owns. */
  covers(handle: number, address: number): boolean {
    if (address >= handle && address < handle + this.sizeOf(handle)) return true;
    const { owned } = this.binOf(handle).type;
    // An address in another object is no element's, which spares the walk.
    return owned !== undefined && !(this.binIds[address >>> this.pageShift] > 0) && owned.owns(handle, address);
  }

  /** Moves `bin` on to its next card with free blocks. Returns their bytes, or 0 if the Memory is full. */
  refill(bin: Bin): number {
    const { cardsInPage } = this;
    for (let card = bin.card; ; ) {
      if (card === 0 || (++card & (cardsInPage - 1)) === 0) {
        bin.card = 0;
        card = this.pageWithRoom(bin) * cardsInPage;
        if (card === 0) return 0;
      }
      const free = bin.starts[card & (cardsInPage - 1)] & ~this.live[card];
      if (free === 0) continue;
      const bytes = this.count(countBits(free), bin.size);
      bin.card = card;
      bin.free = free;
      return bytes;
    }
  }

  /** Leaves a run of pages in `bin` as its one free block. Returns its bytes, or 0 if the Memory is full. */
  refillLarge(bin: Bin, bytes: number): number {
    const pages = Math.ceil(bytes / this.memory.pageSize);
    const page = this.takePages(bin, pages);
    if (page === 0) return 0;
    this.links[page] = pages;
    const counted = this.count(1, pages * this.memory.pageSize);
    bin.card = page * this.cardsInPage;
    bin.free = 1;
    return counted;
  }

  /** Gives back the run that `refillLarge` left in `bin`. */
  dropLarge(bin: Bin): void {
    this.takeBack(bin.card * CARD_BYTES);
    bin.free = 0;
  }

  /** Frees a block outside a sweep. */
  takeBack(handle: number): void {
    checkStackRoom();
    const bin = this.binOf(handle);
    const card = handle >>> CARD_SHIFT;
    this.live[card] &= ~bitOf(handle);
    this.marked[card] &= ~bitOf(handle);
    if (bin.size !== 0 && bin.card === card) bin.free |= bitOf(handle);
    else this.count(-1, this.sizeOf(handle));
    if (bin.size === 0) this.givePages(handle >>> this.pageShift);
  }

  /** From here on no block is taken from a page until that has been swept. */
  beginSweep(): void {
    this.sweep = (this.sweep % 2) + 1;
    for (const bin of this.bins) {
      if (bin.size === 0 && bin.free !== 0) this.dropLarge(bin);
      this.count(-countBits(bin.free), bin.size);
      bin.card = bin.free = bin.nextPage = 0;
    }
  }

  /**
   * Runs a whole collection, after which each bin goes on from where it was. What has just been freed is then not
   * reused at once, so a stale handle to it is still refused.
   */
  keepingPlaces(collect: () => void): void {
    const places = this.bins.flatMap((bin) => (bin.size && bin.card ? { bin, card: bin.card, free: bin.free } : []));
    collect();
    for (const { bin, card, free } of places) {
      if (this.binOf(card << CARD_SHIFT) !== bin) continue;
      bin.card = card;
      bin.free = free;
      this.count(countBits(free), bin.size);
    }
  }

  offerPage(bin: Bin, page: number): void {
    this.links[page] = bin.nextPage;
    bin.nextPage = page;
  }

  givePages(page: number): void {
    const { memory, binIds } = this;
    const address = page * memory.pageSize;
    this.reservedBytes -= Math.max(this.sizeOf(address), memory.pageSize);
    binIds[page] = 0;
    memory.freePages(this.owner, address);
  }

  /** Returns the change in bytes. */
  count(blocks: number, size: number): number {
    // A -0 would make the engine keep these fields as boxed doubles.
    if (blocks === 0) return 0;
    this.counted += blocks;
    this.countedBytes += blocks * size;
    return blocks * size;
  }

  /** What pacing counts: the blocks, and what they own. */
  bytesInUse(): number {
    return this.countedBytes + (this.storage?.liveBytes ?? 0);
  }

  /** Of the blocks alone. */
  usage(): { live: number; liveBytes: number; reservedBytes: number } {
    let live = this.counted;
    let liveBytes = this.countedBytes;
    for (const { card, free } of this.bins) {
      if (free === 0) continue;
      live -= countBits(free);
      liveBytes -= countBits(free) * this.sizeOf(card * CARD_BYTES);
    }
    return { live, liveBytes, reservedBytes: this.reservedBytes };
  }

  forEachObject(visit: (handle: number) => void): void {
    this.forEachCard((card) => {
      for (let rest = this.live[card]; rest !== 0; rest &= rest - 1) visit(firstIn(card, rest));
    });
  }

  /** Visits the handle, or `NULL`, in each `ref` and `tagged` word of an object. */
  forEachSlot(handle: number, visit: (word: number) => void): void {
    const { type } = this.binOf(handle);
    const { u32 } = this.memory.raw();
    const count = type.refs.count(u32, handle, this.sizeOf(handle));
    for (let index = 0; index < count; index++) visit(type.refs.target(u32, handle, index));
    type.owned?.forEachRef(handle, visit);
  }

  /** Leaves no block live and none to take, so that every quick path fails over to one that checks. */
  dispose(): void {
    this.forEachCard((card) => {
      this.live[card] = 0;
    });
    this.beginSweep();
    this.counted = this.countedBytes = this.reservedBytes = this.endPage = 0;
    this.firstPage = this.binIds.length;
    this.storage?.clear();
    this.memory.removeOwner(this.owner);
  }

  forEachCard(visit: (card: number) => void): void {
    const { cardsInPage } = this;
    for (let page = this.firstPage; page < this.endPage; page++) {
      if (this.binIds[page] === 0) continue;
      for (let card = page * cardsInPage; card < (page + 1) * cardsInPage; card++) visit(card);
    }
  }

  private pageWithRoom(bin: Bin): number {
    const page = bin.nextPage;
    if (page === 0) return this.takePages(bin, 1);
    bin.nextPage = this.links[page];
    return page;
  }

  private takePages(bin: Bin, pages: number): number {
    if (this.unclaimed !== 0) this.memory.freePages(this.owner, this.unclaimed);
    this.unclaimed = 0;
    this.unclaimed = this.memory.tryAllocPages(this.owner, pages);
    const page = this.unclaimed >>> this.pageShift;
    if (page === 0) return 0;
    if (page >= this.binIds.length) this.growTables(page * this.memory.pageSize);
    this.unclaimed = 0;
    this.binIds[page] = bin.id;
    this.sweeps[page] = this.sweep;
    this.firstPage = this.reservedBytes === 0 ? page : Math.min(this.firstPage, page);
    this.endPage = this.reservedBytes === 0 ? page + 1 : Math.max(this.endPage, page + 1);
    this.reservedBytes += pages * this.memory.pageSize;
    return page;
  }
}
