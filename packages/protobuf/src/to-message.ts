import type { DescField, DescMessage, UnknownField } from "@bufbuild/protobuf";
import { type ReflectMessage, reflect } from "@bufbuild/protobuf/reflect";
import { BinaryReader, BinaryWriter, WireType } from "@bufbuild/protobuf/wire";
import { isWrapperDesc, FeatureSet_FieldPresence as Presence } from "@bufbuild/protobuf/wkt";
import { type Bytes, isSet } from "@offheap/reusable";
import { MAX_DEPTH } from "./codes.js";
import { keyOf } from "./schema/names.js";

type Members = Record<string, unknown>;

/** It goes through protobuf-es's reflection, which gives wrappers, `Struct` and `jstype` their forms. */
export function toReflected(desc: DescMessage, value: Members, depth: number): ReflectMessage {
  if (depth > MAX_DEPTH)
    throw new RangeError(`Cannot copy ${desc.typeName}: messages nest more than ${MAX_DEPTH} deep`);
  const copy = reflect(desc, undefined, false);
  for (const field of desc.fields) {
    const member = value[keyOf(field.oneof ?? field)];
    if (field.fieldKind === "list") {
      const list = copy.get(field);
      for (const element of member as Iterable<unknown>) list.add(copyOf(field, element, depth));
    } else if (field.fieldKind === "map") {
      const map = copy.get(field);
      for (const entry of member as Iterable<Members>) map.set(entry.key, copyOf(field, entry.value, depth));
    } else if (field.oneof) {
      const choice = member as Members;
      if (choice.case === keyOf(field)) copy.set(field, copyOf(field, choice.value, depth));
    } else if (field.message && isWrapperDesc(field.message)) {
      if (member !== undefined) (copy.message as unknown as Members)[field.localName] = copyOfScalar(member);
    } else if ((field.presence === Presence.IMPLICIT && !field.message) || isSet(value, keyOf(field))) {
      copy.set(field, copyOf(field, member, depth));
    }
  }
  const unknown = value.$unknown as Bytes;
  if (unknown.length > 0) copy.setUnknown(splitUnknown(desc, unknown.view().slice()));
  return copy;
}

function copyOf(field: DescField, value: unknown, depth: number): unknown {
  return field.message ? toReflected(field.message, value as Members, depth + 1) : copyOfScalar(value);
}

function copyOfScalar(value: unknown): unknown {
  return typeof value === "object" ? (value as Bytes).view().slice() : value;
}

function splitUnknown(desc: DescMessage, bytes: Uint8Array): UnknownField[] {
  const fields: UnknownField[] = [];
  const reader = new BinaryReader(bytes);
  while (reader.pos < reader.len) {
    const [no, wireType] = reader.tag();
    // protobuf-es writes a closed enum's unknown value anew, in its shortest form.
    const isEnum = wireType === WireType.Varint && desc.fields.some((f) => f.number === no && f.fieldKind === "enum");
    const data = isEnum ? new BinaryWriter().int32(reader.int32()).finish() : reader.skip(wireType, no, MAX_DEPTH);
    fields.push({ no, wireType, data });
  }
  return fields;
}
