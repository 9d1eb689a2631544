import { alignUp, checkInteger, checkObject, isU32, show, wrongType } from "../arguments.js";
import type { Field, Fields, Struct, TailLayout } from "./api.js";
import { checkMember, define, isField, MAX_SIZE, owningOf } from "./fields.js";
import type { Owning } from "./storage-api.js";

const LENGTH_SIZE = 4;

/** Refuses the names that JavaScript would move or drop, or that a view needs for itself. */
function checkNames(name: string, fields: object): void {
  const keys = Object.keys(fields);
  const refuse = (key: unknown, why: string): never => {
    throw new TypeError(`${name} cannot have a field named ${show(key)}: ${why}. Rename it.`);
  };
  const index = keys.find((key) => String(Number(key) >>> 0) === key);
  if (index !== undefined && keys.length > 1) refuse(index, "JavaScript reorders such keys, which changes the layout");
  if (keys.includes("toJSON")) refuse("toJSON", "JSON.stringify calls it");
  if (isField(Object.getPrototypeOf(fields))) refuse("__proto__", "in an object literal it makes no property");
  for (const key of Object.getOwnPropertySymbols(fields)) refuse(key, "a field's name is a string");
}

/** Declares a struct with the C layout of wasm32. The fields are laid out in the order written. */
export function struct<const Name extends string, F extends Fields>(name: Name, fields: F): Struct<Name, F> {
  if (typeof name !== "string") throw wrongType("A struct's name", "a string", name);
  checkObject(`${name}'s fields`, fields);
  checkNames(name, fields);
  const members = Object.entries(fields);
  const offsets = new Map<string, number>();
  let end = 0;
  let align = 1;
  let tail: TailLayout | undefined;
  let owning: Owning | undefined;

  for (const [key, field] of members) {
    if (isField(field) && field.kind === "tail" && offsets.size === members.length - 1) {
      const lengthOffset = alignUp(end, LENGTH_SIZE);
      end = alignUp(lengthOffset + LENGTH_SIZE, field.align);
      align = Math.max(align, LENGTH_SIZE);
      tail = tailLayout(field.element, lengthOffset, end);
    } else {
      checkMember(`${name}.${key}`, field);
    }
    const owns = owningOf.get(field);
    if (owns) {
      const label = owning?.label ?? `${name}.${key}`;
      owning = Object.freeze({ label, hasRefs: owns.hasRefs || owning?.hasRefs === true });
    }
    end = alignUp(end, field.align);
    offsets.set(key, end);
    end += field.size;
    align = Math.max(align, field.align);
  }

  const size = alignUp(end, align);
  const maxTailLength = tail ? Math.floor((MAX_SIZE - tail.offset) / tail.elementSize) : 0;
  let refOffsets: readonly number[] | undefined;

  const result: Struct<Name, F> = {
    kind: "struct",
    name,
    fields: Object.freeze(Object.fromEntries(members)) as F,
    size,
    align,
    tail,
    owning,
    offsetOf(field) {
      const offset = offsets.get(field);
      if (offset === undefined) throw new RangeError(`${name} has no field ${show(field)}`);
      return offset;
    },
    sizeWith(tailLength = 0) {
      if (!isU32(tailLength) || tailLength > maxTailLength) {
        checkInteger(`${name}'s tailLength${tail ? "" : " (it has no tail)"}`, tailLength, 0, maxTailLength);
      }
      return tail ? Math.max(size, tail.offset + tailLength * tail.elementSize) : size;
    },
    // Lazy, since a large array of refs makes a long list.
    get refOffsets() {
      refOffsets ??= Object.freeze(
        members.flatMap(([key, field]) => refOffsetsOf(field).map((offset) => offset + result.offsetOf(key))),
      );
      return refOffsets;
    },
  };
  return define(result as Struct, Object.values(result.fields)) as Struct<Name, F>;
}

function tailLayout(element: Field, lengthOffset: number, offset: number): TailLayout {
  const refOffsets = Object.freeze(refOffsetsOf(element));
  return Object.freeze({ lengthOffset, offset, elementSize: element.size, refOffsets });
}

export function refOffsetsOf(field: Field): readonly number[] {
  if (field.kind === "ref" || field.kind === "tagged") return [0];
  if (field.kind === "struct") return field.refOffsets;
  const offsets: number[] = [];
  if (field.kind === "array") {
    const inner = refOffsetsOf(field.element);
    for (let start = 0; inner.length > 0 && start < field.size; start += field.element.size) {
      for (const offset of inner) offsets.push(start + offset);
    }
  }
  return offsets;
}

export function checkStruct(value: unknown, expected = "a struct"): asserts value is Struct {
  if (!isField(value) || value.kind !== "struct") throw wrongType("The type", expected, value);
}
