import { i32, struct } from "@offheap/pool";
import { createScopeStack, scratch } from "@offheap/scope-stack";
import { describe, expect, it } from "vitest";
import { codeOf, expectSound, thrown } from "../../../../test/support/index.js";
import { MODULES, wrapped } from "../../../pool/test/wrap/module.js";

const LARGE = 200_000;

describe.each(MODULES)("a stack in %s", (_, options) => {
  it("keeps an array's and an out-parameter's value current when the memory grows", () => {
    const { module, memory, expectCleanExit } = wrapped(options);
    scratch(memory).scope((stack) => {
      const samples = stack.array(Float32Array, 4);
      const status = stack.out(i32);
      samples.value[0] = 1;
      module.grow();
      new Float32Array(module.wasm.buffer, samples.address)[1] = 2;
      new Int32Array(module.wasm.buffer, status.address)[0] = -3;
      expect([...samples.value, status.value]).toEqual([1, 2, 0, 0, -3]);
    });
    expectCleanExit();
  });

  it("writes a C string whose pages make the memory grow", () => {
    const { memory, expectCleanExit } = wrapped(options);
    const text = "é".repeat(LARGE);
    expect(scratch(memory).scope((stack) => memory.readCString(stack.cString(text)))).toBe(text);
    expectCleanExit();
  });

  it("runs destructors on readable blocks, though each grows the memory", () => {
    const { module, memory, expectCleanExit } = wrapped(options);
    const stack = createScopeStack(memory);
    const seen = [];
    const files = stack.of(struct("File", { fd: i32 }), { destroy: (file) => seen.push(module.grow() && file.fd) });
    stack.enter();
    for (const fd of [1, 2, 3]) {
      files.alloc({ fd });
      stack.alloc(LARGE);
    }
    expectCleanExit();
    expect(seen).toEqual([3, 2, 1]);
  });

  it("stops calling the module in a loop of scopes", () => {
    const { module, memory } = wrapped(options);
    const stack = createScopeStack(memory);
    const round = () => stack.scope(() => [stack.alloc(10_000), stack.alloc(10_000), stack.alloc(LARGE)]);
    for (let i = 0; i < 5; i++) round();
    const size = module.wasm.buffer.byteLength;
    for (let i = 0; i < 50; i++) round();
    expect(module.wasm.buffer.byteLength).toBe(size);
  });

  it("stays usable when the module is full or throws", () => {
    const { module, memory, expectCleanExit } = wrapped(options);
    scratch(memory).scope((stack) => {
      const text = stack.cString("kept");
      const before = stack.stats();
      const calls = [
        () => stack.alloc(LARGE),
        () => stack.array(Uint8Array, LARGE),
        () => stack.copy(new Uint8Array(LARGE)),
        () => stack.cString("x".repeat(LARGE)),
      ];
      module.budget = 0;
      for (const call of calls) expect(codeOf(call)).toBe("ERR_OUT_OF_MEMORY");
      module.failure = new Error("abort");
      for (const call of calls) expect(thrown(call)).toBe(module.failure);
      expect([stack.stats(), memory.stats().live, memory.readCString(text)]).toEqual([before, 1, "kept"]);
      expectSound(memory);
    });
    expectCleanExit();
  });
});
