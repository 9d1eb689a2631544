import type { Capacity } from "../api.js";
import type { Arena } from "../arena/arena.js";
import { CAPACITY, DATA, LENGTH, padded, ROOM, RUN_BYTES } from "../arena/slot.js";
import { CLEAR_FIRST_WORD, type Clearing, Codec } from "./codec.js";
import { copyBytes } from "./field.js";
import type { Survey } from "./survey.js";

/** Items of one size, side by side. They move when the run grows, and leave a hole. */
export abstract class RunCodec extends Codec {
  readonly itemSize: number;

  constructor(itemSize: number, isObject: boolean, size = RUN_BYTES, clearing: Clearing = CLEAR_FIRST_WORD) {
    super(size, 4, isObject, clearing);
    this.itemSize = itemSize;
  }

  /** Makes room for `count` items, which counts as use. Returns the address of the first. */
  reserveItems(arena: Arena, slot: number, count: number): number {
    const at = slot >>> 2;
    const capacity = arena.raw().u32[at + CAPACITY];
    if (count > capacity) this.grow(arena, slot, Math.max(count, Math.floor(capacity * 1.5)));
    const { u32 } = arena.raw();
    if (count > u32[at + ROOM]) u32[at + ROOM] = count;
    return u32[at + DATA];
  }

  copy(arena: Arena, slot: number, source: Arena, from: number, _depth: number): void {
    const length = source.raw().u32[(from >>> 2) + LENGTH];
    const data = this.reserveItems(arena, slot, length);
    copyBytes(arena, data, source, source.raw().u32[(from >>> 2) + DATA], length * this.itemSize);
    arena.raw().u32[(slot >>> 2) + LENGTH] = length;
  }

  override reserveFor(arena: Arena, slot: number, staging: Arena, from: number): void {
    this.reserveItems(arena, slot, staging.raw().u32[(from >>> 2) + LENGTH]);
  }

  override measure(arena: Arena, slot: number, previous: Capacity, _depth: number): Capacity {
    return Math.max(this.mostUsed(arena, slot), previous as number) || null;
  }

  override survey(survey: Survey, capacity: Capacity, _depth: number): void {
    survey.add(padded(survey.count(capacity) * this.itemSize));
  }

  override build(arena: Arena, slot: number, capacity: Capacity): void {
    if (capacity !== 0) this.grow(arena, slot, capacity as number);
  }

  override restartMeasure(arena: Arena, slot: number, _depth: number): number {
    const { u32 } = arena.raw();
    const at = slot >>> 2;
    const bytes = padded(u32[at + ROOM] * this.itemSize);
    // An element or a case that is not in use still has its last length.
    u32[at + ROOM] = u32[at + LENGTH] = 0;
    return bytes;
  }

  protected mostUsed(arena: Arena, slot: number): number {
    return arena.raw().u32[(slot >>> 2) + (arena.measuresCapacity ? CAPACITY : ROOM)];
  }

  /** If it throws, the run is as it was. */
  protected grow(arena: Arena, slot: number, capacity: number): void {
    const data = this.copyRun(arena, slot, capacity);
    const { u32 } = arena.raw();
    u32[(slot >>> 2) + DATA] = data;
    u32[(slot >>> 2) + CAPACITY] = capacity;
  }

  /** The address of a copy of the items, with space for `capacity` of them. */
  protected copyRun(arena: Arena, slot: number, capacity: number): number {
    const data = arena.take(capacity * this.itemSize);
    const { u32 } = arena.raw();
    copyBytes(arena, data, arena, u32[(slot >>> 2) + DATA], u32[(slot >>> 2) + CAPACITY] * this.itemSize);
    return data;
  }
}
