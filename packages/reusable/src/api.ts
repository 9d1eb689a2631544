import type { CopiesAs, Field, Input as FieldInput, Value as FieldValue, Handle, Memory, Plain } from "@offheap/pool";

declare const TYPES: unique symbol;

/** Plain JSON. The manual gives its form. */
export type Capacity = null | number | Capacity[] | { [member: string]: Capacity };

/** How a type lives in a resource. A type joins by having such an object, never through a base class. */
export interface Reusable<T, C = Capacity> {
  /** An empty value, with that capacity reserved. */
  create(resource: Resource, capacity?: C): T;
  /** Makes it read as new. It frees nothing. */
  clear(value: T): void;
  /** The most that it has used since it was created, or `previous` wherever that is more. It is plain JSON. */
  measure(value: T, previous?: C): C;
}

export interface ResourceStats {
  /** Allocated since the last `release()`, with the holes that growth has left. */
  usedBytes: number;
  reservedBytes: number;
}

/** An arena: its blocks are freed together. You can destructure the methods. */
export interface Resource extends Disposable {
  readonly memory: Memory;
  /** Zeroed bytes. `align` is 8 unless you ask for more. */
  alloc: (bytes: number, align?: number) => Handle<"bytes", "resource">;
  /** Has `release()` call `destructor`. */
  defer: (destructor: () => void) => void;
  /** Runs the destructors, newest first, and gives the pages back. The resource can then be used again. */
  release: () => void;
  stats: () => ResourceStats;
  dispose: () => void;
}

/** The bytes of a blob or of a text. */
export interface Bytes extends CopiesAs<Uint8Array> {
  readonly length: number;
  readonly capacity: number;
  get(index: number): number;
  /** Replaces them with a copy of `source`, or of a range of it. */
  set(source: Uint8Array | Bytes, start?: number, end?: number): void;
  /** New bytes are zero. */
  resize(length: number): void;
  clear(): void;
  /** A typed array on the memory itself, good until they next change. It is never checked. */
  view(): Uint8Array;
}

/**
 * `T` is what an element reads as, and `In` what can be copied into one. Shrinking keeps the elements' storage. An
 * element stays valid while the list grows or is reordered, and expires when it leaves the list or is overwritten.
 */
export interface List<T, In = T, Added = T> extends Iterable<T> {
  readonly length: number;
  readonly capacity: number;
  /** Appends an empty element, and returns it. For text, that is its `Bytes`. */
  add(): Added;
  /** Appends a copy of one value. */
  push(value: In): void;
  get(index: number): T;
  /** What `get(index)` returned before expires. To reorder elements, use `swap` or `sort`. */
  set(index: number, value: In): void;
  /** The last element, which can be read until the list next changes; or `undefined` if there is none. */
  pop(): T | undefined;
  insert(index: number, value: In): void;
  remove(index: number): void;
  /** Exchanges two elements, and copies neither. */
  swap(first: number, second: number): void;
  /** A stable sort in place. `compare` is as for an array, and may not change the list. */
  sort(compare: (a: T, b: T) => number): void;
  /** New elements are empty. */
  resize(length: number): void;
  reserve(capacity: number): void;
  clear(): void;
}

/** A list of entries that can also be used by key, in amortised constant time. Where a key is there twice, the last counts. */
export interface KeyedList<Key, Value, In = Value>
  extends List<{ key: Key; value: Value }, { readonly key?: Key | undefined; readonly value?: In | undefined }> {
  lookup(key: Key): Value | undefined;
  has(key: Key): boolean;
  /** Replaces the key's value, or else appends an entry. */
  put(key: Key, value: In): void;
  /** Returns whether the key was there. The last entry takes its place. */
  delete(key: Key): boolean;
}

/** At most one of several members. `Cases` gives each one's `value`, `input` and `object` types. */
export type Oneof<Cases extends Record<string, { value: unknown; input: unknown; object: unknown }>> = (
  | { [Name in keyof Cases]: { readonly case: Name; readonly value: Cases[Name]["value"] } }[keyof Cases]
  | { readonly case: undefined; readonly value: undefined }
) & {
  set<Name extends keyof Cases>(name: Name, value: Cases[Name]["input"]): void;
  /** Makes it that case, empty unless it already was, and returns the value. For text, that is its `Bytes`. */
  select<Name extends keyof Cases>(name: Name): Cases[Name]["object"];
  clear(): void;
} & CopiesAs<
    | { [Name in keyof Cases]: { case: Name; value: Plain<Cases[Name]["value"]> } }[keyof Cases]
    | { case: undefined; value: undefined }
  >;

/** A built-in type. As a member it reads as `Value`, and `Input` can be copied into it. */
export interface BuiltIn<Instance, Value, Input> extends Reusable<Instance> {
  readonly [TYPES]: { value: Value; input: Input };
}

/** What a member of this type reads as. */
export type ValueOf<M> = M extends () => infer Later
  ? ValueOf<Later>
  : M extends { readonly [TYPES]: { value: infer Value } }
    ? Value
    : M extends Field
      ? FieldValue<M, "manual">
      : M extends { create(resource: Resource): infer T }
        ? T
        : never;

/** What can be copied into a member of this type. */
export type InputOf<M> = M extends () => infer Later
  ? InputOf<Later>
  : M extends { readonly [TYPES]: { input: infer Input } }
    ? Input
    : M extends Field
      ? FieldInput<M, "manual">
      : never;

/** A value on its own. A type that does not read as an object is put in a cell. */
export type InstanceOf<M> = M extends { create(resource: Resource): infer T }
  ? T
  : ValueOf<M> extends Primitive
    ? { value: ValueOf<M> }
    : ValueOf<M>;

type ObjectOf<M> = M extends TextType ? Bytes : ValueOf<M>;

export interface TextType extends BuiltIn<{ value: string }, string, string | Uint8Array | Bytes> {}
export interface BlobType extends BuiltIn<Bytes, Bytes, Uint8Array | Bytes> {}

type ListOf<E> = List<ValueOf<E>, InputOf<E>, ObjectOf<E>>;
export interface ListType<E> extends BuiltIn<ListOf<E>, ListOf<E>, Iterable<InputOf<E>> & object> {}

export interface OptionalType<E, Absent = undefined> extends Reusable<{ value: ValueOf<E> | Absent }> {
  // Not through `BuiltIn`, whose arguments would be worked out before a message that holds itself has a type.
  readonly [TYPES]: { value: ValueOf<E> | Absent; input: InputOf<E> | undefined | null };
}

type Primitive = number | bigint | boolean | string;

/** What an optional of this type can read as while it is absent. */
export type FallbackOf<M> = object extends M
  ? Primitive | Uint8Array
  : M extends Field
    ? Extract<FieldValue<M, "manual">, Primitive>
    : M extends TextType
      ? string
      : M extends BlobType
        ? Uint8Array
        : never;

type OneofOf<Cases> = Oneof<{
  [Name in keyof Cases & string]: {
    value: ValueOf<Cases[Name]>;
    input: InputOf<Cases[Name]>;
    object: ObjectOf<Cases[Name]>;
  };
}>;
type OneofInput<Cases> =
  | { [Name in keyof Cases]: { readonly case: Name; readonly value: InputOf<Cases[Name]> } }[keyof Cases]
  | { readonly case: undefined };
export interface OneofType<Cases> extends BuiltIn<OneofOf<Cases>, OneofOf<Cases>, OneofInput<Cases>> {}

type MessageOf<Members> = { -readonly [Name in keyof Members]: ValueOf<Members[Name]> };
type MessageInput<Members> = {
  readonly [Name in keyof Members]?: InputOf<Members[Name]> | ValueOf<Members[Name]> | undefined;
};
export interface MessageType<Members> extends BuiltIn<MessageOf<Members>, MessageOf<Members>, MessageInput<Members>> {
  readonly name: string;
}

/** One use of an instance. Disposing it again does nothing. */
export interface Lease<T> extends Disposable {
  /** It throws once the lease has ended. */
  readonly value: T;
  dispose(): void;
}

export interface ManagerOptions<C> {
  /** What errors and reports call it. */
  name?: string;
  /** Leases of an instance between checks of whether it has grown or is too large, and must be rebuilt. Default: 1000. */
  rebuildEvery?: number;
  /** What `capacity()` gave in an earlier run. */
  capacity?: C;
}

export interface ManagerStats extends ResourceStats {
  /** Leases that have not ended. */
  live: number;
  instances: number;
  rebuilds: number;
}

/** Lends out instances, each in a resource of its own. You can destructure the methods. */
export interface Manager<T, C = Capacity> extends Disposable {
  readonly memory: Memory;
  /** An empty instance that no other lease has. */
  acquire: () => Lease<T>;
  /**
   * Lends an instance to `body`, which may not return a promise, a generator, or a view or typed array on the
   * instance. There is no lease object, and `argument` can take the place of a closure.
   */
  scope: <Result, Argument = void>(body: (value: T, argument: Argument) => Result, argument?: Argument) => Result;
  /** What it has learnt so far. */
  capacity: () => C;
  stats: () => ManagerStats;
  /** Ends the leases too. */
  dispose: () => void;
}

export type CapacityOf<M> = M extends { measure(...values: never[]): infer C } ? C : Capacity;
