import { checkFit, type Field, type RawArrays, type Struct, struct, toObject, u32 } from "@offheap/pool";
import type { Arena } from "../arena/arena.js";
import { HEADER_BYTES } from "../arena/slot.js";
import { arrayOf, CHECK, type ViewSource } from "../views/source.js";
import { Codec } from "./codec.js";

export function copyBytes(arena: Arena, to: number, source: Arena, from: number, bytes: number): void {
  const { u8 } = arena.raw();
  if (source.memory === arena.memory) u8.copyWithin(to, from, from + bytes);
  else u8.set(source.raw().u8.subarray(from, from + bytes), to);
}

function hasView({ kind }: Field): boolean {
  return kind === "struct" || kind === "array";
}

/** One of pool's fields. A struct or an array is stored after a header, since it has views. */
export abstract class FieldCodec extends Codec {
  readonly field: Field;
  /** What errors call it. */
  readonly label: string;
  private readonly start: number;

  constructor(field: Field, label: string) {
    const start = hasView(field) ? HEADER_BYTES : 0;
    super(start + field.size, field.align, hasView(field), { zeros: [[start, field.size]] });
    this.field = field;
    this.label = label;
    this.start = start;
  }

  override link(words: Uint32Array, slot: number, life: number): void {
    if (this.isObject) super.link(words, slot, life);
  }

  toPlain(arena: Arena, slot: number): unknown {
    const value = this.read(arena, slot);
    return this.isObject ? toObject(value as object) : value;
  }

  fill(arena: Arena, slot: number, input: unknown): void {
    this.write(arena, slot, input);
  }

  copy(arena: Arena, slot: number, source: Arena, from: number): void {
    copyBytes(arena, slot + this.start, source, from + this.start, this.field.size);
  }
}

/** A number or a bool, which is one element of a typed array. */
export class ScalarCodec extends FieldCodec {
  readonly array: keyof RawArrays;
  readonly shift: number;
  private readonly isBool: boolean;

  constructor(field: Field, label: string, array: keyof RawArrays) {
    super(field, label);
    this.array = array;
    this.shift = Math.log2(field.size);
    this.isBool = field.kind === "bool";
  }

  read(arena: Arena, slot: number): unknown {
    const value = (arena.raw()[this.array] as Uint8Array)[slot >>> this.shift];
    return this.isBool ? value !== 0 : value;
  }

  override write(arena: Arena, slot: number, input: unknown): void {
    checkFit(this.label, this.field, input);
    (arena.raw()[this.array] as Uint8Array)[slot >>> this.shift] = this.isBool ? Number(input) : (input as number);
  }

  /** An expression for the value in `element`. */
  loadSource(element: string): string {
    return this.isBool ? `${element}!==0` : element;
  }

  /** A statement that throws unless `variable` fits. */
  checkSource(source: ViewSource, variable: string): string {
    return source.code.checkFit(this.label, this.field, variable);
  }

  /** A statement that stores `variable`, which fits, in `element`. */
  storeSource(element: string, variable: string): string {
    return `${element}=${variable}${this.isBool ? "?1:0" : ""};`;
  }

  override getterSource(source: ViewSource, offset: number): string {
    return `${CHECK}return ${this.loadSource(source.element(this.field, "this.#w", offset))}`;
  }

  override setterSource(source: ViewSource, offset: number): string {
    return CHECK + this.checkSource(source, "v") + this.storeSource(source.element(this.field, "this.#w", offset), "v");
  }
}

/** Any other field. pool reads and writes it, as the `value` of a struct that covers the slot. */
class WrappedCodec extends FieldCodec {
  private readonly wrapper: Struct;
  private readonly viewers = new WeakMap<Arena, (slot: number) => Record<string, unknown>>();

  constructor(field: Field, label: string, wrapper: Struct) {
    super(field, label);
    // An array's view names its wrapper in its own errors, so that wrapper is named after the member.
    this.wrapper = field.kind === "array" ? wrapperOf(field, label) : wrapper;
  }

  read(arena: Arena, slot: number): unknown {
    return this.viewAt(arena, slot).value;
  }

  override write(arena: Arena, slot: number, input: unknown): void {
    try {
      this.viewAt(arena, slot).value = input;
    } catch (error) {
      throw this.relabelled(error);
    }
  }

  /** pool's error names the wrapper, which the user has never seen. */
  private relabelled(error: unknown): unknown {
    const wrapped = `${this.wrapper.name}.value`;
    if (!(error instanceof TypeError || error instanceof RangeError) || !error.message.includes(wrapped)) return error;
    const message = error.message.replace(wrapped, () => this.label);
    return error instanceof RangeError ? new RangeError(message) : new TypeError(message);
  }

  private viewAt(arena: Arena, slot: number): Record<string, unknown> {
    let view = this.viewers.get(arena);
    if (view === undefined) {
      view = arena.memory.of(this.wrapper, { guard: arena }).view;
      this.viewers.set(arena, view);
    }
    arena.raw();
    return view(slot);
  }
}

function wrapperOf(field: Field, name: string): Struct {
  return struct(name, hasView(field) ? { unused: u32, life: u32, value: field } : { value: field });
}

/** The members of one field type share a wrapper, so that the optimiser sees few shapes. */
const wrappers = /* @__PURE__ */ new WeakMap<object, Struct>();

/** It is undefined for what is not a field, or has a tail. */
export function fieldCodec(type: object, label: string): FieldCodec | undefined {
  const field = type as Field;
  let wrapper = wrappers.get(field);
  if (wrapper === undefined) {
    try {
      // pool refuses a struct of anything but fields.
      wrapper = wrapperOf(field, "A member");
    } catch {
      return undefined;
    }
    wrappers.set(field, wrapper);
  }
  if (wrapper.tail) return undefined;
  if (wrapper.owning) {
    throw new TypeError(
      `${label} is or has a field of @offheap/fields, which a message cannot hold. Use text(), blob(), list() or optional().`,
    );
  }
  const array = arrayOf(field);
  return array ? new ScalarCodec(field, label, array) : new WrappedCodec(field, label, wrapper);
}
