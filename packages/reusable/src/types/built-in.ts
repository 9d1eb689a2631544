import { isBytes, wrongType } from "@offheap/pool";
import type { BlobType, FallbackOf, ListType, MessageType, OneofType, OptionalType, TextType } from "../api.js";
import { BoxedListCodec } from "../codecs/boxed-list.js";
import { BytesCodec } from "../codecs/bytes.js";
import type { Codec } from "../codecs/codec.js";
import { ConvertedCodec } from "../codecs/converted.js";
import { FieldCodec } from "../codecs/field.js";
import { MessageCodec, type Prepare } from "../codecs/message.js";
import { OneofCodec } from "../codecs/oneof.js";
import { BoxedOptional, InlineOptional, OptionalCodec } from "../codecs/optional.js";
import { PlainListCodec } from "../codecs/plain-list.js";
import { checkFallback } from "./fallback.js";
import { codecOf, typeOf } from "./traits.js";

// The types take `object`, and are checked when they are called. A stricter bound would make TypeScript look into a
// function that names the message being declared, and lose its type.

function isPlain(codec: Codec | undefined): codec is FieldCodec {
  return codec instanceof FieldCodec && !codec.isObject;
}

/** The codec of a type, or undefined for a function, which is not called until its type is needed. */
function codecNow(what: string, type: object): Codec | undefined {
  return typeof type === "function" ? undefined : codecOf(what, type, what);
}

export function codecLater(what: string, type: object): Codec {
  const codec = codecOf(what, (type as () => unknown)());
  if (codec instanceof MessageCodec) return codec;
  throw new TypeError(`${what} is a function, which must return a message. Give any other type directly`);
}

function optionalCodec(what: string, type: object, fallback?: unknown): OptionalCodec {
  const codec = codecNow(what, type);
  if (codec instanceof OptionalCodec) throw new TypeError(`${what} is optional already`);
  if (!isPlain(codec) && !(codec instanceof BytesCodec)) {
    if (fallback !== undefined) throw new TypeError("Only an optional number, bool, text or blob takes a fallback");
    return new BoxedOptional(codec ?? (() => codecLater(what, type)));
  }
  if (fallback === undefined) return new InlineOptional(codec, undefined);
  if (codec.isObject) {
    if (!isBytes(fallback)) throw wrongType("A blob's fallback", "a Uint8Array", fallback);
    return new InlineOptional(codec, new Uint8Array(fallback));
  }
  if (codec instanceof ConvertedCodec) codec.toStored(fallback);
  else checkFallback(fallback, isPlain(codec) ? codec.field : undefined);
  return new InlineOptional(codec, fallback);
}

function entriesOf(what: string, members: object): [string, object][] {
  if (typeof members !== "object" || members === null) throw wrongType(what, "an object", members);
  return Object.entries(members);
}

/** Text of any length, kept as UTF-8. It reads as a string; `bytesOf` reaches the bytes. */
export function text(): TextType {
  return typeOf(new BytesCodec(true), "text") as TextType;
}

/** Bytes of any length. */
export function blob(): BlobType {
  return typeOf(new BytesCodec(false), "blob") as BlobType;
}

/** Any number of elements. For a message that is not yet declared, pass a function that returns it. */
export function list<Element extends object>(element: Element): ListType<Element> {
  const what = "A list's element";
  const codec = codecNow(what, element);
  const boxed = (): Codec => new BoxedListCodec(codec ?? (() => codecLater(what, element)));
  return typeOf(isPlain(codec) ? new PlainListCodec(codec) : boxed(), "list") as ListType<Element>;
}

/** A member that reads as `undefined`, or as `fallback`, until it is set. It takes a function, as `list` does. */
export function optional<Inner extends object, Fallback extends FallbackOf<Inner> | undefined = undefined>(
  inner: Inner,
  fallback?: Fallback,
): OptionalType<Inner, Extract<Fallback, undefined>> {
  return typeOf(optionalCodec("An optional's value", inner, fallback), "optional") as never;
}

/** At most one of `cases`. Each keeps its own storage. They take functions, as `list` does. */
export function oneof<Cases extends Record<string, object>>(cases: Cases): OneofType<Cases> {
  const entries = entriesOf("A oneof's cases", cases).map(
    ([key, type]) => [key, optionalCodec(`Case ${key}`, type)] as const,
  );
  return typeOf(new OneofCodec(entries), "oneof") as OneofType<Cases>;
}

/** Named members, each of any reusable type. */
export function message<Members extends Record<string, object>>(name: string, members: Members): MessageType<Members> {
  return messageTaking(name, members, undefined) as MessageType<Members>;
}

/** A message that passes each input but its own views through `prepare`. */
export function messageTaking(name: string, members: object, prepare: Prepare | undefined): object {
  if (typeof name !== "string") throw wrongType("A message's name", "a string", name);
  const entries = entriesOf(`${name}'s members`, members).map(([key, type]) => {
    const label = `${name}.${key}`;
    if (key === "toJSON") throw new TypeError(`${label} cannot be a member, since JSON.stringify calls it. Rename it`);
    if (typeof type === "function") throw new TypeError(`${label} is a function. Put it in optional() or list()`);
    return [key, codecOf(label, type, label)] as const;
  });
  return typeOf(new MessageCodec(name, entries, prepare), name);
}
