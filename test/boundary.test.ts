import { expect, test } from "vitest";
import { boundaryProblems } from "./support/boundary.js";
import { packageAt, packages, project } from "./support/workspace.js";

test.each(packages)("$name keeps inside the boundary", (pkg) => {
  expect(boundaryProblems(pkg)).toEqual([]);
});

const pool = { "@offheap/pool": "*" };

function problemsOf(files, manifest = {}) {
  const sibling = { name: "@offheap/gc", type: "module", peerDependencies: pool, ...manifest };
  return boundaryProblems(packageAt(project({ "package.json": sibling, "dist/debug/index.js": "", ...files }, [])));
}

test("a sibling may use pool, its debug entry in debug code, and names of its own that Node has too", () => {
  const code = `import "@offheap/pool"; import "@offheap/pool/debug"; import "./other.js";
    export const run = (process) => ({ process, module: process.exports, text: 'import "node:fs"' });`;
  expect(problemsOf({ "src/index.ts": code, "dist/debug/index.js": code })).toEqual([]);
});

test("the build-time plugin may use Node", () => {
  const code = 'import "node:fs"; process.cwd();';
  expect(problemsOf({ "src/index.ts": code }, { name: "@offheap/refcount-transform", peerDependencies: {} })).toEqual(
    [],
  );
});

test.each([
  ["src/a.ts", 'import "node:fs";', "a Node built-in"],
  ["src/a.ts", 'export * from "fs";', "a Node built-in"],
  ["src/a.ts", 'import type { X } from "@offheap/map";', "outside the boundary"],
  ["src/a.ts", 'import "@offheap/pool-extra";', "outside the boundary"],
  ["src/a.ts", 'import "../../pool/src/index.js";', "out of the package"],
  ["src/a.ts", 'import "../node_modules/@offheap/pool/src/index.js";', "out of the package"],
  ["src/a.ts", 'import "@offheap/pool/dist/release/index.js";', "a deep import"],
  ["src/a.ts", 'export const bytes = Buffer.from("a");', "Buffer, a Node global"],
  ["dist/release/index.js", 'import "@offheap/pool/debug";', "in a release file"],
  ["dist/release/index.js", 'await import("@offheap/map");', "outside the boundary"],
  ["dist/release/index.js", "export const load = (name) => import(name);", "cannot be checked"],
  ["dist/release/index.js", 'export const fs = require("fs");', "require, a Node global"],
  ["dist/debug/index.js", "export const env = globalThis.process?.env;", "process, a Node global"],
  ["dist/debug/index.js", 'export const env = globalThis["process"];', "process, a Node global"],
  ["dist/debug/index.js", "export const host = { process };", "process, a Node global"],
  ["dist/types/a.d.ts", 'export type A = import("@offheap/map").A;', "outside the boundary"],
  ["dist/types/a.d.ts", "export type A = NodeJS.Timeout;", "NodeJS, a Node global"],
  ["dist/types/a.d.ts", '/// <reference types="node" />', "a Node built-in"],
])("%s may not hold %s", (file, code, problem) => {
  expect(problemsOf({ [file]: code })).toEqual([expect.stringContaining(problem)]);
});

test.each([
  [{ name: "@offheap/new" }, "not in the table"],
  [{ name: "@offheap/pool", peerDependencies: {}, dependencies: { tslib: "*" } }, "dependencies has tslib"],
  [{ optionalDependencies: { "@offheap/map": "*" } }, "optionalDependencies has"],
  [{ devDependencies: { "@offheap/map": "*" } }, "devDependencies has"],
  [{ peerDependencies: { ...pool, "@offheap/map": "*" } }, "peerDependencies has"],
  [{ bundleDependencies: ["@offheap/map"] }, "bundleDependencies has @offheap/map"],
  [{ peerDependencies: {} }, "must be a peer"],
  [{ dependencies: pool }, "must be a peer"],
])("a manifest may not say %j", (manifest, problem) => {
  expect(problemsOf({}, manifest)).toEqual([expect.stringContaining(problem)]);
});

test("an import that the boundary allows must still be declared", () => {
  expect(problemsOf({ "src/a.ts": 'import "@offheap/reusable";' }, { name: "@offheap/protobuf" })).toEqual([
    expect.stringContaining("does not declare"),
  ]);
});
