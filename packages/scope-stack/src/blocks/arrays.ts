import {
  checkInteger,
  defineView,
  type Struct,
  type StructAccess,
  type TypedArrayType,
  toObject,
  viewToJSON,
  wrongType,
} from "@offheap/pool";
import type { Scoped, ScopedArray } from "../api.js";
import type { Scopes } from "../scopes/scopes.js";
import { noted, orFull, takeZeroed } from "./bytes.js";
import { accessOf } from "./structs.js";

/** Vector instructions load arrays best, and some only, from this alignment. */
const ARRAY_ALIGN = 16;

type Elements = { readonly length: number };
type StructArrays = StructAccess<Struct>["array"];

class StackArray implements ScopedArray<Elements> {
  declare [Symbol.toPrimitive]: ScopedArray<Elements>[typeof Symbol.toPrimitive];
  readonly #scopes: Scopes;
  readonly #stamp: number;
  readonly #address: number;
  readonly #length: number;
  /** An array of structs has none, and has its `#elements` from the start. */
  readonly #type: TypedArrayType<Elements> | undefined;
  #elements: Elements | undefined;
  readonly toJSON = viewToJSON;

  constructor(
    scopes: Scopes,
    address: number,
    length: number,
    type: TypedArrayType<Elements> | undefined,
    elements?: Elements,
  ) {
    this.#scopes = scopes;
    this.#stamp = scopes.stamp;
    this.#address = address;
    this.#length = length;
    this.#type = type;
    this.#elements = elements;
  }

  static {
    defineView<StackArray>(StackArray.prototype, {
      name: "stack.array",
      memoryOf: (array) => array.#scopes.memory,
      addressOf: (array) => array.address,
      isPointer: true,
      toObject: ({ address, length, value }) => ({
        address,
        length,
        value: ArrayBuffer.isView(value) ? (value as Uint8Array).slice() : toObject(value),
      }),
    });
  }

  get address(): Scoped<"bytes"> {
    if (this.#stamp !== this.#scopes.stamp) this.#scopes.renew(this.#address, this.#stamp);
    return this.#address as Scoped<"bytes">;
  }

  get length(): number {
    return this.#length;
  }

  get value(): Elements {
    const { address } = this;
    // A typed array that growth has detached is empty.
    if (this.#type !== undefined && (this.#elements === undefined || this.#elements.length === 0)) {
      this.#elements = new this.#type(
        this.#scopes.memory.raw().buffer as ArrayBuffer,
        address,
        this.#length,
      ) as Elements;
    }
    return this.#elements as Elements;
  }
}

function takeArray(scopes: Scopes, bytes: number): number {
  return noted(scopes, orFull(scopes, takeZeroed(scopes, bytes, ARRAY_ALIGN), bytes), bytes, "array");
}

function checkLength(length: number, width: number): number {
  return checkInteger("array's length", length, 0, Math.floor(2 ** 32 / (width || 1)));
}

function arraysOf(scopes: Scopes, struct: Struct): StructArrays {
  if (struct?.kind !== "struct") throw wrongType("array's type", "a struct or a typed array's constructor", struct);
  if (struct.tail) throw new TypeError(`${struct.name} has a tail, so there can be no array of it`);
  if (struct.owning) throw new TypeError(`${struct.name} owns storage, which a module cannot fill. Use stack.of()`);
  return accessOf(scopes, struct).array;
}

/** The stack's `array`. */
export function arrayAllocator(scopes: Scopes): (type: TypedArrayType<Elements> | Struct, length: number) => object {
  let known: WeakMap<Struct, StructArrays> | undefined;
  return (type, length) => {
    if (typeof type === "function" && type.BYTES_PER_ELEMENT) {
      const width = type.BYTES_PER_ELEMENT;
      return new StackArray(scopes, takeArray(scopes, checkLength(length, width) * width), length, type);
    }
    const struct = type as Struct;
    let arrays = known?.get(struct);
    if (arrays === undefined) {
      arrays = arraysOf(scopes, struct);
      known = (known ?? new WeakMap()).set(struct, arrays);
    }
    // A view is checked against the bytes of one struct, so an empty array has those too.
    const block = takeArray(scopes, (checkLength(length, struct.size) || 1) * struct.size);
    return new StackArray(scopes, block, length, undefined, arrays(block, length));
  };
}
