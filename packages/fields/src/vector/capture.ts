import { wrongType } from "@offheap/pool";

/** The most elements that one store takes from anything but a typed array. It is what ends an endless iterator. */
const MAX_AT_ONCE = 2 ** 26;

/** How a `bytes` view gives its elements in one piece. */
export const AS_TYPED_ARRAY: unique symbol = /* @__PURE__ */ Symbol("as typed array");

export function notIterable(label: string, values: unknown): Error {
  return wrongType(`The values for ${label}`, "an array, a typed array or another iterable", values);
}

function tooMany(label: string): Error {
  return new RangeError(`${label} takes at most ${MAX_AT_ONCE} values at once. Use a typed array, or push them.`);
}

/** A plain copy of a vector's values: an array, or a typed array. */
export function captureAll(label: string, values: unknown, element: (value: unknown) => unknown): ArrayLike<unknown> {
  const copy: unknown[] = [];
  if (Array.isArray(values)) {
    const { length } = values;
    if (length > MAX_AT_ONCE) throw tooMany(label);
    for (let index = 0; index < length; index++) copy[index] = element(values[index]);
    return copy;
  }
  if (typeof values !== "object" || values === null || !(Symbol.iterator in values)) throw notIterable(label, values);
  // Not the array's own `slice`, which on a Buffer makes no copy.
  if (ArrayBuffer.isView(values)) return Uint8Array.prototype.slice.call(values);
  if (AS_TYPED_ARRAY in values) return (values[AS_TYPED_ARRAY] as () => Uint8Array)();
  for (const value of values as Iterable<unknown>) if (copy.push(element(value)) > MAX_AT_ONCE) throw tooMany(label);
  return copy;
}
