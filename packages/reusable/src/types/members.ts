import { wrongType } from "@offheap/pool";
import type { Bytes, List } from "../api.js";
import type { Arena } from "../arena/arena.js";
import { BytesCodec } from "../codecs/bytes.js";
import type { Codec } from "../codecs/codec.js";
import { FieldCodec } from "../codecs/field.js";
import { ListCodec } from "../codecs/list.js";
import { MessageCodec } from "../codecs/message.js";
import { InlineOptional, OptionalCodec } from "../codecs/optional.js";
import type { Member } from "../codecs/record.js";
import { UnwrappedOptional } from "../codecs/unwrapped.js";
import { accessOf, type ViewAccess, wrongInput } from "../views/view.js";

// These are functions, not methods, so that they take none of the names that a message's members could have.

function messageAccess(message: object): ViewAccess {
  const access = accessOf(message);
  if (access?.codecOf(message) instanceof MessageCodec) return access;
  throw wrongInput("message", "a message's value", message);
}

function memberOf(access: ViewAccess, message: object, key: unknown): Member {
  return (access.codecOf(message) as MessageCodec).member(key);
}

function optionalOf(access: ViewAccess, message: object, key: unknown): Member<OptionalCodec> {
  const member = memberOf(access, message, key);
  if (member.codec instanceof OptionalCodec) return member as Member<OptionalCodec>;
  throw wrongType("The name", "that of an optional member", key);
}

function bytesIn(codec: Codec, arena: Arena, slot: number, key: unknown): Bytes {
  if (codec instanceof BytesCodec) return codec.open(arena, slot);
  if (codec instanceof InlineOptional && codec.inner instanceof BytesCodec) return codec.bytes(arena, slot);
  if (codec instanceof UnwrappedOptional && codec.member().codec instanceof BytesCodec) {
    if (codec.isSet(arena, slot)) return codec.ensure(arena, slot) as Bytes;
    throw new TypeError(`${key} is absent, and a wrapper has no Bytes until it is present. Use ensure`);
  }
  throw wrongType("The name or index", "that of a text or a blob", key);
}

type TextOrBlob<M> = { [Key in keyof M & string]: M[Key] extends string | Bytes | undefined ? Key : never }[keyof M &
  string];

/** The UTF-8 of a text, to read or set with no string made. If it is optional, setting them makes it present. */
export function bytesOf(list: List<string | undefined, never, unknown>, index: number): Bytes;
export function bytesOf<M extends object>(message: M, key: TextOrBlob<M>): Bytes;
export function bytesOf(view: object, key: string | number): Bytes {
  const access = accessOf(view) ?? messageAccess(view);
  const arena = access.arenaOf(view);
  const slot = access.slotOf(view);
  const own = access.codecOf(view);
  if (own instanceof ListCodec) return bytesIn(own.element(), arena, own.checkedAt(arena, slot, key as number), key);
  const { codec, offset } = memberOf(own instanceof MessageCodec ? access : messageAccess(view), view, key);
  return bytesIn(codec, arena, slot + offset, key);
}

/**
 * Makes an optional member present, empty unless it already was, and returns it. For text, that is its `Bytes`. It
 * refuses a `utf8(n)` field, which has none.
 */
export function ensure<M extends object, Key extends keyof M & string>(
  message: M,
  key: Key,
): NonNullable<M[Key]> extends string ? Bytes : NonNullable<M[Key]> {
  const access = messageAccess(message);
  const { codec, offset } = optionalOf(access, message, key);
  // TypeScript cannot tell such a member from text.
  if (codec.inner instanceof FieldCodec && codec.inner.field.kind === "utf8") {
    throw new TypeError(`${key} is a utf8(n) field, which has no Bytes. Assign a string to it`);
  }
  codec.inner.checkOpens();
  return codec.ensure(access.arenaOf(message), access.slotOf(message) + offset) as never;
}

/** Whether an optional member is present, which one with a fallback does not show. */
export function isSet<M extends object>(message: M, key: keyof M & string): boolean {
  const access = messageAccess(message);
  const { codec, offset } = optionalOf(access, message, key);
  return codec.isSet(access.arenaOf(message), access.slotOf(message) + offset);
}

/** Makes any member read as new, and so an optional one absent. It keeps the storage. */
export function unset<M extends object>(message: M, key: keyof M & string): void {
  const access = messageAccess(message);
  const { codec, offset } = memberOf(access, message, key);
  codec.reset(access.arenaOf(message), access.slotOf(message) + offset);
}
