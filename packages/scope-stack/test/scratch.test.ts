import { setTimeout as sleep } from "node:timers/promises";
import { createMemory } from "@offheap/pool";
import { createScopeStack, scratch } from "@offheap/scope-stack";
import { expect, test } from "vitest";
import { codeOf, expectSound } from "../../../test/support/index.js";

test("a scratch frame that spans an await takes no more blocks, and its end throws", async () => {
  const stack = scratch(createMemory());
  const log = [];
  const frame = stack.open();
  stack.defer(() => log.push(stack.memory.readCString(stack.cString("cleaned"))));
  const name = stack.cString("ann");
  stack.alloc(8);
  await null;
  for (const use of [() => stack.alloc(8), () => stack.cString("x"), () => stack.defer(() => {})]) {
    expect(use).toThrow(/across an await.*createScopeStack/);
  }
  stack.scope(() => void stack.cString("bob"));
  expect(stack.memory.readCString(name)).toBe("ann");
  expect(codeOf(() => frame[Symbol.dispose]())).toBe("ERR_SCOPE");
  frame[Symbol.dispose]();
  expect([log, stack.stats().depth]).toEqual([["cleaned"], 0]);
});

test("tasks that interleave their scratch frames never see each other's bytes, and leave no scope open", async () => {
  const memory = createMemory();
  const stack = scratch(memory);
  const read = [];
  async function task(text, delay) {
    using _ = stack.open();
    const block = stack.cString(text);
    await sleep(delay);
    stack.scope(() => void stack.cString("other"));
    read.push(memory.readCString(block));
  }
  const results = await Promise.allSettled([task("first", 1), task("second", 30), task("third", 15)]);
  expect(results.map(({ reason }) => reason.code)).toEqual(["ERR_SCOPE", "ERR_SCOPE", "ERR_SCOPE"]);
  expect([read.sort(), stack.stats().depth]).toEqual([["first", "second", "third"], 0]);
  expectSound(memory);
});

test("enter and leave are watched too, but not on a stack of the task's own", async () => {
  const memory = createMemory();
  const [shared, own] = [scratch(memory), createScopeStack(memory)];
  shared.enter();
  own.enter();
  await null;
  own.alloc(8);
  own.leave();
  expect(codeOf(shared.leave)).toBe("ERR_SCOPE");
  shared.enter();
  shared.alloc(8);
  shared.leave();
  expect(shared.stats().depth).toBe(0);
});
