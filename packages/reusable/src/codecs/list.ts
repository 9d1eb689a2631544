import { wrongType } from "@offheap/pool";
import type { Capacity } from "../api.js";
import type { Arena } from "../arena.js";
import type { Survey } from "../capacity.js";
import { generateBoxedList, generatePlainList } from "../generate.js";
import type { Guard } from "../guard.js";
import { CAPACITY, DATA, LENGTH, MAX_DEPTH, padded, ROOM } from "../slot.js";
import { ARENA, facadeOf, facadesOf, SLOT } from "../values/facade.js";
import { BoxedList, PlainList } from "../values/list.js";
import { type Codec, checkDepth } from "./codec.js";
import type { FieldCodec } from "./field.js";
import { safeFromGrowth } from "./input.js";
import { RunCodec } from "./run.js";

export abstract class ListCodec extends RunCodec {
  abstract element(): Codec;
  /** The address of an element. */
  abstract at(arena: Arena, slot: number, index: number): number;
  /** Empties the element past the end, and returns its address. It is not yet in the list. */
  abstract prepare(arena: Arena, slot: number): number;

  /** Appends an empty element, and returns its address. */
  add(arena: Arena, slot: number): number {
    const element = this.prepare(arena, slot);
    arena.raw().u32[(slot >>> 2) + LENGTH]++;
    return element;
  }

  /** The element joins once it is whole, so a failure changes nothing, and `input` may hold the list itself. */
  push(arena: Arena, slot: number, input: unknown, depth: number): void {
    const { u32 } = arena.raw();
    const length = u32[(slot >>> 2) + LENGTH];
    const value = length < u32[(slot >>> 2) + ROOM] ? input : safeFromGrowth(arena, input);
    this.element().fill(arena, this.prepare(arena, slot), value, depth + 1);
    arena.raw().u32[(slot >>> 2) + LENGTH] = length + 1;
  }

  fill(arena: Arena, slot: number, input: unknown, depth: number): void {
    checkDepth(depth);
    const same = facadeOf(this, input);
    if (same) {
      this.copy(arena, slot, same[ARENA], same[SLOT], depth);
    } else if (typeof input === "object" && input !== null && Symbol.iterator in input) {
      for (const value of safeFromGrowth(arena, input as Iterable<unknown>)) this.push(arena, slot, value, depth);
    } else {
      throw wrongType("The values for a list", "an array or another iterable", input);
    }
  }
}

/** A list of numbers or the like, which lie in the run itself. */
export class PlainListCodec extends ListCodec {
  private readonly codec: FieldCodec;
  private readonly facade = facadesOf(this, (memory) =>
    DEBUG ? PlainList : generatePlainList(memory, PlainList, this.codec.field),
  );

  constructor(codec: FieldCodec) {
    super(codec.field.size, true);
    this.codec = codec;
  }

  element(): FieldCodec {
    return this.codec;
  }

  at(arena: Arena, slot: number, index: number): number {
    return arena.raw().u32[(slot >>> 2) + DATA] + index * this.itemSize;
  }

  prepare(arena: Arena, slot: number): number {
    const length = arena.raw().u32[(slot >>> 2) + LENGTH];
    const element = this.reserve(arena, slot, length + 1) + length * this.itemSize;
    const { u8 } = arena.raw();
    for (let index = 0; index < this.itemSize; index++) u8[element + index] = 0;
    return element;
  }

  protected override make(arena: Arena, slot: number, guard: Guard | undefined): unknown {
    return this.facade(arena, slot, guard);
  }
}

/**
 * A list whose run holds the addresses of its elements, which never move. Every place up to the capacity has an
 * element, with all the storage that it has grown.
 */
export class BoxedListCodec extends ListCodec {
  private codec: Codec | undefined = undefined;
  /** Not called until it is needed, so that a message can hold itself. */
  private readonly resolve: () => Codec;
  private readonly maxLength: number;
  private readonly facade = facadesOf(this, (memory) =>
    DEBUG ? BoxedList : generateBoxedList(memory, BoxedList, this.element()),
  );

  constructor(resolve: () => Codec, maxLength = 2 ** 32) {
    super(4, true);
    this.resolve = resolve;
    this.maxLength = maxLength;
  }

  element(): Codec {
    this.codec ??= this.resolve();
    return this.codec;
  }

  at(arena: Arena, slot: number, index: number): number {
    const { u32 } = arena.raw();
    return u32[(u32[(slot >>> 2) + DATA] >>> 2) + index];
  }

  prepare(arena: Arena, slot: number): number {
    const { u32 } = arena.raw();
    const length = u32[(slot >>> 2) + LENGTH];
    if (length >= u32[(slot >>> 2) + ROOM]) this.reserve(arena, slot, length + 1);
    const element = this.at(arena, slot, length);
    if (DEBUG) arena.guards.renew(element);
    this.element().clear(arena, element);
    return element;
  }

  /** As `push`, for an `input` that may lie in the element past the end. */
  pushOver(arena: Arena, slot: number, input: unknown): void {
    const length = arena.raw().u32[(slot >>> 2) + LENGTH];
    this.reserve(arena, slot, length + 1);
    const element = this.at(arena, slot, length);
    this.element().write(arena, element, input);
    if (DEBUG) arena.guards.renew(element);
    arena.raw().u32[(slot >>> 2) + LENGTH] = length + 1;
  }

  /** For the debug build. */
  guardAt(arena: Arena, slot: number, index: number, parent: Guard | undefined): Guard {
    const element = this.at(arena, slot, index);
    const guard = arena.guards.of(element, parent);
    let last = index;
    guard.isHeld = () => {
      const { u32 } = arena.raw();
      const length = u32[(slot >>> 2) + LENGTH];
      const start = u32[(slot >>> 2) + DATA] >>> 2;
      if (u32[start + last] !== element) last = u32.subarray(start, start + length).indexOf(element);
      return last >= 0 && last < length;
    };
    return guard;
  }

  override copy(arena: Arena, slot: number, source: Arena, from: number, depth: number): void {
    const length = source.raw().u32[(from >>> 2) + LENGTH];
    if (length === 0) return;
    checkDepth(depth);
    this.reserve(arena, slot, length);
    for (let index = 0; index < length; index++) {
      this.element().copy(arena, this.add(arena, slot), source, this.at(source, from, index), depth + 1);
    }
  }

  override reserveFor(arena: Arena, slot: number, spare: Arena, from: number): void {
    const length = spare.raw().u32[(from >>> 2) + LENGTH];
    this.reserve(arena, slot, length);
    for (let index = 0; index < length; index++) {
      this.element().reserveFor(arena, this.at(arena, slot, index), spare, this.at(spare, from, index));
    }
  }

  /** Each element has its own capacity. Where none has any, the list's is just their number. */
  override measure(arena: Arena, slot: number, previous: Capacity, depth: number): Capacity {
    if (depth >= MAX_DEPTH) return null;
    const room = arena.raw().u32[(slot >>> 2) + ROOM];
    const length = Math.max(room, countOf(previous));
    const before = Array.isArray(previous) ? previous : [];
    let each: Capacity[] | undefined;
    for (let index = 0; index < Math.max(room, before.length); index++) {
      const earlier = before[index] ?? null;
      const own =
        index < room ? this.element().measure(arena, this.at(arena, slot, index), earlier, depth + 1) : earlier;
      if (own === null) continue;
      each ??= new Array(length).fill(null);
      each[index] = own;
    }
    return each ?? (length || null);
  }

  override survey(survey: Survey, capacity: Capacity, depth: number): void {
    survey.checkDepth(depth);
    const each = Array.isArray(capacity) ? capacity : undefined;
    survey.add(this.bytesFor(survey.count(each?.length ?? capacity, this.maxLength)));
    for (let index = 0; each && index < each.length; index++) {
      if (each[index] === null) continue;
      survey.enter(index);
      this.element().survey(survey, each[index], depth + 1);
      survey.leave();
    }
  }

  override build(arena: Arena, slot: number, capacity: Capacity): void {
    super.build(arena, slot, countOf(capacity));
    if (!Array.isArray(capacity)) return;
    capacity.forEach((own, index) => {
      if (own !== null) this.element().build(arena, this.at(arena, slot, index), own);
    });
  }

  override age(arena: Arena, slot: number, depth: number): number {
    const room = arena.raw().u32[(slot >>> 2) + ROOM];
    if (room === 0 || depth >= MAX_DEPTH) return 0;
    let bytes = this.bytesFor(room);
    for (let index = 0; index < room; index++)
      bytes += this.element().age(arena, this.at(arena, slot, index), depth + 1);
    super.age(arena, slot, depth);
    return bytes;
  }

  protected override grow(arena: Arena, slot: number, capacity: number): void {
    const old = arena.raw().u32[(slot >>> 2) + CAPACITY];
    const size = this.element().size || 4;
    const elements = arena.takeZeroed((capacity - old) * size);
    super.grow(arena, slot, capacity);
    const { u32 } = arena.raw();
    const start = u32[(slot >>> 2) + DATA] >>> 2;
    for (let index = old; index < capacity; index++) u32[start + index] = elements + (index - old) * size;
  }

  protected override make(arena: Arena, slot: number, guard: Guard | undefined): unknown {
    return this.facade(arena, slot, guard);
  }

  private bytesFor(count: number): number {
    return padded(count * 4) + padded(count * (this.element().size || 4));
  }
}

function countOf(capacity: Capacity): number {
  return Array.isArray(capacity) ? capacity.length : ((capacity as number | null) ?? 0);
}
