import { NULL } from "@offheap/pool";
import { expect, test } from "vitest";
import { codeOf, expectSound } from "../../../test/support/index.js";
import { setup } from "./support.js";

test("a call stack that overflows anywhere in a step loses no object", () => {
  const { gc, links, live, memory } = setup({ manualRoots: true });
  const head = gc.root();
  for (let i = 0; i < 3000; i++) head.value = links.alloc({ next: head.value });
  for (let i = 0; i < 20_000; i++) gc.step(0);

  let overflows = 0;
  function descend() {
    try {
      descend();
    } catch {}
    if (overflows < 0) return;
    try {
      gc.step(Number.POSITIVE_INFINITY);
      overflows = -overflows;
    } catch {
      overflows++;
    }
  }
  descend();

  expect(overflows).toBeLessThan(0);
  while (!gc.step(0));
  expect(live()).toBe(3000);
  expectSound(memory);
});

test("a finalizer that disposes the Memory is refused, and no finalizer is skipped", () => {
  const { gc, nodes, log, memory } = setup({ onFinalize: ({ id }) => id === 1 && memory.dispose() });
  gc.scope(() => [1, 2].map((id) => nodes.alloc({ id })).concat(gc.retain(nodes.alloc({ id: 3 }))));
  expect(codeOf(gc.collect)).toBe("ERR_SCOPE");
  memory.dispose();
  expect(log).toEqual([1, 2, 3]);
});

test("disposing in the middle of any phase runs each finalizer once", () => {
  for (let steps = 0; steps < 90; steps++) {
    const { gc, nodes, log } = setup();
    gc.scope(() => [gc.retain(nodes.alloc({ id: 1 })), nodes.alloc({ id: 2 }), nodes.alloc({ id: 3 })]);
    for (let i = 0; i < steps; i++) gc.step(0);
    gc.dispose();
    expect(log.sort()).toEqual([1, 2, 3]);
  }
});

test("a marker can neither set a marker nor add a root function", () => {
  const { gc, links } = setup();
  const link = gc.scope(() => gc.retain(links.alloc()));
  for (const marker of [() => gc.setMarker(link, () => {}), () => gc.addRoots(() => gc.mark(NULL))]) {
    gc.setMarker(link, marker);
    expect(codeOf(gc.collect)).toBe("ERR_SCOPE");
  }
});

test("a marker that is set and removed again and again runs no more often for it", () => {
  const { gc, links } = setup({ manualRoots: true });
  const head = gc.root();
  for (let i = 0; i < 10; i++) head.value = links.alloc({ next: head.value });
  gc.step(0);
  gc.step(0);
  let runs = 0;
  for (let i = 0; i < 1000; i++) {
    gc.setMarker(head.value, null);
    gc.setMarker(head.value, () => runs++);
  }
  while (!gc.step(0));
  expect(runs).toBeGreaterThan(0);
  expect(runs).toBeLessThan(4);
});
