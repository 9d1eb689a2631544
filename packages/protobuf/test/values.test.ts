import { deepStrictEqual } from "node:assert";
import { runInNewContext } from "node:vm";
import { create, fromBinary, ScalarType, toBinary } from "@bufbuild/protobuf";
import { isWrapperDesc, StructSchema, TimestampSchema, timestampFromMs } from "@bufbuild/protobuf/wkt";
import { createMemory } from "@offheap/pool";
import { reusableMessage } from "@offheap/protobuf";
import { blob, createResource, isSet, list, message } from "@offheap/reusable";
import { describe, expect, test } from "vitest";
import { allTypes, ownSchemas } from "./schemas.js";
import { open } from "./support.js";
import { int, len, str, wire } from "./wire.js";

const schema = ownSchemas();
const all = allTypes();
const LONGS = [ScalarType.INT64, ScalarType.UINT64, ScalarType.SINT64, ScalarType.FIXED64, ScalarType.SFIXED64];
const SAMPLES = { [ScalarType.STRING]: "é", [ScalarType.BOOL]: true, [ScalarType.BYTES]: Uint8Array.of(7) };

/** A value in the form that protobuf-es's types declare. */
function sampleOf(field) {
  if (field.enum) return field.enum.values[0].number;
  if (field.message && field.fieldKind === "message" && !field.oneof && isWrapperDesc(field.message))
    return sampleOf(field.message.fields[0]);
  if (field.message) return create(field.message);
  if (LONGS.includes(field.scalar)) return field.longAsString ? "5" : 5n;
  return SAMPLES[field.scalar] ?? 5;
}

const keyOf = ({ mapKey }) => sampleOf({ scalar: mapKey });

describe.each([...Object.values(all), schema("three.Special")])("each field of $typeName", (desc) => {
  test("takes a value of its declared type, and reads as one, stored or decoded", () => {
    const [stored, decoded] = [open(desc), open(desc)];
    for (const field of desc.fields) {
      const sample = sampleOf(field);
      const name = (field.oneof ?? field).localName;
      const { type, value } = stored;
      type.clear(value);
      if (field.fieldKind === "list") value[name].push(sample);
      else if (field.fieldKind === "map") value[name].put(keyOf(field), sample);
      else if (field.oneof) value[name].set(field.localName, sample);
      else value[name] = sample;

      for (const { [name]: member } of [value, type.decode(type.encode(value), decoded.value)]) {
        let read = field.oneof ? member.value : member;
        if (field.fieldKind === "list") read = member.get(0);
        if (field.fieldKind === "map") read = member.lookup(keyOf(field));
        if (field.fieldKind === "map") expect(member.get(0).key, name).toBe(keyOf(field));
        if (sample instanceof Uint8Array) expect([...read.view()], name).toEqual([7]);
        else if (sample.$typeName) expect(reusableMessage(field.message).byteLength(read), name).toBe(0);
        else expect(read, name).toBe(sample);
      }
    }
  });
});

test("a wrapper of false is false, and an absent one undefined", () => {
  const { type, value } = open(all.proto3);
  expect(value.optionalBoolWrapper).toBeUndefined();
  type.decode(toBinary(all.proto3, create(all.proto3, { optionalBoolWrapper: false })), value);
  expect(value.optionalBoolWrapper).toBe(false);
  value.optionalBoolWrapper = undefined;
  expect(type.byteLength(value)).toBe(0);
});

test.each(["", "1.5", " 1", "0x10", "9223372036854775808", 5, 5n])("a quoted integer refuses %o", (input) => {
  const { value } = open(schema("three.Special"));
  value.quoted = "-9223372036854775808";
  expect(() => {
    value.quoted = input;
  }).toThrow(/quoted/);
  expect(value.quoted).toBe("-9223372036854775808");
});

test("any name works, in a message and in a oneof", () => {
  const { value, read, written } = open(schema("two.Names"));
  const members = [int(1, 1), str(2, "b"), int(3, 2), str(4, "j"), int(5, 3)];
  for (const [part, name, expected] of [
    [str(6, "z"), "z", "z"],
    [int(7, 99), "1", 99n],
    [int(9, 1), "constructor", true],
  ]) {
    read(...members, part);
    expect([value.aB, value.aB$2, value[2], value.toJSON$, value.hasOwnProperty]).toEqual([1, "b", 2, "j", 3]);
    expect([value.pick.case, value.pick.value]).toEqual([name, expected]);
    expect(written()).toEqual([...wire(...members, part)]);
  }
});

test("a member spelt as in the .proto file is refused", () => {
  const { value } = open(all.proto3);
  const store = (input) => () => {
    value.recursiveMessage = input;
  };
  expect(store({ optional_int32: 1 })).toThrow("Write optionalInt32");
  expect(store({ oneofUint32: 1 })).toThrow('case: "oneofUint32"');
  expect(store({ optionalStruct: { a: 1 } })).toThrow("fromJson");
  expect(value.recursiveMessage).toBeUndefined();
});

describe("bytes", () => {
  const foreign = (...bytes) => runInNewContext(`Uint8Array.of(${bytes})`);

  test("may come from another realm, or from a message", () => {
    const { type, value } = open(schema("three.Node"));
    expect(type.decode(foreign(48, 3), value).id).toBe(3);
    const target = foreign(0, 0);
    expect([type.encodeInto(value, target), ...target]).toEqual([2, 48, 3]);
    value.body.set(foreign(48, 4));
    expect(type.decode(value.body, value).id).toBe(4);
  });

  test("are refused once detached", () => {
    const { type, value, resource } = open(schema("three.Node"));
    const gone = Uint8Array.of(48, 3);
    structuredClone(gone, { transfer: [gone.buffer] });
    const blobs = message("Blobs", { all: list(blob()) }).create(resource);
    for (const use of [() => type.decode(gone, value), () => type.encodeInto(value, gone), () => blobs.all.push(gone)])
      expect(use).toThrow("detached");
  });
});

describe("a message of protobuf-es", () => {
  test("keeps proto2's presence, through fromMessage, push and assignment", () => {
    const Order = schema("two.Order");
    const { type, value } = open(Order);
    for (const init of [{}, { id: 0 }]) {
      const order = create(Order, init);
      const orders = list(type).create(createResource(createMemory()));
      orders.push(order);
      type.fromMessage(order, value).line.add().order = order;
      for (const copy of [value, orders.get(0), value.line.get(0).order]) expect(isSet(copy, "id")).toBe("id" in init);
    }
  });

  test("keeps its unknown fields, wrappers, Structs and quoted integers", () => {
    const Special = schema("three.Special");
    const json = len(7, len(1, str(1, "k"), len(2, str(3, "v"))));
    const original = fromBinary(Special, wire(int(1, -3), len(4), json, int(10, 9), str(99, "unknown")));
    const { type, value } = open(Special);
    deepStrictEqual(type.toMessage(type.fromMessage(original, value)), original);
    expect(type.encode(value)).toEqual(toBinary(Special, original));
  });

  test("with a number that does not fit is refused by the field's name", () => {
    const Special = schema("three.Special");
    const { type, value } = open(Special);
    expect(() => type.fromMessage(create(Special, { quoted: "x" }), value)).toThrow("three.Special.quoted");
  });

  test("of another type is refused, and changes nothing", () => {
    const { type, value } = open(TimestampSchema);
    type.fromMessage(timestampFromMs(5000), value);
    expect(() => type.fromMessage(create(StructSchema), value)).toThrow("google.protobuf.Struct");
    expect(() => type.fromMessage({ seconds: 1n }, value)).toThrow(TypeError);
    expect(value.seconds).toBe(5n);
  });
});
