import type { Field, FieldAccess, Memory, OwningContext, RawArrays } from "@offheap/pool";
import { readsAsView } from "../elements.js";
import { notIterable } from "./capture.js";

// A vector's field is two words: the block of its slots, and its length. An empty one has no block. The bytes after the
// last slot are zero, and the block's size is its capacity.

export const dataAt = (u32: Uint32Array, address: number): number => u32[address >>> 2];
export const lengthAt = (u32: Uint32Array, address: number): number => u32[(address >>> 2) + 1];

const MIN_BYTES = 16;
/** Up to this many bytes a loop is faster than a call. */
const FEW_BYTES = 32;

const roundUp = (bytes: number): number => Math.ceil(bytes / 8) * 8;

/** The changes to vectors of one kind. They run none of the user's code, and one that throws has changed nothing. */
export class Slots {
  readonly context: OwningContext;
  readonly memory: Memory;
  readonly element: FieldAccess;
  readonly stride: number;
  /** What fills a new element, where zeros are not enough. */
  private readonly blank: object | undefined;
  /** Whether an element is stored whole or not at all, and owns no storage. */
  private readonly isFlat: boolean;
  /** The typed array that needs no check of its elements. */
  private readonly bulk: Exclude<keyof RawArrays, "buffer"> | undefined;

  constructor(context: OwningContext, field: Field, stride: number) {
    this.context = context;
    this.memory = context.memory;
    this.element = context.element;
    this.stride = stride;
    this.blank = readsAsView(field) ? (field.kind === "struct" ? {} : []) : undefined;
    this.isFlat = field.kind !== "owning" && !readsAsView(field);
    this.bulk = field.kind in context.memory.raw() ? (field.kind as Slots["bulk"]) : undefined;
  }

  /** Pushes a value that takes no storage, if there is room. That needs no `change`: it frees and drops nothing. */
  pushInPlace(address: number, value: unknown): boolean {
    if (!this.isFlat) return false;
    const length = this.length(address);
    const end = length * this.stride;
    if (end + this.stride > this.capacity(address)) return false;
    const data = this.at(address, 0);
    this.element.fill(data + end, value);
    this.store(address, data, length + 1);
    return true;
  }

  length(address: number): number {
    return lengthAt(this.memory.raw().u32, address);
  }

  /** The address of a slot. */
  at(address: number, index: number): number {
    return dataAt(this.memory.raw().u32, address) + index * this.stride;
  }

  /** Gives an empty vector the values that `captureAll` made. A throw leaves some of them in it. */
  fill(address: number, copy: unknown): void {
    if (copy === undefined) throw notIterable(this.context.label, copy);
    const values = copy as ArrayLike<unknown>;
    const { length } = values;
    if (length === 0) return;
    const data = this.context.alloc(roundUp(length * this.stride));
    this.store(address, data, length);
    this.fillSlots(data, values);
  }

  /** The new elements are stored in a block of their own before the old ones are given up. */
  assign(address: number, values: ArrayLike<unknown>): void {
    const { context, element } = this;
    const { length } = values;
    const data = context.resize(0, roundUp(length * this.stride));
    try {
      if (length > 0) this.fillSlots(data, values);
    } catch (error) {
      element.clear(data, length);
      context.resize(data, 0);
      throw error;
    }
    this.truncate(address, 0);
    this.store(address, data, length);
  }

  set(address: number, index: number, copy: unknown): void {
    this.capacity(address);
    this.element.replace(this.at(address, index), copy);
  }

  push(address: number, copy: unknown): void {
    const length = this.length(address);
    const data = this.reserve(address, length + 1);
    this.store(address, data, length + 1);
    try {
      this.element.fill(data + length * this.stride, copy);
    } catch (error) {
      this.truncate(address, length);
      throw error;
    }
  }

  insert(address: number, index: number, copy: unknown): void {
    const length = this.length(address);
    this.push(address, copy);
    this.rotate(address, length, index);
    this.context.moved(address, index + 1, length + 1, 1);
  }

  remove(address: number, index: number): void {
    const last = this.length(address) - 1;
    this.capacity(address);
    this.rotate(address, index, last);
    this.truncate(address, last);
  }

  swap(address: number, first: number, second: number): void {
    this.capacity(address);
    this.exchange(this.at(address, first), this.at(address, second));
    const higher = Math.max(first, second);
    this.context.moved(address, higher, higher + 1, Math.abs(first - second));
  }

  /** A copy of the bytes of its slots. */
  copy(address: number): Uint8Array<ArrayBuffer> {
    return this.memory.copy(this.at(address, 0), this.length(address) * this.stride);
  }

  /** Puts the slot that was at `order[index]` in `before`, a copy of the slots, at each `index`. */
  reorder(address: number, before: Uint8Array, order: ArrayLike<number>): void {
    const { stride } = this;
    this.capacity(address);
    const data = this.at(address, 0);
    const { u8 } = this.memory.raw();
    for (let index = 0; index < order.length; index++) {
      for (let byte = 0; byte < stride; byte++) u8[data + index * stride + byte] = before[order[index] * stride + byte];
    }
    this.context.moved(address, 0, order.length, order.length);
  }

  resize(address: number, length: number): void {
    const old = this.length(address);
    if (length <= old) {
      this.truncate(address, length);
      return;
    }
    const data = this.reserve(address, length);
    this.store(address, data, length);
    try {
      for (let index = old; this.blank !== undefined && index < length; index++) {
        this.element.fill(data + index * this.stride, this.blank);
      }
    } catch (error) {
      this.truncate(address, old);
      throw error;
    }
  }

  /** A block that is three quarters empty is halved, so that pushing and popping at one length moves nothing. */
  truncate(address: number, length: number): void {
    const capacity = this.capacity(address);
    const data = this.at(address, 0);
    const bytes = length * this.stride;
    this.element.clear(data + bytes, this.length(address) - length);
    this.store(address, length === 0 ? 0 : data, length);
    if (length === 0) this.context.resize(data, 0);
    else if (capacity > Math.max(4 * bytes, 4 * MIN_BYTES))
      this.store(address, this.context.resize(data, roundUp(2 * bytes)), length);
  }

  /** In bytes. Every change asks first, since it throws if the field no longer points at storage. */
  private capacity(address: number): number {
    const data = this.at(address, 0);
    return data === 0 ? 0 : this.context.sizeOf(data);
  }

  /** Returns the block, with room for `length` slots. */
  private reserve(address: number, length: number): number {
    const data = this.at(address, 0);
    const capacity = this.capacity(address);
    const needed = length * this.stride;
    if (needed <= capacity) return data;
    // In a Memory that is nearly full, the room to spare is halved until the block fits.
    for (let spare = Math.max(capacity * 1.5, MIN_BYTES) - needed; ; spare = Math.floor(spare / 2)) {
      try {
        return this.context.resize(data, roundUp(needed + Math.max(spare, 0)));
      } catch (error) {
        if (spare < 8 || (error as { code?: string }).code !== "ERR_OUT_OF_MEMORY") throw error;
      }
    }
  }

  private store(address: number, data: number, length: number): void {
    const { u32 } = this.memory.raw();
    u32[address >>> 2] = data;
    u32[(address >>> 2) + 1] = length;
  }

  private fillSlots(data: number, values: ArrayLike<unknown>): void {
    const { bulk, stride, element } = this;
    if (bulk !== undefined && !Array.isArray(values) && values instanceof this.memory.raw()[bulk].constructor) {
      (this.memory.raw()[bulk] as Uint8Array).set(values as ArrayLike<number>, data / stride);
      return;
    }
    for (let index = 0; index < values.length; index++) element.fill(data + index * stride, values[index]);
  }

  /** Moves the slot at `from` to `to`, and those between by one. */
  private rotate(address: number, from: number, to: number): void {
    const { stride } = this;
    const source = this.at(address, from);
    const target = this.at(address, to);
    if (Math.abs(source - target) <= FEW_BYTES) {
      const step = from < to ? stride : -stride;
      for (let slot = source; slot !== target; slot += step) this.exchange(slot, slot + step);
      return;
    }
    const { u8 } = this.memory.raw();
    const moving = u8.slice(source, source + stride);
    if (from < to) u8.copyWithin(source, source + stride, target + stride);
    else u8.copyWithin(target + stride, target, source);
    u8.set(moving, target);
  }

  private exchange(first: number, second: number): void {
    const { u8 } = this.memory.raw();
    for (let byte = 0; byte < this.stride; byte++) {
      const kept = u8[first + byte];
      u8[first + byte] = u8[second + byte];
      u8[second + byte] = kept;
    }
  }
}
