import {
  checkInteger,
  defineView,
  type Field,
  type Struct,
  type StructAccess,
  struct,
  type TypedArrayType,
  viewToJSON,
  wrongType,
} from "@offheap/pool";
import type { Out, Scoped, ScopedArray } from "../api.js";
import type { Scopes } from "../scopes/scopes.js";
import { ALIGN, noted, orFull, takeZeroed } from "./bytes.js";
import { accessOf } from "./structs.js";

/** Vector instructions load arrays best, and some only, from this alignment. */
const ARRAY_ALIGN = 16;

class StackArray<T> implements ScopedArray<T> {
  readonly #scopes: Scopes;
  readonly #stamp: number;
  readonly #address: number;
  readonly #length: number;
  readonly #type: TypedArrayType<T>;
  #array: ArrayLike<unknown> | null = null;
  readonly toJSON = viewToJSON;

  constructor(scopes: Scopes, type: TypedArrayType<T>, address: number, length: number) {
    this.#scopes = scopes;
    this.#stamp = scopes.stamp;
    this.#address = address;
    this.#length = length;
    this.#type = type;
  }

  static {
    defineView<StackArray<unknown>>(StackArray.prototype, {
      name: "stack.array",
      memoryOf: (array) => array.#scopes.memory,
      addressOf: (array) => array.address,
      toObject: ({ address, length, value }) => ({ address, length, value: (value as Uint8Array).slice() }),
    });
  }

  get address(): Scoped<"bytes"> {
    if (this.#stamp !== this.#scopes.stamp) this.#scopes.renew(this.#address, this.#stamp);
    return this.#address as Scoped<"bytes">;
  }

  get length(): number {
    return this.#length;
  }

  get value(): T {
    const { address } = this;
    // An array that growth has detached is empty.
    if (this.#array === null || this.#array.length === 0) {
      const buffer = this.#scopes.memory.raw().buffer as ArrayBuffer;
      this.#array = new this.#type(buffer, address, this.#length) as ArrayLike<unknown>;
    }
    return this.#array as T;
  }
}

export function allocArray<T>(scopes: Scopes, type: TypedArrayType<T>, length: number): ScopedArray<T> {
  const width = type?.BYTES_PER_ELEMENT;
  if (typeof type !== "function" || !width) throw wrongType("array's type", "a typed array's constructor", type);
  const bytes = checkInteger("array's length", length, 0, 2 ** 32 / width) * width;
  const block = orFull(scopes, takeZeroed(scopes, bytes, ARRAY_ALIGN), bytes);
  return new StackArray(scopes, type, noted(scopes, block, bytes, "array"), length);
}

type Cell = Struct<"out", { value: Field }>;

class StackOut implements Out<unknown> {
  readonly #scopes: Scopes;
  readonly #stamp: number;
  readonly #address: number;
  readonly #view: { value: unknown };
  readonly toJSON = viewToJSON;

  constructor(scopes: Scopes, address: number, view: { value: unknown }) {
    this.#scopes = scopes;
    this.#stamp = scopes.stamp;
    this.#address = address;
    this.#view = view;
  }

  static {
    defineView<StackOut>(StackOut.prototype, {
      name: "stack.out",
      memoryOf: (out) => out.#scopes.memory,
      addressOf: (out) => out.address,
      keys: ["address", "value"],
    });
  }

  get address(): Scoped<"bytes"> {
    if (this.#stamp !== this.#scopes.stamp) this.#scopes.renew(this.#address, this.#stamp);
    return this.#address as Scoped<"bytes">;
  }

  get value(): unknown {
    return this.#view.value;
  }

  set value(value: unknown) {
    this.#view.value = value;
  }
}

/** By kind for the fields that `ptr()` and its like make anew at each call, so that those generate no code. */
const cellsByKind = /* @__PURE__ */ new Map<string, Cell>();
const cellsByField = /* @__PURE__ */ new WeakMap<Field, Cell>();

function cellOf(field: Field): Cell {
  let cell = cellsByField.get(field);
  if (cell === undefined) {
    cell = struct("out", { value: field });
    if (cell.tail) throw new TypeError("out's field cannot be a tail");
    if (cell.owning) throw new TypeError("out's field cannot own storage, which a module cannot fill. Use stack.of()");
    if (field.kind !== "struct" && field.kind !== "array" && field.kind !== "utf8") {
      cell = cellsByKind.get(field.kind) ?? cell;
      cellsByKind.set(field.kind, cell);
    }
    cellsByField.set(field, cell);
  }
  return cell;
}

/** The stack's `out`. */
export function outAllocator(scopes: Scopes): (field: Field) => Out<unknown> {
  let views: WeakMap<Cell, StructAccess<Cell>["view"]> | undefined;
  return (field) => {
    const cell = cellOf(field);
    views ??= new WeakMap();
    let view = views.get(cell);
    if (view === undefined) {
      view = accessOf(scopes, cell).view;
      views.set(cell, view);
    }
    const block = orFull(scopes, takeZeroed(scopes, cell.size, ALIGN), cell.size);
    return new StackOut(scopes, noted(scopes, block, cell.size, "out"), view(block));
  };
}
