import type { RawArrays } from "@offheap/pool";
import type { Store } from "@offheap/reusable/layout";
import {
  ALWAYS,
  DATA,
  FIXED64,
  GROUP,
  IMPLICIT,
  LENGTH,
  MAX_DEPTH,
  MESSAGE,
  ONEOF,
  OPTIONAL,
  UTF8,
  WIRE_LENGTH,
} from "./codes.js";
import { encodeNumber, encodePacked } from "./encode-numbers.js";
import { childOf, type Field, type Plan } from "./plan.js";
import { closingOf } from "./reader.js";
import { sizeOf } from "./scalars.js";
import { findBadUtf8 } from "./utf8.js";
import { RECORD_BYTES, type Writer } from "./writer.js";

/** Writes the message at `slot`, last field first. */
export function encodeFields(writer: Writer, store: Store, plan: Plan, slot: number, depth: number): void {
  if (depth > MAX_DEPTH) throw new RangeError(`Cannot encode ${plan.name}: messages nest more than ${MAX_DEPTH} deep`);
  const raw = store.raw();
  const { i32, u32 } = raw;
  const unknown = (slot + plan.unknownOffset) >>> 2;
  if (!plan.isEntry && i32[unknown + LENGTH] !== 0) {
    writer.reserve(u32[unknown + LENGTH]);
    writer.bytes(raw, u32[unknown + DATA], u32[unknown + LENGTH]);
  }

  const { fields } = plan;
  for (let index = fields.length - 1; index >= 0; index--) {
    const field = fields[index];
    const member = slot + field.offset;
    const first = i32[member >>> 2];
    switch (field.holder) {
      case IMPLICIT:
        if (first !== 0 || (sizeOf(field.kind) === 8 && i32[(member >>> 2) + 1] !== 0)) {
          encodeValue(writer, store, raw, field, member, depth);
        }
        break;
      case ALWAYS:
        encodeValue(writer, store, raw, field, member, depth);
        break;
      case OPTIONAL:
        if (first !== 0) encodeValue(writer, store, raw, field, field.layout.at(store, member, 0), depth);
        else if (field.isRequired) throw new TypeError(`Cannot encode ${field.name}: it is required, and is not set`);
        break;
      case ONEOF:
        if (first === field.index + 1) {
          encodeValue(writer, store, raw, field, field.layout.at(store, member, field.index), depth);
        }
        break;
      default:
        if (first !== 0) encodeList(writer, store, raw, field, member, depth);
    }
  }
}

function encodeList(writer: Writer, store: Store, raw: RawArrays, field: Field, member: number, depth: number): void {
  const count = raw.u32[(member >>> 2) + LENGTH];
  if (field.isPacked) {
    const before = writer.length;
    encodePacked(writer, raw, field.kind, raw.u32[(member >>> 2) + DATA], count);
    encodeHead(writer, (field.tag & ~7) | WIRE_LENGTH, writer.length - before);
    return;
  }
  for (let index = count - 1; index >= 0; index--) {
    encodeValue(writer, store, raw, field, field.layout.at(store, member, index), depth);
  }
}

function encodeValue(writer: Writer, store: Store, raw: RawArrays, field: Field, slot: number, depth: number): void {
  const { kind, tag } = field;
  if (kind <= FIXED64) {
    writer.reserve(RECORD_BYTES);
    encodeNumber(writer, raw, kind, slot);
    writer.varint32(tag);
  } else if (kind === MESSAGE) {
    const before = writer.length;
    const plan = childOf(field);
    encodeFields(writer, store, plan, slot, plan.isEntry ? depth : depth + 1);
    encodeHead(writer, tag, writer.length - before);
  } else if (kind === GROUP) {
    encodeTag(writer, closingOf(tag));
    encodeFields(writer, store, childOf(field), slot, depth + 1);
    encodeTag(writer, tag);
  } else {
    encodeBytes(writer, raw, field, slot);
  }
}

function encodeBytes(writer: Writer, raw: RawArrays, field: Field, slot: number): void {
  const length = raw.u32[(slot >>> 2) + LENGTH];
  writer.reserve(length);
  const isAscii = writer.bytes(raw, raw.u32[(slot >>> 2) + DATA], length);
  // Text that was set from bytes can hold anything.
  if (!isAscii && field.kind === UTF8) {
    const bad = findBadUtf8(writer.block.u8, writer.at, writer.at + length);
    if (bad >= 0) throw new TypeError(`Cannot encode ${field.name}: it is not valid UTF-8 at byte ${bad - writer.at}`);
  }
  encodeHead(writer, field.tag, length);
}

function encodeHead(writer: Writer, tag: number, length: number): void {
  writer.reserve(RECORD_BYTES);
  writer.varint32(length);
  writer.varint32(tag);
}

function encodeTag(writer: Writer, tag: number): void {
  writer.reserve(RECORD_BYTES);
  writer.varint32(tag);
}
