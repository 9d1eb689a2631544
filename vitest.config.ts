import { defaultExclude, defineConfig, type TestProjectInlineConfiguration } from "vitest/config";

const behaviour = ["packages/*/test/**/*.test.ts", "examples/*/test/**/*.test.ts", "test/allocators/*.test.ts"];

/** What `npm test` runs in the debug build: its tools, and every allocator's checks. */
const debugTools = [
  "packages/diagnostics/test/**/*.test.ts",
  "packages/*/test/**/diagnostics.test.ts",
  "test/allocators/*.test.ts",
];

/** A build-time tool has one build, so its tests run once. */
const tools = ["packages/refcount-transform/test/**"];

/** With it set, nothing is left out. CI sets it. */
const isAll = Boolean(process.env.OFFHEAP_ALL);

/** These fill large memories, soak, or start many processes. `npm test` leaves them out, to stay under five minutes. */
const long = [
  "bench/test/{command,race}.test.ts",
  "examples/cache/test/{main,serve,serve-command,soak}.test.ts",
  "examples/lisp/test/limits.test.ts",
  "examples/sqlite/test/sqlite.test.ts",
  "packages/cache/test/{eviction,threads}.test.ts",
  "packages/diagnostics/test/sanitizer.test.ts",
  "packages/{fields,gc}/test/tracing.test.ts",
  "packages/map/test/sorted.test.ts",
  "packages/protobuf/test/{reuse,tiles}.test.ts",
  "packages/refcount-transform/test/{bundlers,fuzz/programs}.test.ts",
  "packages/scope-stack/test/wasm/brotli.test.ts",
  "packages/snapshot/test/damage.test.ts",
  "test/allocators/stress.test.ts",
];

/** Tests load the built files through Node itself, as a user's program does. */
function project(name: string, build: string, include: string[], flags: string[] = []): TestProjectInlineConfiguration {
  return {
    // Vitest passes these on to Node.
    ssr: { resolve: { conditions: [`offheap-${build}`] } },
    oxc: { target: "es2022" },
    test: {
      name,
      include,
      exclude: [...defaultExclude, ...(build === "debug" ? tools : []), ...(isAll ? [] : long)],
      env: { OFFHEAP_BUILD: build },
      execArgv: ["--expose-gc", ...flags],
      server: { deps: { external: [/\/dist\//] } },
      setupFiles: ["test/support/setup.ts"],
      testTimeout: 120_000,
      hookTimeout: 120_000,
    },
  };
}

const views = [
  "packages/pool/test/struct/**/*.test.ts",
  "packages/pool/test/pool/records.test.ts",
  "packages/fields/test/{values,lifetimes,model}.test.ts",
  "test/allocators/safety.test.ts",
];
/** Only its release build generates code. protobuf's values are its messages. */
const reusable = ["packages/reusable/test/**/*.test.ts", "packages/protobuf/test/*.test.ts"];
const noEval = ["--disallow-code-generation-from-strings"];

/** These run the views' tests again, or need a browser or a registry. */
const onlyWhenAll = [
  project("release-no-eval", "release", [...views, ...reusable], noEval),
  project("debug-no-eval", "debug", views, noEval),
  project("browser", "debug", ["test/browser/*.test.ts"]),
  project("runtimes", "release", ["test/runtimes/*.test.ts"]),
  project("install", "release", ["test/install/*.test.ts"]),
];

export default defineConfig({
  test: {
    // The default leaves one core idle, which is half of a small machine.
    maxWorkers: "100%",
    projects: [
      project("release", "release", behaviour),
      project("debug", "debug", isAll ? behaviour : debugTools),
      project("workspace", "release", ["test/*.test.ts", "bench/test/*.test.ts"]),
      ...(isAll ? onlyWhenAll : []),
    ],
  },
});
