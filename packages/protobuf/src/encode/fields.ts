import type { RawArrays } from "@offheap/pool";
import type { Store } from "@offheap/reusable/layout";
import {
  ALWAYS,
  BOXED,
  DATA,
  FIXED64,
  GROUP,
  IMPLICIT,
  INT32,
  LENGTH,
  LIST,
  MAX_DEPTH,
  MESSAGE,
  ONEOF,
  OPTIONAL,
  RECORD_BYTES,
  UTF8,
  WIRE_LENGTH,
} from "../codes.js";
import { childOf, type Field, type Plan } from "../schema/plan.js";
import { sizeOf } from "../schema/scalars.js";
import { closingOf } from "../wire/tags.js";
import { findBadUtf8 } from "../wire/utf8.js";
import { encodeNumber, encodePacked } from "./numbers.js";
import type { Writer } from "./writer.js";

// The encoder that walks a plan, for hosts that forbid generated code. generate.ts calls its steps for what is rare.

export function tooDeep({ name }: Plan): Error {
  return new RangeError(`Cannot encode ${name}: messages nest more than ${MAX_DEPTH} deep`);
}

export function notSet({ name }: Field): Error {
  return new TypeError(`Cannot encode ${name}: it is required, and is not set`);
}

export function encodeUnknown(writer: Writer, raw: RawArrays, blob: number): void {
  writer.reserve(raw.u32[blob + LENGTH]);
  writer.bytes(raw, raw.u32[blob + DATA], raw.u32[blob + LENGTH]);
}

/** Writes the message at `slot`, last field first. */
export function encodeFields(writer: Writer, store: Store, plan: Plan, slot: number, depth: number): void {
  if (depth > MAX_DEPTH) throw tooDeep(plan);
  const raw = store.raw();
  const { i32 } = raw;
  const unknown = (slot + plan.unknownOffset) >>> 2;
  if (!plan.isEntry && i32[unknown + LENGTH] !== 0) encodeUnknown(writer, raw, unknown);

  const { fields, presence } = plan;
  const base = slot >>> 2;
  for (let index = fields.length - 1; index >= 0; index--) {
    const word = presence[index];
    if (word < 0 || i32[(base + word) | 0] !== 0) encodeMember(writer, store, raw, fields[index], slot, depth);
  }
}

function encodeMember(
  writer: Writer,
  store: Store,
  raw: RawArrays,
  field: Field,
  message: number,
  depth: number,
): void {
  const { container } = field;
  const member = message + field.offset;
  const word = member >>> 2;
  const first = raw.i32[word];
  let slot = member;
  if (container === OPTIONAL || container === BOXED) {
    if (first === 0) throw notSet(field);
    slot = container === OPTIONAL ? member + field.valueOffset : raw.u32[raw.i32[word + DATA] >>> 2];
  } else if (container === IMPLICIT) {
    // Only a number of two words comes here with a first word of 0.
    if (first === 0 && raw.i32[word + 1] === 0) return;
  } else if (container === ONEOF) {
    if (first !== field.index + 1) return;
    slot = field.layout.at(store, member, field.index);
  } else if (container !== ALWAYS) {
    encodeList(writer, store, raw, field, member, depth);
    return;
  }
  encodeValue(writer, store, raw, field, slot, depth);
}

export function encodeList(
  writer: Writer,
  store: Store,
  raw: RawArrays,
  field: Field,
  member: number,
  depth: number,
): void {
  const count = raw.u32[(member >>> 2) + LENGTH];
  const data = raw.u32[(member >>> 2) + DATA];
  if (field.isPacked) {
    const before = writer.length;
    encodePacked(writer, raw, field.kind, data, count);
    writer.record((field.tag & ~7) | WIRE_LENGTH, writer.length - before);
    return;
  }
  for (let index = count - 1; index >= 0; index--) {
    const slot = field.container === LIST ? raw.u32[(data >>> 2) + index] : data + index * sizeOf(field.kind);
    encodeValue(writer, store, raw, field, slot, depth);
  }
}

export function encodeValue(
  writer: Writer,
  store: Store,
  raw: RawArrays,
  field: Field,
  slot: number,
  depth: number,
): void {
  const { kind, tag } = field;
  const first = raw.i32[slot >>> 2];
  if (kind <= INT32 && first >= 0) {
    writer.record(tag, first);
  } else if (kind <= FIXED64) {
    writer.reserve(RECORD_BYTES);
    encodeNumber(writer, raw, kind, slot);
    writer.varint32(tag);
  } else if (kind === MESSAGE) {
    const before = writer.length;
    const plan = childOf(field);
    encodeFields(writer, store, plan, slot, plan.isEntry ? depth : depth + 1);
    writer.record(tag, writer.length - before);
  } else if (kind === GROUP) {
    encodeTag(writer, closingOf(tag));
    encodeFields(writer, store, childOf(field), slot, depth + 1);
    encodeTag(writer, tag);
  } else {
    encodeBytes(writer, raw, field, slot);
  }
}

export function encodeBytes(writer: Writer, raw: RawArrays, field: Field, slot: number): void {
  const length = raw.u32[(slot >>> 2) + LENGTH];
  writer.reserve(length);
  const isAscii = writer.bytes(raw, raw.u32[(slot >>> 2) + DATA], length);
  // Text that was set from bytes can hold anything.
  if (!isAscii && field.kind === UTF8) {
    const bad = findBadUtf8(writer.block.u8, writer.at, writer.at + length);
    if (bad >= 0) throw new TypeError(`Cannot encode ${field.name}: it is not valid UTF-8 at byte ${bad - writer.at}`);
  }
  writer.record(field.tag, length);
}

export function encodeTag(writer: Writer, tag: number): void {
  writer.reserve(RECORD_BYTES);
  writer.varint32(tag);
}
