import { type DescField, type DescMessage, isMessage, type UnknownField } from "@bufbuild/protobuf";
import { type ReflectMessage, reflect } from "@bufbuild/protobuf/reflect";
import { BinaryWriter } from "@bufbuild/protobuf/wire";
import { isWrapperDesc, FeatureSet_FieldPresence as Presence } from "@bufbuild/protobuf/wkt";
import { MAX_DEPTH } from "./codes.js";
import { keyOf, misspellingsOf } from "./schema/names.js";

const STRUCT_KEYS = ["fields", "$unknown"];

/** It goes through protobuf-es's reflection, which knows what is present, and undoes the forms of wrappers and `Struct`. */
function membersOf(message: ReflectMessage, depth: number): object {
  const { desc } = message;
  if (depth > MAX_DEPTH)
    throw new RangeError(`Cannot copy ${desc.typeName}: messages nest more than ${MAX_DEPTH} deep`);
  const members: [string, unknown][] = [["$unknown", joinUnknown(message.getUnknown())]];
  for (const field of desc.fields) {
    // To reflection -0 is not set, though it is written.
    const isImplicit = field.fieldKind === "scalar" && field.presence === Presence.IMPLICIT;
    if (!isImplicit && !message.isSet(field)) continue;
    const value = field.message ? memberOf(message, field, depth) : scalarsOf(message, field, depth);
    members.push(field.oneof ? [keyOf(field.oneof), { case: keyOf(field), value }] : [keyOf(field), value]);
  }
  return Object.fromEntries(members);
}

/** Reflection's own errors for a 64-bit number name no field. */
function scalarsOf(message: ReflectMessage, field: DescField, depth: number): unknown {
  try {
    return memberOf(message, field, depth);
  } catch (cause) {
    throw new RangeError(`Cannot copy ${field.parent.typeName}.${field.name}: ${(cause as Error).message}`, { cause });
  }
}

function memberOf(message: ReflectMessage, field: DescField, depth: number): unknown {
  function one(value: unknown): unknown {
    if (field.message) return membersOf(value as ReflectMessage, depth + 1);
    return typeof value === "bigint" && "longAsString" in field && field.longAsString ? String(value) : value;
  }
  if (field.fieldKind === "list") return Array.from(message.get(field), one);
  if (field.fieldKind === "map") return Array.from(message.get(field), ([key, value]) => ({ key, value: one(value) }));
  const value = one(message.get(field));
  return field.message && !field.oneof && isWrapperDesc(field.message) ? (value as { value: unknown }).value : value;
}

function joinUnknown(fields: readonly UnknownField[] | undefined): Uint8Array | undefined {
  return fields
    ?.reduce((writer, { no, wireType, data }) => writer.tag(no, wireType).raw(data), new BinaryWriter())
    .finish();
}

/** What each input for a message of `desc` passes through. It converts a protobuf-es message, and checks any other's keys. */
export function inputPreparer(desc: DescMessage): (input: unknown) => unknown {
  const { typeName } = desc;
  const misspellings = misspellingsOf(desc);
  return (input) => {
    if (typeof input !== "object" || input === null) return input;
    if (isMessage(input)) {
      if (input.$typeName === typeName) return membersOf(reflect(desc, input, false), 1);
      throw new TypeError(`The values for ${typeName} must be a message of that type, got a ${input.$typeName}`);
    }
    const values = input as Record<string, unknown>;
    for (const [wrong, right] of misspellings) {
      if (values[wrong] === undefined || (wrong in Object.prototype && !Object.hasOwn(values, wrong))) continue;
      throw new TypeError(`${typeName} has no member ${JSON.stringify(wrong)}. Write ${right}`);
    }
    // protobuf-es shows a Struct as JSON, whose keys would all be ignored here.
    if (typeName === "google.protobuf.Struct" && Object.keys(values).some((key) => !STRUCT_KEYS.includes(key))) {
      throw new TypeError(
        `The values for ${typeName} are not plain JSON. Convert it with fromJson(StructSchema, json)`,
      );
    }
    return input;
  };
}

/** What each input for an entry of the map `name` passes through. Anything but an entry would be stored as an empty one. */
export function entryChecker(name: string): (input: unknown) => unknown {
  return (input) => {
    if (typeof input !== "object" || input === null) return input;
    for (const key in input) {
      if (key === "key" || key === "value" || key === "toJSON") continue;
      throw new TypeError(
        `An entry of ${name} is { key, value }, and has no ${JSON.stringify(key)}. To store by key, use put`,
      );
    }
    return input;
  };
}
