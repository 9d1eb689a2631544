import type { CopiesAs, Input, NumberField, OwningField, OwningTypes, Plain, Value } from "@offheap/pool";

/**
 * A `vector` field, read and changed in place. It stays good for as long as its record does. A view of an element stays
 * good while the vector grows or is reordered, and ends when that element is removed or overwritten. Storing copies. An
 * index out of bounds is a RangeError, and a call that throws changes nothing.
 */
export interface VectorView<Element, Kind = "manual"> extends Iterable<Value<Element, Kind>> {
  readonly length: number;
  get(index: number): Value<Element, Kind>;
  set(index: number, value: Input<Element, Kind>): void;
  push(value: Input<Element, Kind>): void;
  /**
   * Removes the last element, and returns a plain copy of it, or `undefined` if there is none. A counter releases the
   * references in it, so retain those that you need first.
   */
  pop(): Plain<Value<Element, Kind>> | undefined;
  /** `index` may be `length`. */
  insert(index: number, value: Input<Element, Kind>): void;
  remove(index: number): void;
  swap(first: number, second: number): void;
  /** A stable sort. `compare` is as for an array, and may not change the vector. */
  sort(compare: (a: Value<Element, Kind>, b: Value<Element, Kind>) => number): void;
  /** New elements are as a new record's fields are. */
  resize(length: number): void;
  clear(): void;
  /** Replaces all the elements. */
  assign(values: Iterable<Input<Element, Kind>> & object): void;
}

/** A `bytes` field. */
export interface BytesView<Kind = "manual"> extends VectorView<NumberField, Kind>, CopiesAs<Uint8Array<ArrayBuffer>> {
  copy(): Uint8Array<ArrayBuffer>;
}

interface StringTypes extends OwningTypes {
  readonly value: string;
  readonly input: string;
}

interface BytesTypes extends OwningTypes {
  readonly value: BytesView<this["kind"]>;
  readonly input: Iterable<number> & object;
}

interface VectorTypes<Element> extends OwningTypes {
  readonly value: VectorView<Element, this["kind"]>;
  readonly input: Iterable<Input<Element, this["kind"]>> & object;
}

interface NullableTypes<Element> extends OwningTypes {
  readonly value: Value<Element, this["kind"]> | null;
  readonly input: Input<Element, this["kind"]> | null | undefined;
}

export interface StringField extends OwningField<StringTypes> {}
export interface BytesField extends OwningField<BytesTypes> {}
export interface VectorField<Element> extends OwningField<VectorTypes<Element>> {}
export interface NullableField<Element> extends OwningField<NullableTypes<Element>> {}
