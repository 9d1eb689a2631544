import type { Capacity } from "../api.js";
import type { Arena } from "../arena/arena.js";
import { DATA, LENGTH, RUN_BYTES } from "../arena/slot.js";
import { type BytesOperations, BytesView } from "../views/bytes.js";
import { type ViewSource, WORD } from "../views/source.js";
import { BoxedListCodec, type ElementType } from "./boxed-list.js";
import { BytesCodec } from "./bytes.js";
import { CLEAR_FIRST_WORD, Codec, checkDepth, clearingOf } from "./codec.js";
import { ScalarCodec } from "./field.js";
import type { Survey } from "./survey.js";

function isAbsent(input: unknown): boolean {
  return input === undefined || input === null;
}

/** Its first word is 1 when it is present. It leaves capacity to `inner`, which is stored at `offset`. */
export abstract class OptionalCodec extends Codec {
  declare readonly inner: Codec;
  declare readonly offset: number;

  isSet(arena: Arena, slot: number): boolean {
    return arena.raw().u32[(slot >>> 2) + LENGTH] !== 0;
  }

  /** Makes it present, empty unless it already was. Returns the value's address. */
  abstract append(arena: Arena, slot: number): number;
  /** The address of a value that is present. */
  abstract at(arena: Arena, slot: number): number;
  /** As `append`, but returns the value, or the `Bytes` of a text. */
  abstract ensure(arena: Arena, slot: number): unknown;

  override link(u32: Uint32Array, slot: number, life: number): void {
    this.inner.link(u32, slot + this.offset, life);
  }

  override reserveFor(arena: Arena, slot: number, staging: Arena, from: number): void {
    this.inner.reserveFor(arena, slot + this.offset, staging, from + this.offset);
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

  override restartMeasure(arena: Arena, slot: number, depth: number): number {
    return this.inner.restartMeasure(arena, slot + this.offset, depth);
  }
}

/** The bytes in an optional. While it is absent they read as its fallback, and a change makes it present. */
class OptionalBytes implements BytesOperations {
  private readonly codec: BytesCodec;
  private readonly fallback: Uint8Array;

  constructor(codec: BytesCodec, fallback: string | Uint8Array = "") {
    this.codec = codec;
    this.fallback = typeof fallback === "string" ? new TextEncoder().encode(fallback) : fallback;
  }

  /** The optional's first word is the one before the bytes' own slot. */
  fallbackAt(arena: Arena, slot: number): Uint8Array | undefined {
    return arena.raw().u32[(slot >>> 2) - 1] === 0 ? this.fallback : undefined;
  }

  set(arena: Arena, slot: number, source: unknown, start?: number, end?: number): void {
    this.codec.set(arena, slot, source, start, end);
    arena.raw().u32[(slot >>> 2) - 1] = 1;
  }

  resize(arena: Arena, slot: number, length: number): void {
    this.codec.reserveItems(arena, slot, length);
    const fallback = this.fallbackAt(arena, slot);
    if (fallback) this.set(arena, slot, fallback, 0, Math.min(length, fallback.length));
    this.codec.resize(arena, slot, length);
  }

  typedArray(arena: Arena, slot: number): Uint8Array {
    return this.fallbackAt(arena, slot)?.slice() ?? this.codec.typedArray(arena, slot);
  }
}

/** An optional number, text or blob, which is stored in the slot. While it is absent, the value is empty. */
export class InlineOptional extends OptionalCodec {
  override readonly inner: Codec;
  override readonly offset: number;
  private readonly fallback: unknown;
  private optionalBytes: OptionalBytes | undefined = undefined;

  constructor(inner: Codec, fallback: unknown) {
    const offset = inner.align;
    super(offset + inner.size, inner.align, false, clearingOf([{ codec: inner, offset }], CLEAR_FIRST_WORD.zeros));
    this.inner = inner;
    this.offset = offset;
    this.fallback = fallback;
  }

  read(arena: Arena, slot: number): unknown {
    const isSet = this.isSet(arena, slot);
    if (this.inner.isObject && (isSet || this.fallback)) return this.bytes(arena, slot);
    return isSet ? this.inner.read(arena, slot + this.offset) : this.fallback;
  }

  /** Only an optional text or blob has them. */
  bytes(arena: Arena, slot: number): BytesView {
    this.optionalBytes ??= new OptionalBytes(this.inner as BytesCodec, this.fallback as string | Uint8Array);
    return new BytesView((slot + this.offset) >>> 2, arena.now(), this.optionalBytes);
  }

  toPlain(arena: Arena, slot: number): unknown {
    if (this.isSet(arena, slot)) return this.inner.toPlain(arena, slot + this.offset);
    return this.fallback instanceof Uint8Array ? this.fallback.slice() : this.fallback;
  }

  override write(arena: Arena, slot: number, input: unknown): void {
    if (isAbsent(input)) {
      this.clear(arena, slot);
    } else {
      this.inner.write(arena, slot + this.offset, input);
      this.append(arena, slot);
    }
  }

  fill(arena: Arena, slot: number, input: unknown): void {
    this.write(arena, slot, input);
  }

  copy(arena: Arena, slot: number, source: Arena, from: number, depth: number): void {
    if (this.isSet(source, from)) this.inner.copy(arena, this.append(arena, slot), source, from + this.offset, depth);
  }

  append(arena: Arena, slot: number): number {
    arena.raw().u32[(slot >>> 2) + LENGTH] = 1;
    return slot + this.offset;
  }

  at(_arena: Arena, slot: number): number {
    return slot + this.offset;
  }

  ensure(arena: Arena, slot: number): unknown {
    this.append(arena, slot);
    return this.inner instanceof BytesCodec ? this.bytes(arena, slot) : this.read(arena, slot);
  }

  override getterSource(source: ViewSource, offset: number): string {
    const { inner } = this;
    if (!(inner instanceof ScalarCodec)) return super.getterSource(source, offset);
    const value = inner.loadSource(source.element(inner.field, "w", offset + this.offset));
    return `${WORD}return ${source.u32("w", offset / 4)}===0?${source.use(this.fallback)}:${value}`;
  }

  override setterSource(source: ViewSource, offset: number): string {
    const { inner } = this;
    const write = super.setterSource(source, offset);
    if (!(inner instanceof ScalarCodec)) return write;
    const store = inner.storeSource(source.element(inner.field, "w", offset + this.offset), "v");
    const present = `${inner.checkSource(source, "v")}${WORD}${store}${source.u32("w", offset / 4)}=1`;
    return `if(v===void 0||v===null)${write};else{${present}}`;
  }
}

/** Any other optional is a list of at most one, so it takes no storage until it is used, and can hold its own message. */
export class BoxedOptional extends OptionalCodec {
  override readonly hasElements = true;
  override readonly inner: BoxedListCodec;
  override readonly offset = 0;

  constructor(element: ElementType) {
    super(RUN_BYTES, 4, false, CLEAR_FIRST_WORD);
    this.inner = new BoxedListCodec(element, 1);
  }

  override endElements(arena: Arena, slot: number): void {
    this.inner.endElements(arena, slot);
  }

  read(arena: Arena, slot: number): unknown {
    return this.isSet(arena, slot) ? this.inner.element().read(arena, this.at(arena, slot)) : undefined;
  }

  toPlain(arena: Arena, slot: number): unknown {
    return this.isSet(arena, slot) ? this.inner.element().toPlain(arena, this.at(arena, slot)) : undefined;
  }

  override write(arena: Arena, slot: number, input: unknown): void {
    if (isAbsent(input)) this.reset(arena, slot);
    else if (this.isSet(arena, slot)) this.inner.overwrite(arena, this.at(arena, slot), input);
    else this.inner.appendCopy(arena, slot, input, 0);
  }

  fill(arena: Arena, slot: number, input: unknown, depth: number): void {
    if (isAbsent(input)) return;
    checkDepth(depth);
    this.inner.appendCopy(arena, slot, input, depth);
  }

  copy(arena: Arena, slot: number, source: Arena, from: number, depth: number): void {
    this.inner.copy(arena, slot, source, from, depth);
  }

  append(arena: Arena, slot: number): number {
    return this.isSet(arena, slot) ? this.at(arena, slot) : this.inner.append(arena, slot);
  }

  at(arena: Arena, slot: number): number {
    return this.inner.at(arena, slot, 0);
  }

  ensure(arena: Arena, slot: number): unknown {
    return this.inner.element().read(arena, this.append(arena, slot));
  }

  override getterSource(source: ViewSource, offset: number): string {
    const classIn = this.inner.elementClassIn;
    if (classIn === undefined) return super.getterSource(source, offset);
    const element = `${source.u32(`${source.u32("w", offset / 4 + DATA)}>>>2`, 0)}>>>2`;
    return `${WORD}if(${source.u32("w", offset / 4)}!==0)return ${source.newView(classIn, element, false)}`;
  }
}
