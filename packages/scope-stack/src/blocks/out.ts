import { defineView, type Field, type Struct, type StructAccess, struct, viewToJSON } from "@offheap/pool";
import type { Out, Scoped } from "../api.js";
import type { Scopes } from "../scopes/scopes.js";
import { ALIGN, noted, orFull, takeZeroed } from "./bytes.js";
import { accessOf } from "./structs.js";

type Cell = Struct<"out", { value: Field }>;

class StackOut implements Out<unknown> {
  declare [Symbol.toPrimitive]: Out<unknown>[typeof Symbol.toPrimitive];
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
      isPointer: true,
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

/** Fields that are written in the call are new each time. Those that are spelt alike share a cell, and so generate no code. */
const cellsBySpelling = /* @__PURE__ */ new Map<string, Cell>();
const MAX_SPELLINGS = 256;
const cellsByField = /* @__PURE__ */ new WeakMap<Field, Cell>();
const structNumbers = /* @__PURE__ */ new WeakMap<Field, number>();
let structs = 0;

function spellingOf(field: Field): string {
  if (field.kind === "array") return `${spellingOf(field.element)}[${field.length}]`;
  if (field.kind !== "struct") return `${field.kind}(${field.size})`;
  if (!structNumbers.has(field)) structNumbers.set(field, structs++);
  return String(structNumbers.get(field));
}

function cellOf(field: Field): Cell {
  const known = cellsByField.get(field);
  if (known !== undefined) return known;
  const cell = struct("out", { value: field });
  if (cell.tail) throw new TypeError("out's field cannot be a tail");
  if (cell.owning) throw new TypeError("out's field cannot own storage, which a module cannot fill. Use stack.of()");
  const spelling = spellingOf(field);
  if (!cellsBySpelling.has(spelling)) {
    if (cellsBySpelling.size === MAX_SPELLINGS) cellsBySpelling.clear();
    cellsBySpelling.set(spelling, cell);
  }
  const shared = cellsBySpelling.get(spelling) as Cell;
  cellsByField.set(field, shared);
  return shared;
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
