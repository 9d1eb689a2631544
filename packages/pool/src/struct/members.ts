import type { ViewKind } from "../view/api.js";
import { defineView } from "../view/define.js";
import type { ViewGuard } from "../view/guard-api.js";
import type { Indexed } from "../view/kind.js";
import type { ArrayField, Field, Struct, TailField } from "./api.js";
import { closeOverArray, closeOverStruct } from "./closures.js";
import type { ArrayCode, Binding, Codec, LengthOf, Member, OwningSupport, StructCode } from "./codec.js";
import { owningOf } from "./fields.js";
import { generateArray, generateStruct } from "./generate.js";
import { textCodec, wordCodec } from "./leaves.js";
import { overlongTail } from "./refs.js";
import { detach, elementsOf, replace } from "./replace.js";
import { arrayNameOf } from "./scalars.js";

function define(
  { memory }: Binding,
  { prototype, addressOf }: StructCode | ArrayCode,
  kind: Pick<ViewKind<object>, "name" | "keys" | "indexed" | "toObject">,
): void {
  defineView(prototype, { ...kind, memoryOf: () => memory, addressOf: (view) => addressOf(view) >>> 0 });
}

/** The accessors of `struct`, made once for each binding. */
export function structCode(binding: Binding, struct: Struct): StructCode {
  let code = binding.structs.get(struct);
  if (code === undefined) {
    const members = Object.entries(struct.fields).map(([key, field]): Member => {
      const label = `${struct.name}.${key}`;
      const offset = struct.offsetOf(key);
      const lengthAt = field.kind === "tail" && struct.tail ? struct.tail.lengthOffset - offset : 0;
      return { key, label, field, offset, ...codecOf(binding, field, label, lengthAt) };
    });
    code = generateStruct(binding, struct, members) ?? closeOverStruct(binding, struct, members);
    define(binding, code, { name: struct.name, keys: Object.keys(struct.fields), toObject: code.copy });
    binding.structs.set(struct, code);
  }
  return code;
}

/** `lengthAt` is where a tail's length lies, from its first element. */
export function codecOf(binding: Binding, field: Field, label: string, lengthAt = 0): Codec {
  if (field.kind === "owning") return (binding.owning as OwningSupport).codecOf(field, label);
  if (field.kind === "array" || field.kind === "tail") return arrayCodec(binding, field, label, lengthAt);
  if (field.kind === "struct") {
    const { read, fill } = structCode(binding, field);
    return { read, fill, write: wholeWriter(binding, field, label, fill, () => 1) };
  }
  const name = arrayNameOf(field);
  return name ? wordCodec(binding, field, label, name) : textCodec(binding, field, label);
}

/** The `write` of a nested struct or an array. */
function wholeWriter(
  binding: Binding,
  field: Field,
  label: string,
  fill: Codec["fill"],
  lengthOf: LengthOf,
): Codec["write"] {
  if (owningOf.has(field)) return (binding.owning as OwningSupport).writerOf(field, label, fill, lengthOf);
  return (address, value, block, guard, stamp) => {
    const length = lengthOf(address, block, guard);
    const copy = detach(label, field, value, length);
    // The copying ran the value's getters and iterators, which may have freed the block.
    if (guard.stamp !== stamp) guard.renew(block >>> 0, stamp);
    replace(binding, field, fill, address, copy, length);
  };
}

function* elements(this: Indexed): Iterator<unknown> {
  for (let index = 0; index < this.length; index++) yield this.get(index);
}

function arrayCode(binding: Binding, field: Field, label: string): { codec: Codec; make: ArrayCode["make"] } {
  const elementLabel = `An element of ${label}`;
  const codec = codecOf(binding, field, elementLabel);
  const element: Member = { key: "", label: elementLabel, field, offset: 0, ...codec };
  const code = generateArray(binding, label, element) ?? closeOverArray(label, element);
  Object.defineProperty(code.prototype, Symbol.iterator, { value: elements });
  define(binding, code, { name: label, indexed: true });
  return { codec, make: code.make };
}

const arrayMakers = /* @__PURE__ */ new WeakMap<StructCode, ArrayCode["make"]>();

/** What makes a view of any number of `struct` in a row, once for each binding. */
export function arrayMaker(binding: Binding, struct: Struct): ArrayCode["make"] {
  if (struct.tail) throw new TypeError(`${struct.name} has a tail, so there can be no array of it`);
  const code = structCode(binding, struct);
  const make = arrayMakers.get(code) ?? arrayCode(binding, struct, `${struct.name}[]`).make;
  arrayMakers.set(code, make);
  return make;
}

function arrayCodec(binding: Binding, field: ArrayField | TailField, label: string, lengthAt: number): Codec {
  const { backing } = binding;
  const { size } = field.element;
  const { codec, make } = arrayCode(binding, field.element, label);

  const fixedLength = field.kind === "array" ? field.length : 0;
  const storedLength = (address: number): number => fixedLength || backing.raw().u32[(address + lengthAt) >>> 2];

  function tailLength(address: number, block: number, guard: ViewGuard): number {
    const length = storedLength(address);
    const bytes = ((address - block) >>> 0) + length * size;
    if (guard.sizeOf !== undefined && bytes > guard.sizeOf(block >>> 0)) throw overlongTail(label, block >>> 0, length);
    // A module may have lengthened its own struct's tail past the end of a shared memory's old arrays.
    if (!backing.fixed && (block >>> 0) + bytes > backing.raw().u8.length) backing.latest();
    return length;
  }
  const lengthOf: LengthOf = field.kind === "array" ? storedLength : tailLength;

  // A typed array of the elements' own type needs no checks.
  const bulk = arrayNameOf(field.element) === field.element.kind ? arrayNameOf(field.element) : undefined;

  function fill(address: number, values: unknown): void {
    const length = storedLength(address);
    const given = elementsOf(label, values, length);
    if (bulk !== undefined && given instanceof backing.raw()[bulk].constructor) {
      (backing.raw()[bulk] as Uint8Array).set(given as ArrayLike<number>, (address >>> 0) / size);
      return;
    }
    const count = Math.min(given.length, length);
    for (let index = 0; index < count; index++) {
      const value = given[index];
      if (value !== undefined) codec.fill(address + index * size, value);
    }
  }

  return {
    read: (address, block, guard, stamp) => make(address, block, guard, stamp, lengthOf(address, block, guard)),
    fill,
    write: wholeWriter(binding, field, label, fill, lengthOf),
  };
}
