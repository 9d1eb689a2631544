import { basename, join } from "node:path";
import { filesIn, packageAt, packages, project, read, root } from "./workspace.js";

const scripts = filesIn(join(root, "test/smoke"), /\.js$/).map((file) => [basename(file), read(file)]);
const protobufEs = packageAt(join(root, "packages/protobuf/node_modules/@bufbuild/protobuf"));

/** A project whose `main.js` is the smoke test. */
export const smokeFolder = project(Object.fromEntries(scripts), [...packages, protobufEs]);

function packagesIn(build: string) {
  return {
    "@offheap/pool": {
      fields: ["東京", 3, "9223372036854775808"],
      secondFree: "ERR_DOUBLE_FREE",
      textSurvives: true,
      afterGrowth: "Tromsø",
    },
    "@offheap/fields": { textSurvives: true, lines: ["a", "é"] },
    "@offheap/map": { size: 5002, found: [4999, 1, 2, 3], hasDeleted: false },
    "@offheap/cache": { textSurvives: true, bytes: [1, 2], hasOldest: false },
    "@offheap/scope-stack": { ended: ["used", "carte-é.bin"], thrown: "EvalError", usedBytes: 0 },
    "@offheap/refcount": { count: 2, destroyed: [2, 1], live: 0 },
    "@offheap/gc": { rooted: 2, released: 0 },
    "@offheap/reusable": [[true, true], [true], []],
    "@offheap/protobuf": { name: "é", textSurvives: true },
    "@offheap/diagnostics":
      build === "debug"
        ? { leakIsCaught: true, leaks: [{ name: "City", isHere: true }], problems: [] }
        : { leakIsCaught: true, track: "ERR_NOT_COMPILED" },
  };
}

/** What `main.js` must report. A part that a runtime leaves out fails, unless it is turned off here. */
export function expectedReport(build: string, { generatesCode = true, shared = true, threads = shared } = {}) {
  return {
    generatesCode,
    private: packagesIn(build),
    ...(shared && { shared: packagesIn(build) }),
    ...(threads && { threads: { textSurvives: true, live: 1, count: 1, cached: true } }),
  };
}
