import { spawnSync } from "node:child_process";
import { runInNewContext } from "node:vm";
import { buildSync } from "esbuild";
import { expect, test } from "vitest";
import { root } from "./support/workspace.js";

test.each(["release", "debug"])("using works where Symbol.dispose is missing, in the %s build", (build) => {
  const contents = `import { createMemory } from "@offheap/pool";
    import { createRefCounter } from "@offheap/refcount";
    using memory = createMemory();
    const counter = createRefCounter(memory);
    { using held = counter.hold(counter.alloc(8)); report(counter.stats().live); }
    report(counter.stats().live);`;
  const options = { bundle: true, write: false, target: "es2022", conditions: [`offheap-${build}`] };
  const [{ text }] = buildSync({ stdin: { contents, resolveDir: root }, ...options }).outputFiles;
  const reported = [];
  const without = `const Symbol = Object.assign((name) => globalThis.Symbol(name), Object.fromEntries(
    Object.getOwnPropertyNames(globalThis.Symbol).filter((key) => !/dispose|name|length/i.test(key)).map((key) => [key, globalThis.Symbol[key]])));`;
  runInNewContext(`{ ${without} ${text} }`, { TextEncoder, TextDecoder, report: (live) => reported.push(live) });
  expect(reported).toEqual([1, 0]);
});

test.runIf(process.platform === "linux")("under a limit on virtual memory, the error's advice works", () => {
  const code =
    'try { require("@offheap/pool").createMemory(); console.log("made") } catch (e) { console.log(e.message) }';
  const run = (...flags) =>
    spawnSync("sh", ["-c", 'ulimit -v 8388608 && exec "$@"', "sh", process.execPath, ...flags, "-e", code], {
      cwd: root,
      encoding: "utf8",
    }).stdout;
  const [flag] = run().match(/--[\w-]+/);
  expect(run(flag)).toBe("made\n");
});
