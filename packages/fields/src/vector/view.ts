import {
  checkInteger,
  defineView,
  type Memory,
  toObject,
  type ViewGuard,
  viewToJSON,
  wrongType,
  wrongValue,
} from "@offheap/pool";
import { AS_TYPED_ARRAY, captureAll } from "./capture.js";
import type { Slots } from "./slots.js";

// These are set by the class below, the only code that can reach a view's private fields.
let addressOf: (view: VectorView) => number;
let slotsOf: (view: VectorView) => Slots;

function plain(value: unknown): unknown {
  return typeof value === "object" && value !== null ? toObject(value) : value;
}

function toArray(view: VectorView): unknown[] {
  const copy: unknown[] = [];
  for (let index = 0, { length } = view; index < length; index++) copy[index] = plain(view.get(index));
  return copy;
}

function checkIndex({ context }: Slots, index: number, end: number): void {
  if (typeof index === "number" && index >>> 0 === index && index < end) return;
  throw wrongValue(`An index of ${context.label}`, `a whole number below ${end}`, index);
}

function oneAtATime({ context }: Slots, method: string): Error {
  return new TypeError(`${method} is for one element of ${context.label}. Call it for each.`);
}

/**
 * It points at the vector's field, and reads the rest from there at each use. A change copies its values first, and reads
 * the vector only inside `change`, since the user's code may run until then.
 */
export class VectorView {
  readonly #slots: Slots;
  readonly #address: number;
  readonly #block: number;
  readonly #guard: ViewGuard;
  #stamp: number;
  readonly toJSON = viewToJSON;

  constructor(slots: Slots, address: number, block: number, guard: ViewGuard, stamp: number) {
    this.#slots = slots;
    this.#address = address | 0;
    this.#block = block | 0;
    this.#guard = guard;
    this.#stamp = stamp;
    if (DEBUG) Object.freeze(this);
  }

  static {
    addressOf = (view) => {
      if (view.#stamp !== view.#guard.stamp) view.#stamp = view.#guard.renew(view.#block >>> 0, view.#stamp);
      return view.#address;
    };
    slotsOf = (view) => view.#slots;
  }

  get length(): number {
    return this.#slots.length(addressOf(this));
  }

  get(index: number): unknown {
    const slots = this.#slots;
    const address = addressOf(this);
    checkIndex(slots, index, slots.length(address));
    return slots.element.read(slots.at(address, index), this.#block, this.#guard, this.#stamp);
  }

  set(index: number, value: unknown): void {
    const slots = this.#slots;
    const copy = slots.element.capture(value);
    this.#change([copy], () => {
      checkIndex(slots, index, slots.length(this.#address));
      slots.set(this.#address, index, copy);
    });
  }

  push(value: unknown, ...more: unknown[]): void {
    const slots = this.#slots;
    if (more.length > 0) throw oneAtATime(slots, "push");
    if (!slots.pushInPlace(addressOf(this), value)) this.#append(value);
  }

  #append(value: unknown): void {
    const slots = this.#slots;
    const copy = slots.element.capture(value);
    this.#change([copy], () => slots.push(this.#address, copy));
  }

  pop(): unknown {
    const { length } = this;
    if (length === 0) return undefined;
    const copy = plain(this.get(length - 1));
    this.remove(length - 1);
    return copy;
  }

  insert(index: number, value: unknown, ...more: unknown[]): void {
    const slots = this.#slots;
    if (more.length > 0) throw oneAtATime(slots, "insert");
    const copy = slots.element.capture(value);
    this.#change([copy], () => {
      checkIndex(slots, index, slots.length(this.#address) + 1);
      slots.insert(this.#address, index, copy);
    });
  }

  remove(index: number, ...more: unknown[]): void {
    const slots = this.#slots;
    if (more.length > 0) throw oneAtATime(slots, "remove");
    this.#change(undefined, () => {
      checkIndex(slots, index, slots.length(this.#address));
      slots.remove(this.#address, index);
    });
  }

  swap(first: number, second: number): void {
    const { length } = this;
    checkIndex(this.#slots, first, length);
    checkIndex(this.#slots, second, length);
    this.#slots.swap(this.#address, first, second);
  }

  sort(compare: (a: unknown, b: unknown) => number): void {
    const slots = this.#slots;
    const { label } = slots.context;
    if (typeof compare !== "function") throw wrongType(`To sort ${label}, compare`, "a function", compare);
    const before = slots.copy(addressOf(this));
    const values = [...this];
    const order = values.map((_, index) => index).sort((a, b) => compare(values[a], values[b]));
    const after = slots.copy(addressOf(this));
    if (after.length !== before.length || after.some((byte, index) => byte !== before[index])) {
      throw new TypeError(`${label} was changed while it was being sorted, and is left so. Let compare only read.`);
    }
    slots.reorder(this.#address, before, order);
  }

  resize(length: number): void {
    const slots = this.#slots;
    checkInteger(`The length of ${slots.context.label}`, length, 0, 2 ** 32 - 1);
    this.#change(undefined, () => slots.resize(this.#address, length));
  }

  clear(): void {
    this.#change(undefined, () => this.#slots.truncate(this.#address, 0));
  }

  assign(values: unknown): void {
    const slots = this.#slots;
    const copy = captureAll(slots.context.label, values, slots.element.capture);
    this.#change(copy, () => slots.assign(this.#address, copy));
  }

  [Symbol.iterator](): IterableIterator<unknown> {
    return new Elements(this);
  }

  #change(values: ArrayLike<unknown> | undefined, action: () => void): void {
    addressOf(this);
    this.#slots.context.change(this.#block, this.#guard, this.#stamp, values, action);
  }
}

/** It goes by index, as an array's iterator does, so the vector may change under it. */
class Elements implements IterableIterator<unknown> {
  readonly #vector: VectorView;
  #index = 0;

  constructor(vector: VectorView) {
    this.#vector = vector;
  }

  next(): IteratorResult<unknown> {
    const done = this.#index >= this.#vector.length;
    if (done) this.#index = 2 ** 32;
    return { done, value: done ? undefined : this.#vector.get(this.#index++) } as IteratorResult<unknown>;
  }

  [Symbol.iterator](): this {
    return this;
  }
}

export class BytesView extends VectorView {
  copy(): Uint8Array<ArrayBuffer> {
    return slotsOf(this).copy(addressOf(this));
  }

  [AS_TYPED_ARRAY](): Uint8Array {
    return this.copy();
  }
}

const kind = {
  indexed: true,
  memoryOf: (view: VectorView): Memory => slotsOf(view).memory,
  addressOf: (view: VectorView): number => addressOf(view) >>> 0,
};
defineView(VectorView.prototype, { ...kind, name: "vector", toObject: toArray });
defineView(BytesView.prototype, { ...kind, name: "bytes", toObject: (view) => (view as BytesView).copy() });
