import type { JsonValue, Message } from "@bufbuild/protobuf";
import type { Struct } from "@bufbuild/protobuf/wkt";
import type { BuiltIn, Bytes, KeyedList, List, Oneof } from "@offheap/reusable";

export interface DecodeOptions {
  /** How deep messages and groups may nest, the outermost counting as 1. It is 100, and at most 400. */
  maxDepth?: number | undefined;
  /** The longest input to accept. It is protobuf's own limit, 2 GiB less a byte. */
  maxBytes?: number | undefined;
  /**
   * The most of the Memory that the input may take. By default its nested messages may take 64 times its length and 256 KiB
   * more, and all of it half of the Memory.
   */
  maxMemory?: number | undefined;
}

/** A reusable type with protobuf's binary format. You can destructure the methods. */
export interface ReusableMessage<Shape extends Message>
  extends BuiltIn<MessageValue<Shape>, MessageValue<Shape>, MessageInput<Shape>> {
  readonly name: string;
  /** Replaces the contents of `into`, and returns it. It keeps no hold on `bytes`. After an error, `into` is empty. */
  decode: (bytes: Uint8Array | Bytes, into: MessageValue<Shape>, options?: DecodeOptions) => MessageValue<Shape>;
  /** The length of its encoding. It takes about as long as encoding does. */
  byteLength: (value: MessageValue<Shape>) => number;
  /** Returns the number of bytes written. After an error, such as too small a target, it has written none. */
  encodeInto: (value: MessageValue<Shape>, target: Uint8Array, offset?: number) => number;
  /** Its encoding, in a new array. */
  encode: (value: MessageValue<Shape>) => Uint8Array<ArrayBuffer>;
  /** A copy on the JS heap, as protobuf-es has it. */
  toMessage: (value: MessageValue<Shape>) => Shape;
  /** The reverse: replaces the contents of `into` with a copy of a protobuf-es message, and returns `into`. */
  fromMessage: (message: Shape, into: MessageValue<Shape>) => MessageValue<Shape>;
}

/** The reusable form of a protobuf-es message. `$unknown` holds the fields that the schema lacks, as they came. */
export type MessageValue<Shape extends Message> = {
  [Name in keyof Shape as Exclude<Name, keyof Message>]: MemberValue<Shape[Name]>;
} & { $unknown: Bytes } & Undeclared<Shape>;

type MessageInput<Shape extends Message> = Shape | Members<Shape>;

type Members<Shape extends Message> = {
  readonly [Name in keyof Shape as Exclude<Name, keyof Message>]?:
    | MemberInput<Shape[Name]>
    | MemberValue<Shape[Name]>
    | undefined;
} & { readonly $unknown?: Uint8Array | Bytes | undefined; readonly $typeName?: undefined } & Undeclared<Shape>;

/** A descriptor that was loaded at run time tells nothing of its members. */
type Undeclared<Shape extends Message> = string extends Shape["$typeName"] ? Record<string, unknown> : unknown;

type Scalar = number | bigint | boolean | string | undefined;
type Choice = { case: string | undefined; value?: unknown };

/** protobuf-es types a `Struct` as JSON, and a map as an object with an index. */
type IsStruct<T> = string extends keyof T ? (JsonValue extends T[keyof T] ? true : false) : false;
type IsOneof<T> = [T] extends [Message] ? false : [T] extends [Choice] ? true : false;

type MemberValue<T> = IsOneof<T> extends true ? Oneof<Cases<Extract<T, { case: string }>>> : Value<T>;
type MemberInput<T> = IsOneof<T> extends true ? CaseInput<T> : Input<T>;

type Value<T> = T extends Scalar
  ? T
  : T extends Uint8Array
    ? Bytes
    : T extends Message
      ? MessageValue<T>
      : T extends (infer Element)[]
        ? List<Value<Element>, Input<Element>, Opened<Element>>
        : IsStruct<T> extends true
          ? MessageValue<Struct>
          : KeyedList<Key<T>, Value<T[keyof T]>, Input<T[keyof T]>>;

type Input<T> = T extends string
  ? string | Uint8Array | Bytes
  : T extends Scalar
    ? T
    : T extends Uint8Array
      ? Uint8Array | Bytes
      : T extends Message
        ? MessageInput<T>
        : T extends (infer Element)[]
          ? Iterable<Input<Element>> & object
          : IsStruct<T> extends true
            ? MessageInput<Struct>
            : Iterable<EntryInput<T>> & object;

type Opened<T> = T extends string ? Bytes : Value<T>;

/** protobuf-es types 64-bit and bool keys as strings, so the three cannot be told apart. */
type Key<T> = string extends keyof T ? string | bigint | boolean : number;

interface EntryInput<T> {
  readonly key?: Key<T> | undefined;
  readonly value?: Input<T[keyof T]> | undefined;
}

type Cases<T extends { case: string; value?: unknown }> = {
  [Case in T as Case["case"]]: {
    value: Value<Case["value"]>;
    input: Input<Case["value"]>;
    object: Opened<Case["value"]>;
  };
};

type CaseInput<T> = T extends { case: infer Name extends string; value: infer Held }
  ? { readonly case: Name; readonly value: Input<Held> }
  : { readonly case: undefined };
