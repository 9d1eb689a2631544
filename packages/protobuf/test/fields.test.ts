import { create, toBinary } from "@bufbuild/protobuf";
import { bytesOf, ensure, isSet, unset } from "@offheap/reusable";
import { describe, expect, test } from "vitest";
import { allTypes, ownSchemas } from "./schemas.js";
import { expectAgreement, open } from "./support.js";
import { group, I32, I64, int, len, str, tag, varint, wire } from "./wire.js";

const all = allTypes();
const { proto2, proto3 } = all;
const schema = ownSchemas();

const INT32 = [-(2 ** 31), -1, 0, 1, 127, 128, 2 ** 31 - 1];
const UINT32 = [0, 127, 128, 2 ** 28, 2 ** 31, 2 ** 32 - 1];
const INT64 = [-(2n ** 63n), -1n, 0n, 2n ** 31n, 2n ** 32n, 2n ** 53n + 1n, 2n ** 63n - 1n];
const UINT64 = [0n, 2n ** 28n, 2n ** 35n, 2n ** 63n, 2n ** 64n - 1n];
const FLOAT = [0, -0, 1.5, Number.NaN, Number.NEGATIVE_INFINITY, 2 ** -149];
const SCALARS = {
  Int32: INT32,
  Sint32: INT32,
  Sfixed32: INT32,
  Uint32: UINT32,
  Fixed32: UINT32,
  Int64: INT64,
  Sint64: INT64,
  Sfixed64: INT64,
  Uint64: UINT64,
  Fixed64: UINT64,
  Float: FLOAT,
  Double: [...FLOAT, 0.1, Number.MIN_VALUE, Number.MAX_VALUE],
  Bool: [true, false],
  NestedEnum: [-1, 0, 2],
  String: ["", "\0", "\ufeffé€😀", "x".repeat(20_000)],
  Bytes: [wire(), wire(0, 255), new Uint8Array(128).fill(200)],
};

const plain = (value) => (typeof value === "object" ? value.view().slice() : value);

describe.each(Object.entries(all))("in %s", (_, All) => {
  const { type, value, read, written } = open(All);
  const bytesFor = (init) => [...toBinary(All, create(All, init))];

  test.each(Object.entries(SCALARS))("a %s is read and written at its limits, alone and repeated", (name, samples) => {
    const single = `optional${name}`;
    for (const sample of samples) {
      const bytes = bytesFor({ [single]: sample });
      expect(plain(read(bytes)[single])).toEqual(sample);
      type.clear(value);
      value[single] = sample;
      expect(written()).toEqual(bytes);
    }

    const lists = /String|Bytes/.test(name) ? ["repeated"] : ["repeated", "packed", "unpacked"];
    for (const key of lists.map((prefix) => prefix + name)) {
      const bytes = bytesFor({ [key]: samples });
      expect(Array.from(read(bytes)[key], plain)).toEqual(samples);
      type.clear(value);
      for (const sample of samples) value[key].push(sample);
      expect(written()).toEqual(bytes);
    }
  });

  test("a repeated number is read in either form, and written in the declared one", () => {
    const mixed = (number) => [int(number, 1), len(number, [2, 3]), len(number), int(number, 4)].flat();
    read(mixed(75), mixed(89));
    expect([...value.packedInt32]).toEqual([1, 2, 3, 4]);
    expect([...value.unpackedInt32]).toEqual([1, 2, 3, 4]);
    expect(written()).toEqual([len(75, [1, 2, 3, 4]), ...[1, 2, 3, 4].map((n) => int(89, n))].flat());
  });

  test("a wide varint is cut to a 32-bit field, and any of its bits makes a bool true", () => {
    read(int(1, 2n ** 33n + 5n), int(3, -1), int(13, 2n ** 63n));
    expect([value.optionalInt32, value.optionalUint32, value.optionalBool]).toEqual([5, 2 ** 32 - 1, true]);
  });

  test("a oneof holds the last case that came, and writes it even when it is zero", () => {
    expect(read().oneofField.case).toBeUndefined();
    read(str(113, "first"), int(111, 0));
    expect([value.oneofField.case, value.oneofField.value]).toEqual(["oneofUint32", 0]);
    expect(written()).toEqual(int(111, 0));
    value.oneofField.select("oneofNestedMessage").a = 4;
    expect(written()).toEqual(len(112, int(1, 4)));
  });

  test("a oneof's message merges with itself, but not across another case", () => {
    const [first, second] = [len(112, int(1, 5)), len(112, len(2))];
    expect(read(first, second).oneofField.value.a).toBe(5);
    expect(read(first, int(111, 1), second).oneofField.value.a).toBe(0);
  });

  test("of repeated occurrences, the last scalar wins, messages merge and lists join", () => {
    read(
      len(27, int(1, 1), int(3, 7), str(14, "a longer text"), int(31, 1)),
      len(27, int(1, 2), str(14, "short"), int(31, 2)),
    );
    const { optionalInt32, optionalUint32, optionalString, repeatedInt32 } = value.recursiveMessage;
    expect([optionalInt32, optionalUint32, optionalString, ...repeatedInt32]).toEqual([2, 7, "short", 1, 2]);
  });

  test("a map is a list of entries, whose key and value can come in any order or not at all", () => {
    read(len(69, str(2, "v"), str(1, "k")), len(69, str(1, "only")), len(69), len(71, str(1, "m")));
    expect(Array.from(value.mapStringString, (entry) => [entry.key, entry.value])).toEqual([
      ["k", "v"],
      ["only", ""],
      ["", ""],
    ]);
    expect(type.toMessage(value).mapStringNestedMessage.m.a).toBe(0);
  });

  test("a later entry takes the place of one with its key, and is not merged with it", () => {
    const entry = (key, ...fields) => len(71, str(1, key), len(2, ...fields));
    read(entry("k", int(1, 1)), entry("l", int(1, 2)), entry("k"));
    expect(Array.from(value.mapStringNestedMessage, (e) => `${e.key}=${e.value.a}`)).toEqual(["k=0", "l=2"]);
  });

  test("keys stay unique in a map that comes in parts, or that a oneof has emptied", () => {
    const entries = (keys, held) => keys.flatMap((key) => len(56, int(1, key), int(2, held)));
    const chosen = (...fields) => len(112, len(2, ...fields));
    const keys = Array.from({ length: 100 }, (_, key) => key);
    const pairs = (message) => Array.from(message.mapInt32Int32, (entry) => [entry.key, entry.value]);
    read(len(27, entries(keys, 1)), entries(keys, 2), len(27, entries(keys, 3)));
    expect(pairs(value)).toEqual(keys.map((key) => [key, 2]));
    expect(pairs(value.recursiveMessage)).toEqual(keys.map((key) => [key, 3]));
    read(chosen(entries([1, 2, 3], 1)), int(111, 1), chosen(entries([3, 1, 3], 2), entries([1], 3)));
    expect(pairs(value.oneofField.value.corecursive).join(" ")).toBe("3,2 1,3");
  });

  test("a map key of __proto__ is a key like any other", () => {
    const map = type.toMessage(read(len(71, str(1, "__proto__"), len(2, int(1, 1))))).mapStringNestedMessage;
    expect(Object.keys(map)).toEqual(["__proto__"]);
    expect(map.a).toBeUndefined();
  });

  test("unknown fields of every wire type survive at every depth, in order, after the known ones", () => {
    const unknown = [
      int(1000, -1),
      [...tag(1001, I64), 1, 2, 3, 4, 5, 6, 7, 8],
      str(1002, "text"),
      group(1003, int(1, 1), group(1003)),
      [...tag(2 ** 29 - 1, I32), 1, 2, 3, 4],
    ].flat();
    read(unknown, len(18, unknown, int(1, 1)), int(1000, 2));
    expect([...value.$unknown.view()]).toEqual([...unknown, ...int(1000, 2)]);
    expect(written()).toEqual([len(18, int(1, 1), unknown), unknown, int(1000, 2)].flat());
    value.$unknown.clear();
    expect(written()).toEqual(len(18, int(1, 1), unknown));
  });

  test("a known number with another wire type is an unknown field", () => {
    const bytes = [str(1, "no int"), int(14, 3), int(18, 3), group(31), int(69, 1)].flat();
    read(bytes);
    expect([value.optionalInt32, value.optionalString, value.optionalNestedMessage]).toEqual([0, "", undefined]);
    expect([...value.$unknown.view()]).toEqual(bytes);
  });

  test("an empty message that is present is told from an absent one", () => {
    expect(read().optionalNestedMessage).toBeUndefined();
    expect(read(len(18)).optionalNestedMessage.a).toBe(0);
    expect(written()).toEqual(len(18));
  });
});

describe("presence and defaults", () => {
  test("a proto3 field writes its zero only if it is marked optional", () => {
    const { value, read, written } = open(schema("three.Node"));
    expect([value.rank, value.note]).toEqual([undefined, undefined]);
    read(int(6, 0), int(7, 0), str(8, ""), len(10));
    expect([value.id, value.rank, value.note]).toEqual([0, 0, ""]);
    expect(written()).toEqual([int(7, 0), str(8, "")].flat());
  });

  test("a declared default is read while the field is absent, and is not written", () => {
    const { value, written } = open(proto2);
    const fields = proto2.fields.filter(({ name }) => name.startsWith("default_"));
    expect(fields).toHaveLength(15);
    for (const field of fields) {
      expect(plain(value[field.localName])).toEqual(field.getDefaultValue());
      expect(isSet(value, field.localName)).toBe(false);
    }
    expect(written()).toEqual([]);
  });

  test("a field set to its default is present until it is unset", () => {
    const { value, read, written } = open(proto2);
    read(int(241, -123456789));
    expect(isSet(value, "defaultInt32")).toBe(true);
    expect(written()).toEqual(int(241, -123456789));
    unset(value, "defaultInt32");
    expect(written()).toEqual([]);
  });

  test("defaults that are not plain literals keep their values, and text is never taken for code", () => {
    const { value } = open(schema("two.Defaults"));
    expect([value.first, value.declared, value.infinite, value.undefined]).toEqual([7, -2, -Infinity, Number.NaN]);
    expect(value.tenth).toBe(0.1);
    expect(value.code).toBe(`"'\`\${process.exit()}\\\n*/`);
    expect([...value.raw.view()]).toEqual([0, 255]);
    expect(value.quoted).toBe("-5");
    expect(value.choice.case).toBeUndefined();
  });

  test("an edition's features decide each field's presence and encoding", () => {
    const { value, read, written } = open(schema("editions.Features"));
    expect([value.explicit, isSet(value, "explicit")]).toEqual([9, false]);
    read(
      group(1, int(4, 1)),
      len(2, int(4, 2)),
      int(3, 0),
      int(4, 0),
      int(5, 1),
      len(6, [1]),
      len(10, int(1, 1), len(2)),
    );
    expect([value.delimited.implicit, value.prefixed.implicit]).toEqual([1, 2]);
    expect(written()).toEqual(
      [group(1, int(4, 1)), len(2, int(4, 2)), int(3, 0), len(5, [1]), int(6, 1), len(10, int(1, 1), len(2))].flat(),
    );
  });
});

describe("enums", () => {
  test("an open enum keeps a number that it does not declare", () => {
    const { value, read } = open(proto3);
    read(int(21, 99), len(51, varint(-7)));
    expect([value.optionalNestedEnum, ...value.repeatedNestedEnum]).toEqual([99, -7]);
  });

  test("a closed enum leaves such a number to the unknown fields", () => {
    const Defaults = schema("two.Defaults");
    const opened = open(Defaults);
    const { value } = opened;
    expectAgreement(Defaults, opened, wire(int(1, -2), int(1, 5), int(10, 1), int(11, -9)));
    expect([value.first, value.choice.case]).toEqual([-2, "number"]);
    expect([...value.$unknown.view()]).toEqual([int(1, 5), int(11, -9)].flat());
  });

  test("a list of a closed enum keeps it, as in protobuf-es", () => {
    const Defaults = schema("two.Defaults");
    const opened = open(Defaults);
    expectAgreement(Defaults, opened, wire(int(9, 5), len(9, [7, 6])));
    expect([...opened.value.levels]).toEqual([5, 7, 6]);
  });
});

test("groups are read and written alone, repeated, in a oneof and inside each other", () => {
  const { value, read, written } = open(schema("two.Order"));
  const bytes = [int(1, 1), group(2, int(1, 5), len(2, int(1, 2), group(2))), group(2), group(3, str(1, "hi"))].flat();
  read(bytes);
  expect(Array.from(value.line, (line) => line.count)).toEqual([5, 0]);
  expect(value.line.get(0).order.line.length).toBe(1);
  expect([value.choice.case, value.choice.value.note]).toEqual(["gift", "hi"]);
  expect(written()).toEqual(bytes);

  const { data } = open(proto2).read(group(201, int(202, 1)), group(201, int(203, 2)));
  expect([data.groupInt32, data.groupUint32]).toEqual([1, 2]);
});

test("a message that holds itself is built by hand through each kind of field", () => {
  const Node = schema("three.Node");
  const { type, value, written } = open(Node);
  ensure(ensure(value, "next"), "next").id = 1;
  value.children.add().children.add().body.set(new Uint8Array(300));
  const entry = value.named.add();
  entry.key = "k";
  entry.value.choice.select("chosen").id = 3;

  const expected = create(Node, {
    next: { next: { id: 1 } },
    children: [{ children: [{ body: new Uint8Array(300) }] }],
    named: { k: { choice: { case: "chosen", value: { id: 3 } } } },
  });
  expect(type.toMessage(value)).toStrictEqual(expected);
  expect(written()).toEqual([...toBinary(Node, expected)]);
});

test("a string's bytes are read with no string made", () => {
  const value = open(proto3).read(str(14, "é"));
  expect([...bytesOf(value, "optionalString").view()]).toEqual([0xc3, 0xa9]);
});

test("fields have protobuf-es's local names", () => {
  const value = open(schema("three.Awkward")).read(
    int(15, 1),
    str(16, "s"),
    int(2047, 1),
    int(2048, 4),
    int(268435455, 6),
  );
  expect([value.constructor$, value.toString$, value.class, ...value.length]).toEqual([1, "s", true, 4]);
  expect([value.case.case, value.case.value]).toEqual(["value", 6]);
});

test("wrappers and quoted integers read as protobuf-es has them, and a Struct as a message", () => {
  const { type, value, read } = open(schema("three.Special"));
  read(int(1, -3), len(4, int(1, 8)), len(7, len(1, str(1, "k"), len(2, str(3, "v")))));
  expect([value.quoted, value.wrapped, value.json.fields.get(0).key]).toEqual(["-3", 8n, "k"]);
  expect(type.toMessage(value)).toMatchObject({ quoted: "-3", wrapped: 8n, json: { k: "v" } });
});
