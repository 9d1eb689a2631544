import { checkInteger, type Memory, wrongType } from "@offheap/pool";
import type { Arena } from "../arena/arena.js";
import { DATA, LENGTH, ROOM } from "../arena/slot.js";
import { type ListOperations, listClass, type QuickMethods } from "../views/list.js";
import type { ViewSource } from "../views/source.js";
import { accessAs, checkIndex, type ViewClass, wrongInput } from "../views/view.js";
import { type Codec, checkDepth, oncePerMemory } from "./codec.js";
import { safeFromGrowth } from "./input.js";
import { RunCodec } from "./run.js";

export function lengthOf(arena: Arena, slot: number): number {
  return arena.raw().u32[(slot >>> 2) + LENGTH];
}

export function setLength(arena: Arena, slot: number, length: number): void {
  arena.raw().u32[(slot >>> 2) + LENGTH] = length;
}

/** A statement that throws unless `a` is an index of the list, whose length is `n`. */
export function indexCheckSource(source: ViewSource): string {
  return `typeof a=="number"&&a>>>0===a&&a<n||${source.use(checkIndex)}(a,n);`;
}

/** What the two kinds of list share. The subclasses decide what an item of the run is. */
export abstract class ListCodec extends RunCodec implements ListOperations {
  override readonly classIn: (memory: Memory) => ViewClass = oncePerMemory((memory) =>
    listClass(memory, this, (source) => this.quickMethods(source), this.isKeyed()),
  );

  abstract element(): Codec;
  /** The address of an element. */
  abstract at(arena: Arena, slot: number, index: number): number;
  /** Empties the element past the end, and returns its address. It is not yet in the list. */
  abstract prepare(arena: Arena, slot: number): number;
  /** Replaces the element at that address, and ends its life. */
  abstract overwrite(arena: Arena, element: number, input: unknown): void;
  /** Every change calls it. It ends the lives of the element last popped, and of those from `start` up to `end`. */
  protected abstract endLives(arena: Arena, slot: number, start: number, end: number): void;
  protected abstract quickMethods(source: ViewSource): QuickMethods;

  /** Whether its views are `KeyedList`s. */
  protected isKeyed(): boolean {
    return false;
  }

  read(arena: Arena, slot: number): object {
    return new (this.classIn(arena.memory))(slot >>> 2, arena.now());
  }

  toPlain(arena: Arena, slot: number): unknown[] {
    const length = lengthOf(arena, slot);
    return Array.from({ length }, (_, index) => this.element().toPlain(arena, this.at(arena, slot, index)));
  }

  /** Appends an empty element, and returns its address. */
  append(arena: Arena, slot: number): number {
    const element = this.prepare(arena, slot);
    arena.raw().u32[(slot >>> 2) + LENGTH]++;
    return element;
  }

  /** The element joins the list once it is whole, so a failure changes nothing, and `input` may hold the list itself. */
  appendCopy(arena: Arena, slot: number, input: unknown, depth: number): void {
    const { u32 } = arena.raw();
    const length = u32[(slot >>> 2) + LENGTH];
    const value = length < u32[(slot >>> 2) + ROOM] ? input : safeFromGrowth(arena, input);
    const element = this.prepare(arena, slot);
    this.element().fill(arena, element, value, depth + 1);
    this.admit(arena, slot, length, element);
  }

  fill(arena: Arena, slot: number, input: unknown, depth: number): void {
    checkDepth(depth);
    const same = accessAs(this, input);
    if (same) {
      this.copy(arena, slot, same.arenaOf(input as object), same.slotOf(input as object), depth);
    } else if (typeof input === "object" && input !== null && Symbol.iterator in input) {
      const { stamp } = arena;
      for (const value of safeFromGrowth(arena, input as Iterable<unknown>)) {
        arena.checkSince(slot, stamp);
        this.appendCopy(arena, slot, value, depth);
      }
      arena.checkSince(slot, stamp);
    } else {
      throw wrongInput("The input for a list", "an array or another iterable", input);
    }
  }

  /** As `at`, for an index from the user. */
  checkedAt(arena: Arena, slot: number, index: number): number {
    checkIndex(index, lengthOf(arena, slot));
    return this.at(arena, slot, index);
  }

  add(arena: Arena, slot: number): unknown {
    this.element().checkOpens();
    return this.element().open(arena, this.append(arena, slot));
  }

  get(arena: Arena, slot: number, index: number): unknown {
    return this.element().read(arena, this.checkedAt(arena, slot, index));
  }

  set(arena: Arena, slot: number, index: number, value: unknown): void {
    this.overwrite(arena, this.checkedAt(arena, slot, index), value);
    this.endLives(arena, slot, 0, 0);
  }

  push(arena: Arena, slot: number, value: unknown): void {
    this.appendCopy(arena, slot, value, 0);
  }

  pop(arena: Arena, slot: number): unknown {
    const last = lengthOf(arena, slot) - 1;
    if (last < 0) return undefined;
    this.endLives(arena, slot, last, last + 1);
    const value = this.element().read(arena, this.at(arena, slot, last));
    setLength(arena, slot, last);
    return value;
  }

  insert(arena: Arena, slot: number, index: number, value: unknown): void {
    const length = lengthOf(arena, slot);
    checkIndex(index, length + 1);
    this.push(arena, slot, value);
    this.moveItem(arena, slot, length, index);
  }

  remove(arena: Arena, slot: number, index: number): void {
    const length = lengthOf(arena, slot);
    checkIndex(index, length);
    this.endLives(arena, slot, index, index + 1);
    this.moveItem(arena, slot, index, length - 1);
    setLength(arena, slot, length - 1);
  }

  swap(arena: Arena, slot: number, first: number, second: number): void {
    const length = lengthOf(arena, slot);
    checkIndex(first, length);
    checkIndex(second, length);
    this.endLives(arena, slot, 0, 0);
    const { u8, u32 } = arena.raw();
    const { itemSize } = this;
    const one = u32[(slot >>> 2) + DATA] + first * itemSize;
    const other = one + (second - first) * itemSize;
    for (let index = 0; index < itemSize; index++) {
      const byte = u8[one + index];
      u8[one + index] = u8[other + index];
      u8[other + index] = byte;
    }
  }

  /** The items move only after the last call of `compare`, so a throw from it changes nothing. */
  sort(arena: Arena, slot: number, compare: (a: unknown, b: unknown) => number): void {
    if (typeof compare !== "function")
      throw wrongType("sort's argument", "a function that compares two elements", compare);
    const { stamp } = arena;
    const before = this.items(arena, slot).slice();
    const values = Array.from({ length: lengthOf(arena, slot) }, (_, index) => this.get(arena, slot, index));
    const order = values.map((_, index) => index).sort((a, b) => compare(values[a], values[b]));

    arena.checkSince(slot, stamp);
    const items = this.items(arena, slot);
    if (items.length !== before.length || items.some((byte, index) => byte !== before[index])) {
      throw new TypeError("The list changed while it was being sorted. Do not change it in the compare function.");
    }
    this.endLives(arena, slot, 0, 0);
    const { itemSize } = this;
    for (let to = 0; to < order.length; to++) {
      for (let byte = 0; byte < itemSize; byte++) items[to * itemSize + byte] = before[order[to] * itemSize + byte];
    }
  }

  resize(arena: Arena, slot: number, length: number): void {
    this.reserve(arena, slot, length);
    const old = lengthOf(arena, slot);
    this.endLives(arena, slot, length, old);
    for (let next = old; next < length; next++) this.append(arena, slot);
    setLength(arena, slot, length);
  }

  reserve(arena: Arena, slot: number, capacity: number): void {
    this.reserveItems(arena, slot, checkInteger("A list's length", capacity));
  }

  /** Lengthens the list over the element that has just been filled at `index`. Filling it ran the input's getters. */
  protected admit(arena: Arena, slot: number, index: number, element: number): void {
    if (lengthOf(arena, slot) !== index || this.at(arena, slot, index) !== element) {
      throw new TypeError("The list changed while a value for it was being read. Make the value first, then store it.");
    }
    setLength(arena, slot, index + 1);
  }

  private items(arena: Arena, slot: number): Uint8Array {
    const { buffer, u32 } = arena.raw();
    return new Uint8Array(buffer, u32[(slot >>> 2) + DATA], lengthOf(arena, slot) * this.itemSize);
  }

  /** Moves the item at `from` to `to`, and those between by one place. */
  private moveItem(arena: Arena, slot: number, from: number, to: number): void {
    const { u8, u32 } = arena.raw();
    const size = this.itemSize;
    const source = u32[(slot >>> 2) + DATA] + from * size;
    const target = source + (to - from) * size;
    if (moving.length < size) moving = new Uint8Array(size);
    for (let index = 0; index < size; index++) moving[index] = u8[source + index];
    if (from < to) u8.copyWithin(source, source + size, target + size);
    else u8.copyWithin(target + size, target, source);
    for (let index = 0; index < size; index++) u8[target + index] = moving[index];
  }
}

/** The item that `moveItem` is moving. */
let moving = /* @__PURE__ */ new Uint8Array(8);
