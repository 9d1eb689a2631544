import type { Capacity } from "../api.js";
import type { Arena } from "../arena.js";
import type { Survey } from "../capacity.js";
import type { Guard } from "../guard.js";
import { HEADER_BYTES, LENGTH, RUN_BYTES } from "../slot.js";
import { OptionalBytes } from "../values/bytes.js";
import { BytesCodec } from "./bytes.js";
import { CLEAR_FIRST_WORD, Codec, checkDepth, clearingOf } from "./codec.js";
import { BoxedListCodec } from "./list.js";

/** Its first word is 1 when it is present. It leaves capacity to what it is made of, `inner` at `offset`. */
export abstract class OptionalCodec extends Codec {
  declare readonly inner: Codec;
  declare readonly offset: number;

  isSet(arena: Arena, slot: number): boolean {
    return arena.raw().u32[(slot >>> 2) + LENGTH] !== 0;
  }

  /** Makes it present, empty unless it already was. Returns the value's address. */
  abstract add(arena: Arena, slot: number): number;
  /** The address of a value that is present. */
  abstract at(arena: Arena, slot: number): number;
  /** As `add`, but returns the value's object. */
  abstract ensure(arena: Arena, slot: number, guard: Guard | undefined): unknown;

  override reserveFor(arena: Arena, slot: number, spare: Arena, from: number): void {
    this.inner.reserveFor(arena, slot + this.offset, spare, from + this.offset);
  }

  override measure(arena: Arena, slot: number, previous: Capacity, depth: number): Capacity {
    return this.inner.measure(arena, slot + this.offset, previous, depth);
  }

  override survey(survey: Survey, capacity: Capacity, depth: number): void {
    this.inner.survey(survey, capacity, depth);
  }

  override build(arena: Arena, slot: number, capacity: Capacity): void {
    this.inner.build(arena, slot + this.offset, capacity);
  }

  override age(arena: Arena, slot: number, depth: number): number {
    return this.inner.age(arena, slot + this.offset, depth);
  }
}

/** An optional number, text or blob, which lies in the slot. While it is absent, that is empty. */
export class InlineOptional extends OptionalCodec {
  override readonly inner: Codec;
  override readonly offset: number;
  readonly fallback: unknown;

  constructor(inner: Codec, fallback: unknown) {
    const offset = inner instanceof BytesCodec ? HEADER_BYTES : inner.align;
    super(offset + inner.size, inner.align, false, clearingOf([{ codec: inner, offset }], CLEAR_FIRST_WORD.zeros));
    this.inner = inner;
    this.offset = offset;
    this.fallback = fallback;
  }

  override open(arena: Arena, slot: number, guard: Guard | undefined): unknown {
    return this.read(arena, slot, guard);
  }

  override read(arena: Arena, slot: number, guard: Guard | undefined): unknown {
    const isSet = this.isSet(arena, slot);
    if (this.inner.isObject && (isSet || this.fallback)) return this.bytes(arena, slot, guard);
    return isSet ? this.inner.read(arena, slot + this.offset, guard) : this.fallback;
  }

  bytes(arena: Arena, slot: number, guard: Guard | undefined): unknown {
    return super.open(arena, slot, guard);
  }

  override write(arena: Arena, slot: number, input: unknown): void {
    if (input === undefined) {
      this.clear(arena, slot);
    } else {
      this.inner.write(arena, slot + this.offset, input);
      this.add(arena, slot);
    }
  }

  fill(arena: Arena, slot: number, input: unknown): void {
    this.write(arena, slot, input);
  }

  copy(arena: Arena, slot: number, source: Arena, from: number, depth: number): void {
    if (this.isSet(source, from)) this.inner.copy(arena, this.add(arena, slot), source, from + this.offset, depth);
  }

  add(arena: Arena, slot: number): number {
    arena.raw().u32[(slot >>> 2) + LENGTH] = 1;
    return slot + this.offset;
  }

  at(_arena: Arena, slot: number): number {
    return slot + this.offset;
  }

  ensure(arena: Arena, slot: number, guard: Guard | undefined): unknown {
    this.add(arena, slot);
    return this.inner instanceof BytesCodec ? this.bytes(arena, slot, guard) : this.read(arena, slot, guard);
  }

  protected override make(arena: Arena, slot: number, guard: Guard | undefined): unknown {
    const { fallback = "" } = this;
    const bytes = typeof fallback === "string" ? new TextEncoder().encode(fallback) : (fallback as Uint8Array);
    return new OptionalBytes(this.inner as BytesCodec, arena, slot + this.offset, guard, slot, bytes);
  }
}

/** Any other optional is a list of at most one, so it takes no storage until it is used, and can hold its own message. */
export class BoxedOptional extends OptionalCodec {
  override readonly inner: BoxedListCodec;
  override readonly offset = 0;

  constructor(resolve: () => Codec) {
    super(RUN_BYTES, 4, false, CLEAR_FIRST_WORD);
    this.inner = new BoxedListCodec(resolve, 1);
  }

  override open(arena: Arena, slot: number, guard: Guard | undefined): unknown {
    if (!this.isSet(arena, slot)) return undefined;
    const { inner } = this;
    return inner.element().read(arena, this.at(arena, slot), DEBUG ? inner.guardAt(arena, slot, 0, guard) : undefined);
  }

  override write(arena: Arena, slot: number, input: unknown): void {
    if (input === undefined) this.clear(arena, slot);
    else if (this.isSet(arena, slot)) this.inner.element().write(arena, this.at(arena, slot), input);
    else this.inner.push(arena, slot, input, 0);
  }

  fill(arena: Arena, slot: number, input: unknown, depth: number): void {
    if (input === undefined) return;
    checkDepth(depth);
    this.inner.push(arena, slot, input, depth);
  }

  copy(arena: Arena, slot: number, source: Arena, from: number, depth: number): void {
    this.inner.copy(arena, slot, source, from, depth);
  }

  add(arena: Arena, slot: number): number {
    return this.isSet(arena, slot) ? this.at(arena, slot) : this.inner.add(arena, slot);
  }

  at(arena: Arena, slot: number): number {
    return this.inner.at(arena, slot, 0);
  }

  ensure(arena: Arena, slot: number, guard: Guard | undefined): unknown {
    this.add(arena, slot);
    return this.open(arena, slot, guard);
  }
}
