import { create, fromBinary } from "@bufbuild/protobuf";
import { createMemory } from "@offheap/pool";
import { reusableMessage } from "@offheap/protobuf";
import { bytesOf, createManager, ensure } from "@offheap/reusable";
import { describe, expect, test } from "vitest";
import { codeOf, debug, thrown } from "../../../test/support/index.js";
import { allTypes, ownSchemas } from "./schemas.js";
import { expectAgreement, open } from "./support.js";
import { END, group, I32, I64, int, LEN, len, nest, START, str, tag, VARINT, varint, wire } from "./wire.js";

const { proto2, proto3 } = allTypes();
const schema = ownSchemas();
const Node = schema("three.Node");

function expectError(action, kind, message) {
  const error = thrown(action);
  expect(error).toBeInstanceOf(kind);
  expect(error.message).toMatch(message);
}

describe("malformed input", () => {
  const opened = open(proto2);
  const { type, value, read } = opened;
  const good = [int(1, 1), str(14, "kept?"), len(18, int(1, 2)), len(56, int(1, 1)), int(1000, 1)].flat();
  const more = Array(10).fill(0x80);

  test.each([
    ["half a tag", [0x80], /varint is truncated/],
    ["a tag with no value", tag(1, VARINT), /optional_int32 .*truncated/],
    ["half a varint", [...tag(2, VARINT), 0x80], /optional_int64 .*truncated/],
    ["a varint of 11 bytes", [...tag(2, VARINT), ...more, 0], /longer than 10 bytes/],
    ["an unknown varint of 11 bytes", [...tag(1000, VARINT), ...more, 0], /longer than 10 bytes/],
    ["a packed varint of 11 bytes", len(75, more, [0]), /longer than 10 bytes/],
    ["three bytes of a float", [...tag(11, I32), 1, 2, 3], /optional_float .*truncated/],
    ["seven bytes of an unknown double", [...tag(1000, I64), 1, 2, 3, 4, 5, 6, 7], /truncated/],
    ["a string that is a byte short", str(14, "abc").slice(0, -1), /optional_string .*length is 3.*2 bytes/],
    ["a varint that runs past its message", [...len(18, [8, 0x80]), ...int(1, 1)], /NestedMessage.a .*truncated/],
    ["a string that runs past its message", [...len(27, tag(14, LEN), [2]), ...int(1, 1)], /length is 2/],
    ["a varint that runs past its packed run", [...len(75, [1, 0x80]), ...int(1, 1)], /packed_int32 .*truncated/],
    ["a key that runs past its entry", [...len(56, tag(1, VARINT)), ...int(1, 1)], /map_int32_int32 .*truncated/],
    ["packed floats of 5 bytes", len(85, [1, 2, 3, 4, 5]), /packed_float .*whole number/],
    ["field number 0", int(0, 1), /field number 0/],
    ["a field number past 2^29 - 1", int(2 ** 29 + 1, 1), /more than 32 bits/],
    ["wire type 6", tag(1, 6), /wire type 6/],
    ["wire type 7", tag(1000, 7), /wire type 7/],
    ["a group with no end", tag(201, START), /group 201 .*no end/],
    ["an unknown group with no end", tag(1000, START), /group 1000 .*no end/],
    ["an end with no group", tag(201, END), /ends group 201/],
    ["the end of another group", [...tag(201, START), ...tag(204, END)], /ends group 204/],
    ["crossed unknown groups", group(1000, tag(1001, START)), /ends group 1000/],
    ["a group that ends outside its message", [...len(27, tag(201, START)), ...tag(201, END)], /no end/],
  ])("%s is refused by its cause, and leaves the message empty and usable", (_, bad, cause) => {
    expectError(() => read(good, bad), TypeError, cause);
    expect(type.toMessage(value)).toStrictEqual(create(proto2));
    expectAgreement(proto2, opened, wire(len(18), len(56, int(1, 1)), len(27)));
  });

  test("the error names the field and the byte", () => {
    expect(thrown(() => open(Node).read(int(6, 1), len(1, tag(6, VARINT)))).message).toMatch(
      /^Cannot decode three\.Node\.id at byte 5: /,
    );
  });

  test("input that is cut anywhere but between two fields is refused", () => {
    const fields = [
      int(2, -1),
      [...tag(12, I64), 1, 2, 3, 4, 5, 6, 7, 8],
      str(14, "text"),
      len(27, len(18, int(1, 300))),
      len(76, varint(2 ** 40), [1]),
      len(69, str(1, "k"), str(2, "v")),
      group(201, int(202, 1)),
      group(1000, str(1, "u")),
    ];
    const whole = wire(...fields);
    const accepted = [...whole.keys()].filter((length) => {
      try {
        return type.decode(whole.subarray(0, length), value);
      } catch (error) {
        expect(error.message).toMatch(/truncated/);
        return false;
      }
    });
    expect(accepted).toEqual(fields.map((_, count) => fields.slice(0, count).flat().length));
  });

  test.each([2, 2 ** 24, 2 ** 31 - 1, 2 ** 31, 2 ** 32 - 1, 2 ** 32, 2 ** 32 + 1, 2n ** 64n - 1n])(
    "a length of %s is refused before anything is allocated",
    (length) => {
      const { resource, read } = open(proto2);
      const before = resource.stats();
      for (const number of [14, 15, 18, 44, 48, 56, 75, 86, 113, 1000])
        expectError(() => read(tag(number, LEN), varint(length), [0]), TypeError, `length is ${length},`);
      expect(resource.stats()).toEqual(before);
    },
  );
});

describe("text that is not UTF-8", () => {
  const BAD = [[0x80], [0xc0, 0x80], [0xc3], [0xe0, 0x9f, 0xbf], [0xed, 0xa0, 0x80], [0xf4, 0x90, 0x80, 0x80], [0xff]];

  test("is refused in every kind of proto3 field, wherever in the string it is", () => {
    const { read } = open(proto3);
    const places = [
      (s) => len(14, s),
      (s) => len(44, s),
      (s) => len(113, s),
      (s) => len(69, len(1, s)),
      (s) => len(69, len(2, s)),
    ];
    for (const place of places)
      for (const bad of BAD)
        for (const lead of [0, 3, 4, 9])
          expectError(() => read(place([...Array(lead).fill(97), ...bad]), int(1000, 1)), TypeError, /UTF-8/);
  });

  test("is kept byte for byte where the schema does not ask for the check", () => {
    for (const [desc, number] of [
      [proto2, 14],
      [schema("editions.Features"), 8],
    ]) {
      const { type, value, read, written } = open(desc);
      for (const bad of BAD) {
        read(len(number, bad));
        expect(written()).toEqual(len(number, bad));
        expect(type.toMessage(value)).toStrictEqual(fromBinary(desc, wire(len(number, bad))));
      }
    }
    expectError(() => open(schema("editions.Features")).read(len(7, [0xff])), TypeError, /UTF-8/);
  });

  test("is not encoded where the schema does", () => {
    const { value, written } = open(proto3);
    bytesOf(value, "optionalString").set(wire(97, 0xff));
    expectError(written, TypeError, /optional_string.*UTF-8/);
  });
});

describe.each([
  ["messages", Node, (inner) => len(1, inner)],
  ["lists", Node, (inner) => len(2, inner)],
  ["maps", Node, (inner) => len(3, len(2, inner))],
  ["oneofs", Node, (inner) => len(4, inner)],
  ["groups", schema("editions.Features"), (inner) => group(1, inner)],
  ["unknown groups", Node, (inner) => group(1000, inner)],
])("nesting through %s", (_, desc, wrap) => {
  const deep = (depth) => wire(nest(depth - 1, wrap));

  test("stops at 100 deep, where protobuf-es does", () => {
    const opened = open(desc);
    expectError(() => opened.type.decode(deep(101), opened.value), RangeError, /100 deep.*maxDepth/);
    expect(() => fromBinary(desc, deep(101))).toThrow(/depth/);
    expectAgreement(desc, opened, deep(100));
  });

  test("stops at maxDepth, for that call alone", () => {
    const { type, value } = open(desc);
    type.decode(deep(3), value, { maxDepth: 3 });
    expectError(() => type.decode(deep(4), value, { maxDepth: 3 }), RangeError, /3 deep/);
    expect(type.byteLength(type.decode(deep(4), value))).toBeGreaterThan(0);
  });

  test("at the greatest maxDepth fits the JS stack, through a rebuild too", () => {
    const type = reusableMessage(desc);
    using manager = createManager(createMemory(), type, { rebuildEvery: 1 });
    const bytes = deep(400);
    for (let round = 0; round < 2; round++) {
      using lease = manager.acquire();
      type.decode(bytes, lease.value, { maxDepth: 400 });
      expect(type.toMessage(lease.value).$typeName).toBe(desc.typeName);
      type.decode(type.encode(lease.value), lease.value, { maxDepth: 400 });
      expectError(() => type.decode(type.encode(lease.value), lease.value, { maxDepth: 399 }), RangeError, /399 deep/);
    }
  });
});

test("a million opening tags are refused at the hundredth", () => {
  const { type, value } = open(schema("editions.Features"));
  for (const number of [1, 15]) {
    const bytes = new Uint8Array(1e6).fill(tag(number, START)[0]);
    expectError(() => type.decode(bytes, value), RangeError, /at byte 100: .*maxDepth/);
  }
});

test("input of more than maxBytes is refused unread", () => {
  const { type, value, resource } = open(Node);
  const bytes = wire(len(10, Array(98).fill(1)));
  const before = resource.stats();
  expectError(() => type.decode(bytes, value, { maxBytes: 99 }), RangeError, /100 bytes.*maxBytes is 99/);
  expect(resource.stats()).toEqual(before);
  expect(type.decode(bytes, value, { maxBytes: 100 }).body.length).toBe(98);
  expect(type.decode(wire(), value, { maxBytes: 0 }).body.length).toBe(0);
});

test.each([
  ["unknown fields", () => int(15, 1)],
  ["packed runs", () => len(9, [1])],
  ["merges", () => len(1, int(9, 1))],
  ["map keys", (n) => len(3, str(1, String(n)))],
])("the bytes taken by many small %s grow in proportion", (_, field) => {
  const [few, many] = [2000, 16_000].map((count) => {
    const { type, value, resource } = open(Node);
    type.decode(wire(Array.from({ length: count }, (_, n) => field(n)).flat()), value);
    return resource.stats().usedBytes;
  });
  expect(many).toBeLessThan(16 * few);
});

describe("encoding", () => {
  test.each([5, 64, 70, 5001])("encodeInto writes just the %i bytes, at its offset", (size) => {
    const { type, value } = open(Node);
    value.body.set(Uint8Array.from({ length: size }, (_, n) => n));
    const encoded = [...type.encode(value)];
    const buffer = new Uint8Array(encoded.length + 8).fill(0xa5);
    expect(type.encodeInto(value, buffer.subarray(1, -5), 2)).toBe(encoded.length);
    expect([...buffer]).toEqual([...Array(3).fill(0xa5), ...encoded, ...Array(5).fill(0xa5)]);
  });

  test("a target that is too small is refused, and untouched", () => {
    const { type, read } = open(Node);
    const target = new Uint8Array(6);
    const value = read(str(5, "abc"));
    expectError(() => type.encodeInto(value, target, 2), RangeError, /5 bytes.*has 4/);
    for (const offset of [-1, 0.5, 7]) expect(() => type.encodeInto(value, target, offset)).toThrow(/offset/);
    expect([...target]).toEqual([0, 0, 0, 0, 0, 0]);
    expect(type.encodeInto(value, target)).toBe(5);
  });

  test("a required field may be missing in a decode, but not in an encode", () => {
    const { value, read, written } = open(schema("two.Ticket"));
    read(int(1, 0), len(2));
    expectError(written, TypeError, /two\.Ticket\.id.*required/);
    value.next.id = 0;
    expect(written()).toEqual([int(1, 0), len(2, int(1, 0))].flat());
  });

  test("a message built more than 400 deep is refused", () => {
    const { type, value } = open(Node);
    let last = value;
    for (let depth = 1; depth <= 400; depth++) last = ensure(last, "next");
    for (const method of [type.encode, type.byteLength, type.toMessage])
      expectError(() => method(value), RangeError, /400 deep/);
  });
});

describe("a wrong argument is named", () => {
  const { type, value, resource } = open(Node);

  test("for the schema", () => {
    for (const wrong of [undefined, create(Node), Node.fields[0], Node.file])
      expectError(() => reusableMessage(wrong), TypeError, /schema/);
  });

  test("for the bytes and the options", () => {
    for (const wrong of ["", [8, 1], new ArrayBuffer(2), new Uint16Array(2), null]) {
      expectError(() => type.decode(wrong, value), TypeError, /bytes/);
      expectError(() => type.encodeInto(value, wrong), TypeError, /target/);
    }
    for (const wrong of [{ maxDepth: 0 }, { maxDepth: 401 }, { maxDepth: "5" }, { maxBytes: -1 }, { maxbytes: 1 }])
      expect(() => type.decode(wire(), value, wrong)).toThrow(Object.keys(wrong)[0]);
  });

  test("for a value of another type, which is left as it was", () => {
    const other = reusableMessage(proto3).create(resource);
    other.optionalInt32 = 1;
    const uses = [
      (v) => type.decode(wire(), v),
      (v) => type.encodeInto(v, wire()),
      type.encode,
      type.byteLength,
      type.toMessage,
    ];
    for (const use of uses)
      for (const wrong of [other, create(Node), value.children, undefined])
        expectError(() => use(wrong), TypeError, /three\.Node/);
    expect(other.optionalInt32).toBe(1);
  });
});

describe("a message that has expired is refused", () => {
  function expectExpired(type, value) {
    for (const use of [(v) => type.decode(wire(int(6, 1)), v), type.encode, type.byteLength, type.toMessage])
      expect(codeOf(() => use(value))).toBe("ERR_USE_AFTER_FREE");
  }

  test("after its resource is released", () => {
    const { type, value, resource } = open(Node);
    resource.release();
    expectExpired(type, value);
  });

  test.runIf(debug)("after its lease ends", () => {
    const type = reusableMessage(Node);
    const lease = createManager(createMemory(), type).acquire();
    const { value } = lease;
    lease.dispose();
    expectExpired(type, value);
  });

  test.runIf(debug)("when it is an element, after the next decode", () => {
    const { type, read } = open(Node);
    const child = read(len(2)).children.get(0);
    read(len(2));
    expectExpired(type, child);
  });
});
