import { wrongType } from "../arguments.js";
import { createErrorChain } from "../error-chain.js";
import { checkValues } from "../view/values.js";
import type { Field } from "./api.js";
import { type Binding, type Codec, valueAt } from "./codec.js";
import { refOffsetsOf } from "./struct.js";

/** The elements of `values`, which may be fewer than `length` but not more. */
export function elementsOf(label: string, values: unknown, length: number): ArrayLike<unknown> {
  if (typeof values !== "object" || values === null || !(Symbol.iterator in values)) {
    throw wrongType(`The values for ${label}`, "an array or another iterable", values);
  }
  let elements = values as unknown[];
  if (!Array.isArray(values) && !ArrayBuffer.isView(values)) {
    elements = [];
    // An endless iterator is cut off once it has given too many.
    for (const element of values as Iterable<unknown>) if (elements.push(element) > length) break;
  }
  if (elements.length <= length) return elements;
  throw new RangeError(`${label} has room for ${length} elements, got more. A tail's room is alloc's tailLength.`);
}

/** A plain copy of `value`, which may itself be a view of the bytes that it is to replace. */
export function detach(label: string, field: Field, value: unknown, tailLength: number): unknown {
  if (typeof value !== "object" || value === null) return value;
  if (field.kind === "array" || field.kind === "tail") {
    const elements = elementsOf(label, value, field.kind === "array" ? field.length : tailLength);
    // Not the array's own `slice`, which on a Buffer makes no copy.
    if (ArrayBuffer.isView(elements)) return Uint8Array.prototype.slice.call(elements);
    return Array.from(elements, (element) => detach(label, field.element, element, tailLength));
  }
  if (field.kind !== "struct") return value;
  checkValues(field.name, Object.keys(field.fields), value);
  return Object.fromEntries(
    Object.entries(field.fields).map(([key, of]) => [
      key,
      detach(`${field.name}.${key}`, of, valueAt(value, key), tailLength),
    ]),
  );
}

/** The addresses that `count` values of `field` hold, each with its slot. */
export function refsAt({ backing }: Binding, field: Field, address: number, count: number): [number, number][] {
  const offsets = refOffsetsOf(field);
  const { u32 } = backing.raw();
  const refs: [number, number][] = [];
  for (let index = 0; offsets.length > 0 && index < count; index++) {
    for (const offset of offsets) {
      const slot = (address + index * field.size + offset) >>> 0;
      const target = u32[slot >>> 2];
      if (target !== 0 && (target & 1) === 0) refs.push([target, slot]);
    }
  }
  return refs;
}

export function releaseAll({ release }: Binding, refs: [number, number][]): void {
  const errors = createErrorChain();
  errors.tryEach(refs, ([target, slot]) => release?.(target, slot));
  errors.throwIfAny();
}

/**
 * Replaces a whole struct, or an array of `length` elements, or throws and changes nothing. Every new reference
 * is retained before any old one is released, so fields may trade places. `copy` is what `detach` made.
 */
export function replace(
  binding: Binding,
  field: Field,
  fill: Codec["fill"],
  address: number,
  copy: unknown,
  length: number,
): void {
  const { backing } = binding;
  const unit = field.kind === "array" || field.kind === "tail" ? field.element : field;
  const start = address >>> 0;
  const end = start + length * unit.size;
  const refs = (): [number, number][] => (binding.release ? refsAt(binding, unit, start, length) : []);

  const oldRefs = refs();
  const oldBytes = backing.raw().u8.slice(start, end);
  backing.raw().u8.fill(0, start, end);
  try {
    fill(start, copy);
  } catch (error) {
    const retained = refs();
    backing.raw().u8.set(oldBytes, start);
    releaseAll(binding, retained);
    throw error;
  }
  releaseAll(binding, oldRefs);
}
