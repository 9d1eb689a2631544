import { wrongType } from "@offheap/pool";
import type { Bytes, List } from "./api.js";
import type { Arena } from "./arena.js";
import { BytesCodec } from "./codecs/bytes.js";
import type { Codec } from "./codecs/codec.js";
import { FieldCodec } from "./codecs/field.js";
import { InlineOptional, OptionalCodec } from "./codecs/optional.js";
import type { Member } from "./codecs/record.js";
import type { Guard } from "./guard.js";
import { ARENA, CODEC, checkLive, GUARD, SLOT } from "./values/facade.js";
import { addressAt, BoxedList, guardAt } from "./values/list.js";
import { MessageFacade } from "./values/message.js";

// These are functions, not methods, so that a message's members can have any names.

function memberOf(message: unknown, key: unknown): Member {
  if (!(message instanceof MessageFacade)) throw wrongType("message", "a message's value", message);
  if (DEBUG) checkLive(message);
  return message[CODEC].member(key);
}

function optionalOf(message: unknown, key: unknown): Member<OptionalCodec> {
  const member = memberOf(message, key);
  if (member.codec instanceof OptionalCodec) return member as Member<OptionalCodec>;
  throw wrongType("The name", "that of an optional member", key);
}

function bytesIn(codec: Codec, arena: Arena, slot: number, guard: Guard | undefined, key: unknown): Bytes {
  if (codec instanceof BytesCodec) return codec.open(arena, slot, guard) as Bytes;
  if (codec instanceof InlineOptional && codec.inner instanceof BytesCodec)
    return codec.bytes(arena, slot, guard) as Bytes;
  throw wrongType("The name or index", "that of a text or a blob", key);
}

type TextOrBlob<M> = { [Key in keyof M & string]: M[Key] extends string | Bytes | undefined ? Key : never }[keyof M &
  string];

/** The UTF-8 of a text, to read or set with no string made. If it is optional, setting them makes it present. */
export function bytesOf(list: List<string | undefined, never, unknown>, index: number): Bytes;
export function bytesOf<M extends object>(message: M, key: TextOrBlob<M>): Bytes;
export function bytesOf(holder: object, key: string | number): Bytes {
  if (holder instanceof BoxedList) {
    const slot = addressAt(holder, key as number);
    return bytesIn(
      holder[CODEC].element(),
      holder[ARENA],
      slot,
      DEBUG ? guardAt(holder, key as number) : undefined,
      key,
    );
  }
  const { codec, offset } = memberOf(holder, key);
  const message = holder as MessageFacade;
  return bytesIn(codec, message[ARENA], message[SLOT] + offset, message[GUARD], key);
}

/**
 * Makes an optional member present, empty unless it already was, and returns it. For text, that is its `Bytes`. It
 * refuses a `utf8(n)` field, which has none.
 */
export function ensure<M extends object, Key extends keyof M & string>(
  message: M,
  key: Key,
): NonNullable<M[Key]> extends string ? Bytes : NonNullable<M[Key]> {
  const { codec, offset } = optionalOf(message, key);
  // TypeScript cannot tell such a member from text.
  if (codec.inner instanceof FieldCodec && codec.inner.field.kind === "utf8") {
    throw new TypeError(`${key} is a utf8(n) field, which has no Bytes. Assign a string to it`);
  }
  const facade = message as MessageFacade;
  return codec.ensure(facade[ARENA], facade[SLOT] + offset, facade[GUARD]) as never;
}

/** Whether an optional member is present, which one with a fallback does not show. */
export function isSet<M extends object>(message: M, key: keyof M & string): boolean {
  const { codec, offset } = optionalOf(message, key);
  return codec.isSet((message as MessageFacade)[ARENA], (message as MessageFacade)[SLOT] + offset);
}

/** Makes any member read as new, and so an optional one absent. It keeps the storage. */
export function unset<M extends object>(message: M, key: keyof M & string): void {
  const { codec, offset } = memberOf(message, key);
  codec.clear((message as MessageFacade)[ARENA], (message as MessageFacade)[SLOT] + offset);
}
