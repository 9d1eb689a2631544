import { GCProfiler, getHeapStatistics } from "node:v8";
import { create, fromBinary, toBinary } from "@bufbuild/protobuf";
import { createMemory, toObject, u32 } from "@offheap/pool";
import { reusableMessage } from "@offheap/protobuf";
import { createManager, isReusable, list, message } from "@offheap/reusable";
import { describe, expect, test } from "vitest";
import { codeOf, debug, expectSound } from "../../../test/support/index.js";
import { MODULES, wrapped } from "../../pool/test/wrap/module.js";
import { allTypes } from "./schemas.js";
import { expectAgreement, open } from "./support.js";
import { int, len, str, wire } from "./wire.js";

const { proto3: All } = allTypes();
const type = reusableMessage(All);

/** Each kind of field that owns storage, with `count` elements or bytes. */
function sample(count) {
  const times = (make) => Array.from({ length: count }, (_, index) => make(index));
  const init = {
    optionalInt64: -(2n ** 62n),
    optionalUint32: 2 ** 32 - 1,
    optionalDouble: 0.1,
    optionalString: "é".repeat(count),
    optionalBytes: new Uint8Array(count).fill(1),
    packedInt32: times((n) => -n),
    packedDouble: times((n) => n / 3),
    packedFloat: times((n) => n / 4),
    unpackedSint64: times((n) => BigInt(n) << 40n),
    repeatedString: times(String),
    repeatedNestedMessage: times((a) => ({ a })),
    mapStringNestedMessage: Object.fromEntries(times((a) => [`key ${a}`, { a }])),
    oneofField: { case: "oneofString", value: "o".repeat(count) },
  };
  return wire([...toBinary(All, create(All, { ...init, recursiveMessage: init }))], str(1000, "u".repeat(count)));
}

describe("a message that is used again", () => {
  test("shows nothing of what it held, after a decode and after a clear", () => {
    const opened = open(All);
    expectAgreement(All, opened, sample(9));
    expectAgreement(All, opened, wire(len(27), len(49), len(48), len(71), str(113, "")));
    expectAgreement(All, opened, sample(3));
    type.clear(opened.value);
    expect(type.toMessage(opened.value)).toStrictEqual(create(All));
    expect(opened.value.repeatedNestedMessage.add().a).toBe(0);
  });

  test("allocates nothing in the Memory up to its high-water mark", () => {
    const { value, resource, memory } = open(All);
    type.decode(sample(50), value);
    type.encode(value);
    const before = [resource.stats(), memory.stats()];
    for (const count of [50, 0, 7, 49, 50]) {
      type.decode(sample(count), value);
      type.encode(value);
    }
    expect([resource.stats(), memory.stats()]).toEqual(before);
  });

  test("fits the same input, without the holes, once it is created at its measured capacity", () => {
    const { value, resource } = open(All);
    type.decode(sample(50), value);
    const grown = resource.stats().usedBytes;
    const capacity = JSON.parse(JSON.stringify(type.measure(value)));
    resource.release();

    const rebuilt = type.create(resource, capacity);
    const { usedBytes } = resource.stats();
    expect(usedBytes).toBeLessThan(grown);
    expectAgreement(All, { type, value: rebuilt }, sample(50));
    expect(resource.stats().usedBytes).toBe(usedBytes);
  });

  test.skipIf(debug)("makes no JS garbage in a decode and an encode", () => {
    const { value } = open(All);
    const [input, output] = [sample(3), new Uint8Array(1024)];
    const limits = { maxDepth: 10, maxBytes: 1024 };
    const echo = () => type.encodeInto(type.decode(input, value, limits), output);
    const ROUNDS = 2000;
    function garbage() {
      globalThis.gc();
      const profiler = new GCProfiler();
      profiler.start();
      const before = getHeapStatistics().used_heap_size;
      for (let round = 0; round < ROUNDS; round++) echo();
      const bytes = getHeapStatistics().used_heap_size - before;
      return profiler.stop().statistics.length > 0 ? Number.POSITIVE_INFINITY : bytes;
    }
    // Code that is not yet optimised boxes its numbers. The smallest object, once a round, would pass the limit.
    const limit = 8 * ROUNDS;
    let least = garbage();
    for (let tries = 0; tries < 40 && least >= limit; tries++) least = Math.min(least, garbage());
    expect(least).toBeLessThan(limit);
    expect(fromBinary(All, output.subarray(0, input.length))).toStrictEqual(fromBinary(All, input));
  });
});

test("a manager's leases are apart, start empty, and stop growing after a rebuild", () => {
  const memory = createMemory();
  const manager = createManager(memory, type, { rebuildEvery: 4 });
  function serve() {
    using first = manager.acquire();
    using second = manager.acquire();
    expect(type.byteLength(first.value)).toBe(0);
    type.decode(sample(20), first.value);
    expectAgreement(All, { type, value: second.value }, sample(2));
    type.decode(sample(20), second.value);
    expect(type.toMessage(first.value)).toStrictEqual(fromBinary(All, sample(20)));
  }
  for (let round = 0; round < 5; round++) serve();
  const warm = manager.stats();
  expect(warm.rebuilds).toBeGreaterThan(0);
  for (let round = 0; round < 9; round++) serve();
  expect(manager.stats()).toEqual(warm);
  expectSound(memory);
});

test("a protobuf message can be a member of a reusable one", () => {
  expect(isReusable(type)).toBe(true);
  const batch = message("Batch", { id: u32, items: list(type) }).create(open(All).resource);
  for (const n of [1, 2, 3]) type.decode(wire(int(1, n)), batch.items.add());
  batch.items.push(batch.items.get(0));
  expect(Array.from(batch.items, (item) => [...type.encode(item)])).toEqual([1, 2, 3, 1].map((n) => int(1, n)));
});

test("a message within a message is decoded and encoded by its own schema's type", () => {
  const nested = reusableMessage(All.nestedMessages[0]);
  const { value, read, written } = open(All);
  read(len(18, int(1, 1)));
  expect([...nested.encode(value.optionalNestedMessage)]).toEqual(int(1, 1));
  nested.decode(wire(int(1, 2)), value.optionalNestedMessage);
  expect(written()).toEqual(len(18, int(1, 2)));
});

describe("copies", () => {
  test("decode keeps nothing of its input, and encode and toMessage nothing of the Memory", () => {
    const { value } = open(All);
    const input = sample(4);
    type.decode(input, value);
    input.fill(0);
    const [encoded, copy] = [type.encode(value), type.toMessage(value)];
    type.decode(wire(len(15, [9, 9, 9, 9]), str(1000, "else")), value);
    type.encode(value);
    expect(copy).toStrictEqual(fromBinary(All, sample(4)));
    expect(fromBinary(All, encoded)).toStrictEqual(copy);
  });

  test("the input can be any part of a buffer, and what follows it is not read", () => {
    const bytes = sample(4);
    const opened = open(All);
    for (const offset of [1, 3, 8]) {
      const buffer = new Uint8Array(bytes.length + 16).fill(0x08);
      buffer.set(bytes, offset);
      expectAgreement(All, opened, buffer.subarray(offset, offset + bytes.length));
    }
  });

  test.each([4096, 4097, 6140, 6144, 10_001, 2 ** 21 + 1])("%i bytes go in and out whole, at any offset", (size) => {
    const { value } = open(All);
    const body = new Uint8Array(size).map((_, index) => index % 251);
    for (const lead of [0, 1, 2040]) {
      const bytes = toBinary(All, create(All, { optionalString: "x".repeat(lead), optionalBytes: body }));
      expect(Buffer.compare(type.decode(bytes, value).optionalBytes.view(), body)).toBe(0);
      const target = new Uint8Array(bytes.length + 4);
      type.encodeInto(value, target.subarray(1), 2);
      expect(Buffer.concat([wire(0, 0, 0), bytes, wire(0)]).equals(target)).toBe(true);
    }
  });

  test("the input can be a field of the very message that it replaces", () => {
    const { value, read } = open(All);
    const inner = wire(len(15, Array(200).fill(7)), [...sample(4)], len(15, [1, 2, 3]), int(1, 5));
    type.decode(read(len(15, [...inner])).optionalBytes.view(), value);
    expect(type.toMessage(value)).toStrictEqual(fromBinary(All, inner));
  });
});

describe.each(MODULES)("in %s that grows at every allocation", (_, options) => {
  const large = sample(500);

  test("a large message is decoded and encoded", () => {
    const { memory, expectCleanExit } = wrapped(options);
    const opened = open(All, memory);
    const before = memory.raw().u8.length;
    expectAgreement(All, opened, large);
    expect(memory.raw().u8.length).toBeGreaterThan(before);
    expectCleanExit();
  });

  test("the input can be in that memory", () => {
    const { memory, expectCleanExit } = wrapped(options);
    const { value, resource } = open(All, memory);
    const input = memory.bytes(resource.alloc(large.length), large.length);
    input.set(large);
    type.decode(input, value);
    expect(Buffer.compare(type.encode(value), type.encode(type.decode(large, open(All).value)))).toBe(0);
    expectCleanExit();
  });
});

test("a decode that runs out of memory leaves the message empty and usable", () => {
  const huge = Buffer.concat(Array(8).fill(sample(1500)));
  for (let budget = 2 ** 17; budget <= 2 ** 20; budget += 2 ** 17) {
    const opened = open(All, createMemory({ maxBytes: budget }));
    type.decode(sample(1), opened.value);
    expect(codeOf(() => type.decode(huge, opened.value, { maxMemory: 2 ** 30 }))).toBe("ERR_OUT_OF_MEMORY");
    expect(type.byteLength(opened.value)).toBe(0);
    expectAgreement(All, opened, sample(1));
    expectSound(opened.memory);
  }
});

describe("safety", () => {
  test("a decode ends the elements, nested messages and cases that were read before it, even if it fails", () => {
    for (const input of [sample(3), wire(len(14, [0xff]))]) {
      const { value } = open(All);
      const { repeatedNestedMessage: items, recursiveMessage: nested } = type.decode(sample(3), value);
      const held = [items.get(0), items.pop(), nested, nested.packedInt32, value.oneofField.select("oneofBytes")];
      held.push(value.mapStringNestedMessage.get(0).value);
      try {
        type.decode(input, value);
      } catch (error) {
        expect(error).toBeInstanceOf(TypeError);
      }
      type.decode(sample(3), value);
      expect(held.map((view) => codeOf(() => toObject(view)))).toEqual(held.map(() => "ERR_USE_AFTER_FREE"));
      const last = items.get(2);
      items.add();
      expect([items.length, last.a]).toEqual([4, 2]);
    }
  });

  test("a message kept past its lease is neither read nor decoded into", () => {
    const { scope } = createManager(createMemory(), type);
    const [kept] = scope((value) => [value]);
    scope((value) => {
      type.decode(sample(2), value);
      const uses = [type.encode, type.byteLength, type.toMessage, (into) => type.decode(sample(1), into)];
      for (const use of uses) expect(codeOf(() => use(kept))).toBe("ERR_USE_AFTER_FREE");
      expect(type.toMessage(value)).toStrictEqual(fromBinary(All, sample(2)));
    });
    expect(codeOf(() => scope((value) => type.decode(sample(1), value)))).toBe("ERR_SCOPE");
  });

  test.each([
    ["Int32", 2 ** 31],
    ["Sint32", -(2 ** 31) - 1],
    ["Sfixed32", 0.5],
    ["Uint32", -1],
    ["Fixed32", 2 ** 32],
    ["Int64", 2n ** 63n],
    ["Sint64", 2n ** 63n],
    ["Uint64", -1n],
    ["Fixed64", 2n ** 64n],
    ["Float", 1e39],
    ["NestedEnum", 2 ** 31],
  ])("a number that does not fit %s never reaches the wire", (name, number) => {
    const { value } = open(All);
    expect(() => (value[`optional${name}`] = number)).toThrow(RangeError);
    expect(() => value[`repeated${name}`].push(number)).toThrow(RangeError);
    expect(type.byteLength(value)).toBe(0);
  });

  test("a spread copy is not encoded, and the error names toObject", () => {
    expect(() => type.encode({ ...open(All).value })).toThrow(/toObject/);
  });
});
