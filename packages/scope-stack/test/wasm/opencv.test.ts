import { createRequire } from "node:module";
import { type Memory, wrapMemory } from "@offheap/pool";
import { createScopeStack, type ScopeStack } from "@offheap/scope-stack";
import { afterEach, beforeEach, expect, it } from "vitest";
import { codeOf, expectSound, thrown } from "../../../../test/support/index.js";

// This build imports its memory, and takes its settings from a global.
const wasmMemory = new WebAssembly.Memory({ initial: 2048, maximum: 16384 });
await new Promise((resolve) => {
  globalThis.Module = { wasmMemory, onRuntimeInitialized: () => resolve() };
  createRequire(import.meta.url)("@techstark/opencv-js");
});
const cv = globalThis.Module;

let memory: Memory;
let stack: ScopeStack;
let mats = [];

beforeEach(() => {
  memory = wrapMemory(wasmMemory, { malloc: cv._malloc, free: cv._free });
  stack = createScopeStack(memory);
  mats = [];
});

afterEach(() => memory.dispose());

function adopt(mat) {
  mats.push(mat);
  return stack.adopt(mat, (each) => each.delete());
}

const deleted = () => mats.map((mat) => mat.isDeleted());
const gray = (value) => adopt(new cv.Mat(2, 2, cv.CV_8UC1, new cv.Scalar(value)));

function sum(left, right) {
  const result = adopt(new cv.Mat());
  cv.add(left, right, result);
  return result;
}

it("deletes the Mats of a scope that returns", () => {
  expect(stack.scope(() => [...sum(gray(1), gray(2)).data])).toEqual([3, 3, 3, 3]);
  expect(deleted()).toEqual([true, true, true]);
});

it("deletes them when OpenCV throws", () => {
  // A C++ exception reaches JavaScript as its address.
  const error = thrown(() => stack.scope(() => sum(gray(1), adopt(new cv.Mat(3, 3, cv.CV_8UC1)))));
  expect(cv.exceptionFromPtr(error).msg).toMatch(/Sizes of input arguments do not match/);
  expect(deleted()).toEqual([true, true, true]);
});

it("deletes them when the caller throws out of a using block", () => {
  expect(() => {
    using _frame = stack.open();
    sum(gray(1), gray(2));
    throw new Error("stop");
  }).toThrow("stop");
  expect(deleted()).toEqual([true, true, true]);
});

it("deletes the others when one was deleted by hand", () => {
  expect(() => stack.scope(() => [gray(1), gray(2).delete(), gray(3)])).toThrow(/already deleted/);
  expect(deleted()).toEqual([true, true, true]);
});

it("deletes them when the callback is async", () => {
  expect(codeOf(() => stack.scope(async () => gray(1)))).toBe("ERR_SCOPE");
  expect(deleted()).toEqual([true]);
});

it("deletes those of abandoned frames at cleanup, and the rest with the Memory", () => {
  const outer = stack.enter();
  gray(1);
  stack.enter();
  gray(2);
  stack.cleanup(outer);
  expect(deleted()).toEqual([false, true]);
  memory.dispose();
  expect(deleted()).toEqual([true, true]);
});

it("leaves a kept Mat to the enclosing scope, and then to the caller", () => {
  const kept = stack.scope(() => {
    const three = stack.scope(() => stack.keep(sum(gray(1), gray(2))));
    expect(deleted()).toEqual([true, true, false]);
    return stack.keep(sum(three, three));
  });
  expect(deleted()).toEqual([true, true, true, false]);
  expect([...kept.data]).toEqual([6, 6, 6, 6]);
  kept.delete();
});

it("lends OpenCV pixels on the stack, and reads them after OpenCV grew the memory", () => {
  stack.scope(() => {
    const pixels = stack.array(Uint8Array, 4);
    pixels.value.set([0, 1, 2, 255]);
    const image = adopt(new cv.Mat(2, 2, cv.CV_8UC1, pixels.address, 2));
    const before = wasmMemory.buffer.byteLength;
    adopt(new cv.Mat(1024, before / 1024, cv.CV_8UC1));
    expect(wasmMemory.buffer.byteLength).toBeGreaterThan(before);
    cv.bitwise_not(image, image);
    expect([...pixels.value]).toEqual([255, 254, 253, 0]);
    expectSound(memory);
  });
});
