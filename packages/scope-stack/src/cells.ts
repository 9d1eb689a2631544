import {
  checkInteger,
  type Field,
  type Struct,
  type StructAccess,
  struct,
  type TypedArrayType,
  wrongType,
} from "@offheap/pool";
import type { Out, Scoped, ScopedArray } from "./api.js";
import { ALIGN, noted, orFull, takeZeroed } from "./blocks.js";
import { afterScope, lifeOf } from "./debug.js";
import type { Scopes } from "./scopes.js";
import { accessOf } from "./structs.js";

/** Vector instructions load arrays best, and some only, from this alignment. */
const ARRAY_ALIGN = 16;

class StackArray<T> implements ScopedArray<T> {
  readonly address: Scoped<"bytes">;
  readonly length: number;
  private readonly scopes: Scopes;
  private readonly type: TypedArrayType<T>;
  private readonly life: number;
  private array: ArrayLike<unknown> | null = null;

  constructor(scopes: Scopes, type: TypedArrayType<T>, address: number, length: number) {
    this.address = address as Scoped<"bytes">;
    this.length = length;
    this.scopes = scopes;
    this.type = type;
    this.life = DEBUG ? lifeOf(scopes, address) : 0;
  }

  get value(): T {
    const { scopes, address } = this;
    if (DEBUG && lifeOf(scopes, address) !== this.life) throw afterScope(scopes, address);
    // An array that growth has detached is empty.
    if (this.array === null || this.array.length === 0) {
      this.array = new this.type(scopes.memory.raw().buffer as ArrayBuffer, address, this.length) as ArrayLike<unknown>;
    }
    return this.array as T;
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
  readonly address: Scoped<"bytes">;
  private readonly view: { value: unknown };

  constructor(address: number, view: { value: unknown }) {
    this.address = address as Scoped<"bytes">;
    this.view = view;
  }

  get value(): unknown {
    return this.view.value;
  }

  set value(value: unknown) {
    this.view.value = value;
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
    return new StackOut(noted(scopes, block, cell.size, "out"), view(block));
  };
}
