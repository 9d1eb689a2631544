import { u32 } from "@offheap/pool";
import { defineReusable, ensure, isReusable, list, message, oneof, optional } from "@offheap/reusable";
import { expect, test } from "vitest";
import { byHand, EMPTY_HIT, fill, Hit, json, managed, Reply, requestsIn, stackType, times } from "./support.js";

const pushAll = (stack, count) => times(count, (index) => stack.push(index) ?? index);

test("a custom container goes through the cycle by hand", () => {
  const { type, open } = stackType();
  const { resource, value } = byHand(type);
  expect(pushAll(value, 100)).toEqual(json(value));
  type.clear(value);
  const capacity = type.measure(value);
  resource.release();
  expect([isReusable(type), open.size]).toEqual([true, 0]);
  pushAll(type.create(resource, capacity), 100);
  expect(resource.stats().usedBytes).toBe(800);
});

test.each([
  ["alone", (type) => type, (stack) => stack],
  ["as a member", (type) => message("Job", { stack: type }), (job) => job.stack],
  ["in a list", (type) => list(type), (stacks) => stacks.add()],
  ["in an optional", (type) => message("Job", { stack: optional(type) }), (job) => ensure(job, "stack")],
  ["in a oneof", (type) => oneof({ stack: type, id: u32 }), (one) => one.select("stack")],
])("%s, a manager clears it, rebuilds it in one run, forgets its spike and destroys it", (_, wrap, reach) => {
  const { type, open } = stackType();
  const { memory, manager, repeat } = managed(wrap(type), { rebuildEvery: 3 });
  const serve = (count) => (value) => {
    const stack = reach(value);
    expect(stack.length).toBe(0);
    expect(pushAll(stack, count).join()).toBe(stack.toJSON().join());
  };
  repeat(3, serve(5000));
  const { usedBytes, reservedBytes } = manager.stats();
  expect(usedBytes).toBeLessThan(40_100);
  expect([reservedBytes, open.size]).toEqual([Math.ceil(usedBytes / memory.pageSize) * memory.pageSize, 1]);
  expect(requestsIn(memory, () => repeat(2, serve(5000)))).toBe(0);

  const warm = managed(wrap(type), { capacity: json(manager.capacity()) });
  expect(warm.use((value) => reach(value).capacity)).toBe(5000);
  warm.manager.dispose();

  repeat(15, serve(10));
  expect(manager.stats().usedBytes).toBeLessThan(200);
  manager.dispose();
  expect([open.size, memory.stats().usedBytes]).toEqual([0, 0]);
});

test("a custom type may be made of built-in ones", () => {
  const Pair = defineReusable({
    create: (resource, [hit, reply] = []) => ({ hit: Hit.create(resource, hit), reply: Reply.create(resource, reply) }),
    clear: ({ hit, reply }) => [Hit.clear(hit), Reply.clear(reply)],
    measure: ({ hit, reply }, [a, b] = []) => [Hit.measure(hit, a), Reply.measure(reply, b)],
  });
  const { repeat } = managed(Pair, { rebuildEvery: 2 });
  const capacities = repeat(4, ({ hit, reply }) => {
    expect([json(hit), reply.hits.length]).toEqual([EMPTY_HIT, 0]);
    hit.title = "used";
    return fill(reply, 50).hits.capacity;
  });
  expect(capacities.slice(2)).toEqual([50, 50]);
});

test("assigning and copying a message that holds one do the same in every lease", () => {
  const Job = message("Job", { id: u32, stack: stackType().type });
  managed(message("Queue", { first: Job, rest: list(Job) }), { rebuildEvery: 2 }).repeat(4, (queue) => {
    expect(() => queue.rest.push(queue.first)).toThrow(/cannot be copied/);
    queue.first = { id: 1 };
    queue.first.stack.push(5);
    expect(() => (queue.first.stack = [6])).toThrow(/cannot be copied/);
    expect(() => (queue.first = { id: 2n })).toThrow(TypeError);
    expect(json(queue)).toEqual({ first: { id: 1, stack: [5] }, rest: [] });
    queue.first = { id: 2 };
    expect(json(queue.first)).toEqual({ id: 2, stack: [] });
  });
});

test.each(["onClear", "onDestroy"])("when %s throws, the instance is dropped and the manager goes on", (hook) => {
  let failing = true;
  const { type, open } = stackType({ [hook]: () => failing && expect.unreachable("the trait failed") });
  const { memory, manager, use } = managed(type, { rebuildEvery: 1 });
  expect(() => use((stack) => stack.push(1))).toThrow(/the trait failed/);
  expect([open.size, memory.stats().usedBytes, manager.stats().live]).toEqual([0, 0, 0]);
  failing = false;
  expect(use(json)).toEqual([]);
});

test("a create that fails has its destructors run, and leaks nothing", () => {
  const { type, open } = stackType();
  const Failing = { ...type, create: (resource) => void type.create(resource, 100) };
  const { memory, manager } = managed(Failing);
  expect(manager.acquire).toThrow(/create\(\) returned undefined/);
  expect([open.size, memory.stats().usedBytes, manager.stats().instances]).toEqual([0, 0, 0]);
});

test("a type spread from a built-in one keeps the traits that it replaces", () => {
  let clears = 0;
  const Counted = { ...Hit, clear: (hit) => [clears++, Hit.clear(hit)] };
  const titles = managed(Counted).repeat(3, (hit) => (hit.title += "x"));
  expect([titles, clears]).toEqual([["x", "x", "x"], 3]);
});

test.each(["create", "clear", "measure"])("traits without %s are refused", (name) => {
  expect(() => defineReusable({ ...stackType().type, [name]: undefined })).toThrow(new RegExp(`trait ${name}`));
});
