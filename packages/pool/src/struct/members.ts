import type { ArrayField, Field, Struct, TailField } from "./api.js";
import { closeOverArray, closeOverStruct } from "./closures.js";
import type { Binding, Codec, Member, StructCode } from "./codec.js";
import { generateArray, generateStruct } from "./generate.js";
import { textCodec, wordCodec } from "./leaves.js";
import { elementsOf, replace } from "./replace.js";
import { arrayNameOf } from "./scalars.js";
import { arrayViewBase, structViewBase } from "./view.js";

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
    Object.setPrototypeOf(code.prototype, structViewBase(struct));
    binding.structs.set(struct, code);
  }
  return code;
}

/** `lengthAt` is where a tail's length lies, from its first element. */
function codecOf(binding: Binding, field: Field, label: string, lengthAt = 0): Codec {
  if (field.kind === "array" || field.kind === "tail") return arrayCodec(binding, field, label, lengthAt);
  if (field.kind === "struct") {
    const { read, fill } = structCode(binding, field);
    return { read, fill, write: (address, value) => replace(binding, { field, label, fill }, address, value) };
  }
  const name = arrayNameOf(field);
  return name ? wordCodec(binding, field, label, name) : textCodec(binding, field, label);
}

function arrayCodec(binding: Binding, field: ArrayField | TailField, label: string, lengthAt: number): Codec {
  const { backing } = binding;
  const elementLabel = `An element of ${label}`;
  const codec = codecOf(binding, field.element, elementLabel);
  const element: Member = { key: "", label: elementLabel, field: field.element, offset: 0, ...codec };
  const { prototype, make } = generateArray(binding, label, element) ?? closeOverArray(label, element);
  Object.setPrototypeOf(prototype, arrayViewBase());

  const fixedLength = field.kind === "array" ? field.length : 0;
  const storedLength = (address: number): number => fixedLength || backing.raw().u32[(address + lengthAt) >>> 2];
  const lengthOf = backing.fixed || field.kind === "array" ? storedLength : coveredLength;

  /** A module may have lengthened its own struct's tail past the end of a shared memory's old arrays. */
  function coveredLength(address: number): number {
    const length = storedLength(address);
    if ((address >>> 0) + length * field.element.size > backing.raw().u8.length) backing.latest();
    return length;
  }

  // A typed array of the elements' own type needs no checks.
  const bulk = arrayNameOf(field.element) === field.element.kind ? arrayNameOf(field.element) : undefined;

  function fill(address: number, values: unknown): void {
    const length = lengthOf(address);
    const elements = elementsOf(label, values, length);
    if (bulk !== undefined && elements instanceof backing.raw()[bulk].constructor) {
      (backing.raw()[bulk] as Uint8Array).set(elements as ArrayLike<number>, (address >>> 0) / field.element.size);
      return;
    }
    const count = Math.min(elements.length, length);
    for (let index = 0; index < count; index++) {
      const value = elements[index];
      if (value !== undefined) codec.fill(address + index * field.element.size, value);
    }
  }

  return {
    read: (address, guard) => make(address, lengthOf(address), guard),
    fill,
    write: (address, value) => replace(binding, { field, label, fill }, address, value, lengthOf(address)),
  };
}
