import { checkInteger } from "@offheap/pool";
import type { List } from "../api.js";
import { mayReach } from "../codecs/input.js";
import type { BoxedListCodec, ListCodec, PlainListCodec } from "../codecs/list.js";
import type { Guard } from "../guard.js";
import { DATA, LENGTH } from "../slot.js";
import { ARENA, badIndex, CODEC, checkLive, forJson, GUARD, INSPECT, RunFacade, SLOT } from "./facade.js";

/** Not a generator, which the optimiser cannot remove. */
class ListIterator implements IterableIterator<unknown> {
  private index = 0;
  private readonly list: List<unknown>;

  constructor(list: List<unknown>) {
    this.list = list;
  }

  next(): IteratorResult<unknown> {
    const done = this.index >= this.list.length;
    return { done, value: done ? undefined : this.list.get(this.index++) } as IteratorResult<unknown>;
  }

  [Symbol.iterator](): this {
    return this;
  }
}

abstract class ListFacade<C extends ListCodec = ListCodec> extends RunFacade<C> implements List<unknown> {
  abstract add(): unknown;
  abstract get(index: number): unknown;

  push(value: unknown): void {
    if (DEBUG) checkLive(this);
    this[CODEC].push(this[ARENA], this[SLOT], value, 0);
  }

  set(index: number, value: unknown): void {
    const element = addressAt(this, index);
    this[CODEC].element().write(this[ARENA], element, value);
  }

  pop(): unknown {
    const { length } = this;
    if (length === 0) return undefined;
    const value = this.get(length - 1);
    setLength(this, length - 1);
    return value;
  }

  insert(index: number, value: unknown): void {
    const { length } = this;
    checkIndex(index, length + 1);
    this.push(value);
    rotate(this, length, index);
  }

  remove(index: number): void {
    const { length } = this;
    checkIndex(index, length);
    rotate(this, index, length - 1);
    setLength(this, length - 1);
  }

  resize(length: number): void {
    this.reserve(length);
    for (let next = this.length; next < length; next++) this[CODEC].add(this[ARENA], this[SLOT]);
    setLength(this, length);
  }

  reserve(capacity: number): void {
    if (DEBUG) checkLive(this);
    this[CODEC].reserve(this[ARENA], this[SLOT], checkInteger("A list's length", capacity));
  }

  clear(): void {
    if (DEBUG) checkLive(this);
    setLength(this, 0);
  }

  [Symbol.iterator](): Iterator<unknown> {
    return new ListIterator(this);
  }

  toJSON(): unknown[] {
    return Array.from(this, forJson);
  }

  [INSPECT](): unknown[] {
    return [...this];
  }
}

/** generate.ts has quicker forms of it for numbers. */
export class PlainList extends ListFacade<PlainListCodec> {
  add(): unknown {
    if (DEBUG) checkLive(this);
    return this[CODEC].element().read(this[ARENA], this[CODEC].add(this[ARENA], this[SLOT]), undefined);
  }

  get(index: number): unknown {
    return this[CODEC].element().read(this[ARENA], addressAt(this, index), undefined);
  }
}

export class BoxedList extends ListFacade<BoxedListCodec> {
  /** Where the last popped element lies, which the caller may still read. */
  #popped = -1;

  add(): unknown {
    if (DEBUG) checkLive(this);
    const codec = this[CODEC];
    const element = codec.add(this[ARENA], this[SLOT]);
    return codec.element().open(this[ARENA], element, DEBUG ? guardAt(this, this.length - 1) : undefined);
  }

  get(index: number): unknown {
    const element = addressAt(this, index);
    const guard = DEBUG ? guardAt(this, index) : undefined;
    return this[CODEC].element().read(this[ARENA], element, guard);
  }

  override push(value: unknown): void {
    if (this.#popped === this.length && mayReach(this[ARENA], value))
      this[CODEC].pushOver(this[ARENA], this[SLOT], value);
    else super.push(value);
    this.#popped = -1;
  }

  override pop(): unknown {
    const index = this.length - 1;
    if (index >= 0) this.#popped = index;
    const guard = DEBUG && index >= 0 ? guardAt(this, index) : undefined;
    const value = super.pop();
    if (DEBUG && guard) guard.isHeld = () => this[ARENA].raw().u32[(this[SLOT] >>> 2) + LENGTH] === index;
    return value;
  }
}

function checkIndex(index: number, length: number): void {
  if (typeof index !== "number" || index >>> 0 !== index || index >= length) throw badIndex(index, length);
}

export function addressAt(list: ListFacade, index: number): number {
  checkIndex(index, list.length);
  return list[CODEC].at(list[ARENA], list[SLOT], index);
}

export function guardAt(list: BoxedList, index: number): Guard {
  return list[CODEC].guardAt(list[ARENA], list[SLOT], index, list[GUARD]);
}

function setLength(list: ListFacade, length: number): void {
  list[ARENA].raw().u32[(list[SLOT] >>> 2) + LENGTH] = length;
}

let held = /* @__PURE__ */ new Uint8Array(8);

/** Moves the item at `from` to `to`, and those between by one place. */
function rotate(list: ListFacade, from: number, to: number): void {
  const { u8, u32 } = list[ARENA].raw();
  const size = list[CODEC].itemSize;
  const source = u32[(list[SLOT] >>> 2) + DATA] + from * size;
  const target = source + (to - from) * size;
  if (held.length < size) held = new Uint8Array(size);
  for (let index = 0; index < size; index++) held[index] = u8[source + index];
  if (from < to) u8.copyWithin(source, source + size, target + size);
  else u8.copyWithin(target + size, target, source);
  for (let index = 0; index < size; index++) u8[target + index] = held[index];
}
