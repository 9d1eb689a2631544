import { createMemory } from "@offheap/pool";
import { reusableMessage } from "@offheap/protobuf";
import { createManager } from "@offheap/reusable";
import { expect, test } from "vitest";
import { allTypes, ownSchemas } from "./schemas.js";
import { open } from "./support.js";
import { int, len, wire } from "./wire.js";

const { proto3 } = allTypes();
const schema = ownSchemas();
const repeated = (bytes, times) => Buffer.alloc(bytes.length * times, bytes);
/** Each of these five or six bytes asks for a message with every kind of field. */
const wide = (times) => repeated(wire(len(48, len(2))), times);

test("a short input that asks for many wide messages is refused early", () => {
  const { type, value, resource } = open(proto3);
  expect(() => type.decode(wide(40_000), value)).toThrow(/200000 bytes would take more than 13062144 .* maxMemory/);
  expect(resource.stats().usedBytes).toBeLessThan(16 * 2 ** 20);
  expect(type.byteLength(value)).toBe(0);
});

test("whether an input is refused does not depend on what came before it", () => {
  const { type, value } = open(proto3);
  expect(type.decode(wide(2000), value, { maxMemory: 2 ** 26 }).repeatedNestedMessage.length).toBe(2000);
  expect(() => type.decode(wide(2000), value)).toThrow("maxMemory");
  expect(type.decode(wide(10), value).repeatedNestedMessage.length).toBe(10);
});

test("a message that is merged again and again counts once", () => {
  const { type, value } = open(proto3);
  expect(type.decode(repeated(wire(len(27, int(1, 5))), 5000), value).recursiveMessage.optionalInt32).toBe(5);
});

test("one input takes at most half of the Memory, and a manager gives that back", () => {
  const memory = createMemory({ maxBytes: 2 ** 22 });
  const type = reusableMessage(schema("three.Node"));
  const { scope, stats } = createManager(memory, type);
  const decode = (bytes) => scope((value) => type.decode(bytes, value).numbers.length);
  expect(() => decode(repeated(wire(int(9, 1)), 600_000))).toThrow("more than 2097152 bytes");
  expect(stats().usedBytes).toBeLessThan(1000);
  expect(decode(repeated(wire(int(9, 1)), 1000))).toBe(1000);
});

test("a manager neither rebuilds nor forgets an instance of very many elements, until the load falls", () => {
  const type = reusableMessage(schema("three.Node"));
  const memory = createMemory();
  const { scope, stats, capacity } = createManager(memory, type, { rebuildEvery: 2 });
  const decode = (times) =>
    scope((value) => void type.decode(repeated(wire(len(2, int(6, 1), int(9, 1))), times), value));
  for (let lease = 0; lease < 6; lease++) decode(20_000);
  const { usedBytes, rebuilds } = stats();
  expect(rebuilds).toBe(0);
  const warm = createManager(memory, type, { capacity: capacity() });
  expect(warm.scope((value) => value.children.capacity)).toBeGreaterThanOrEqual(20_000);

  for (let lease = 0; lease < 6; lease++) decode(1);
  expect(stats().usedBytes).toBeLessThan(usedBytes / 100);
});

test("a capacity in the form of version 1 serves for wrappers, quoted integers and maps", () => {
  const type = reusableMessage(schema("three.Special"));
  const capacity = { quotedList: 3, wrapped: [{ $unknown: 2 }], wrappedMap: [{ key: 4 }, null], jsonMap: 2 };
  const manager = createManager(createMemory(), type, { capacity });
  expect(manager.capacity()).toEqual(capacity);
  expect(manager.scope((value) => [value.wrapped, value.quotedList.capacity, value.wrappedMap.capacity])).toEqual([
    undefined,
    3,
    2,
  ]);
});
