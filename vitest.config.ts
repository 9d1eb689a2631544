import { defaultExclude, defineConfig, type TestProjectInlineConfiguration } from "vitest/config";

const behaviour = ["packages/*/test/**/*.test.ts", "examples/*/test/**/*.test.ts", "test/allocators/*.test.ts"];

/** A build-time tool has one build, so its tests run once. */
const tools = ["packages/refcount-transform/test/**"];

/** Tests load the built files through Node itself, as a user's program does. */
function project(name: string, build: string, include: string[], flags: string[] = []): TestProjectInlineConfiguration {
  return {
    // Vitest passes these on to Node.
    ssr: { resolve: { conditions: [`offheap-${build}`] } },
    oxc: { target: "es2022" },
    test: {
      name,
      include,
      exclude: [...defaultExclude, ...(build === "debug" ? tools : [])],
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

/** These need a browser or a registry. `npm test` needs only Node, so they are asked for. */
const beyondNode = [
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
      project("debug", "debug", behaviour),
      project("release-no-eval", "release", [...views, ...reusable], noEval),
      project("debug-no-eval", "debug", views, noEval),
      project("workspace", "release", ["test/*.test.ts", "bench/test/*.test.ts"]),
      ...(process.env.OFFHEAP_ALL ? beyondNode : []),
    ],
  },
});
