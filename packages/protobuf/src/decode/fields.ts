import type { Layout, Store } from "@offheap/reusable/layout";
import {
  ALWAYS,
  BOXED,
  DATA,
  FIXED64,
  LENGTH,
  LIST,
  LONG_BYTES,
  MESSAGE,
  ONEOF,
  OPTIONAL,
  ROOM,
  UTF8,
  WIRE_32,
  WIRE_LENGTH,
  WIRE_START,
  WIRE_VARINT,
} from "../codes.js";
import { childOf, type Field, type Plan } from "../schema/plan.js";
import { closingOf } from "../wire/tags.js";
import { findBadUtf8 } from "../wire/utf8.js";
import type { Decoder } from "./decoder.js";
import { decodePacked, storeNumber } from "./numbers.js";
import { malformed, type Reader, unclosed } from "./reader.js";

// The decoder that walks a plan, for hosts that forbid generated code. generate.ts calls its steps for what is rare.

/** Merges fields into the message at `slot`, up to `end` or, in a group, the tag `closing`. Returns where it stopped. */
export function decodeFields(
  decoder: Decoder,
  store: Store,
  plan: Plan,
  slot: number,
  first: number,
  end: number,
  depth: number,
  closing: number,
): number {
  const { u8 } = decoder.block;
  const { near } = plan;
  let at = first;
  while (at < end) {
    const start = at;
    let tag = u8[at++];
    if (tag >= 0x80) {
      at = decoder.tag(plan, start, end);
      tag = decoder.low;
    }
    const field = tag >= 0 && tag < near.length ? near[tag] : plan.far.get(tag);
    if (field === undefined) {
      if (tag === closing && closing !== 0) return at;
      at = decodeUnknown(decoder, store, plan, slot, tag, start, at, end, depth);
      continue;
    }

    const { kind } = field;
    const member = slot + field.offset;
    const wire = tag & 7;
    if (wire === WIRE_LENGTH) {
      let length = u8[at];
      if (length < 0x80 && length < end - at) at++;
      else {
        at = decoder.length(field, at, end);
        length = decoder.low;
      }
      if (kind <= FIXED64) decodePacked(decoder, store, field, member, at, at + length);
      else if (kind === MESSAGE) decodeNested(decoder, store, field, member, at, at + length, depth, 0);
      else decodeBytes(decoder, store, field, valueSlot(decoder, store, field, member), at, length);
      at += length;
    } else if (wire === WIRE_START) {
      at = decodeNested(decoder, store, field, member, at, end, depth, closingOf(tag));
    } else {
      let low = u8[at];
      let high = 0;
      if (wire === WIRE_VARINT && low < 0x80 && at < end) at++;
      else {
        at =
          wire === WIRE_VARINT
            ? decoder.varint(field, at, end)
            : decoder.fixed(field, at, end, wire === WIRE_32 ? 4 : 8);
        ({ low, high } = decoder);
      }
      if (field.allowed === undefined || field.allowed.has(low)) {
        const address = valueSlot(decoder, store, field, member);
        storeNumber(store.raw(), address, kind, low, high);
      } else keepUnknown(decoder, store, plan, slot, start, at);
    }
  }
  if (closing !== 0) throw unclosed(plan, closing, end);
  return at;
}

/** Where the field's next value goes. */
function valueSlot(decoder: Decoder, store: Store, field: Field, member: number): number {
  const { container } = field;
  if (container <= ALWAYS) return member;
  if (container !== OPTIONAL) {
    // A message that comes again is merged, and takes no more room.
    const present = container === BOXED ? 1 : container === ONEOF ? field.index + 1 : -1;
    if (store.raw().i32[member >>> 2] !== present) decoder.budget -= field.cost;
    if (decoder.budget < 0) store.refuse();
    return addValue(store, field, member);
  }
  store.raw().i32[member >>> 2] = 1;
  return member + field.valueOffset;
}

function addValue(store: Store, { container, layout, index, clearedWords }: Field, member: number): number {
  if (container === ONEOF) return layout.add(store, member, index);
  const { i32, u32 } = store.raw();
  const list = member >>> 2;
  const length = i32[list + LENGTH];
  const isAppended = container === LIST || (container === BOXED && length === 0);
  if (!isAppended || length >= i32[list + ROOM] || clearedWords === undefined) return layout.add(store, member);
  const element = u32[(i32[list + DATA] >>> 2) + length];
  const first = element >>> 2;
  for (let at = 0, count = clearedWords.length; at < count; at++) i32[first + clearedWords[at]] = 0;
  i32[list + LENGTH] = length + 1;
  return element;
}

function decodeNested(
  decoder: Decoder,
  store: Store,
  field: Field,
  member: number,
  start: number,
  end: number,
  depth: number,
  closing: number,
): number {
  const plan = childOf(field);
  if (!plan.isEntry) {
    if (depth >= decoder.maxDepth) throw decoder.tooDeep(field, start);
    return decodeFields(decoder, store, plan, valueSlot(decoder, store, field, member), start, end, depth + 1, closing);
  }
  const entry = valueSlot(decoder, store, field, member);
  if (plan.firstValue !== 0) store.raw().i32[(entry + plan.fields[1].offset) >>> 2] = plan.firstValue;
  decodeFields(decoder, store, plan, entry, start, end, depth, 0);
  decoder.keys.replaceDuplicate(store.raw(), member, plan.fields[0]);
  return end;
}

export function decodeBytes(
  reader: Reader,
  store: Store,
  field: Field,
  slot: number,
  start: number,
  length: number,
): void {
  const run = slot >>> 2;
  let { i32 } = store.raw();
  if (length > i32[run + ROOM]) {
    (field.valueLayout as Layout).reserve(store, slot, length);
    ({ i32 } = store.raw());
  }
  i32[run + LENGTH] = length;
  if (length > LONG_BYTES && field.kind !== UTF8) {
    reader.block.copyTo(store.raw().u8, i32[run + DATA] >>> 0, start, length);
    return;
  }
  const { view, u8 } = reader.block;
  const end = start + length;
  let word = i32[run + DATA] >>> 2;
  let seen = 0;
  let at = start;
  for (; at + 4 <= end; at += 4) {
    const bits = view.getInt32(at, true);
    i32[word++] = bits;
    seen |= bits;
  }
  if (at < end) {
    const bits = view.getInt32(at, true) & ~(-1 << ((end - at) << 3));
    i32[word] = bits;
    seen |= bits;
  }
  if ((seen & 0x80808080) !== 0 && field.kind === UTF8) {
    const bad = findBadUtf8(u8, start, end);
    if (bad >= 0) throw malformed(field, bad, "the string is not valid UTF-8");
  }
}

/** Passes a field that the plan lacks, whose tag runs from `start` to `first`. Returns its end. */
export function decodeUnknown(
  reader: Reader,
  store: Store,
  plan: Plan,
  slot: number,
  tag: number,
  start: number,
  first: number,
  end: number,
  depth: number,
): number {
  const at = reader.skip(plan, tag, start, first, end, depth);
  const bad = plan.textExtensions.has(tag) ? findBadUtf8(reader.block.u8, at - reader.low, at) : -1;
  if (bad >= 0) throw malformed(plan, bad, `the string of extension ${tag >>> 3} is not valid UTF-8`);
  if (!plan.isEntry) keepUnknown(reader, store, plan, slot, start, at);
  return at;
}

export function keepUnknown(reader: Reader, store: Store, plan: Plan, slot: number, start: number, end: number): void {
  const blob = slot + plan.unknownOffset;
  const length = store.raw().u32[(blob >>> 2) + LENGTH];
  const data = plan.unknownLayout.reserve(store, blob, length + end - start);
  const { u8, u32 } = store.raw();
  reader.block.copyTo(u8, data + length, start, end - start);
  u32[(blob >>> 2) + LENGTH] = length + end - start;
}
