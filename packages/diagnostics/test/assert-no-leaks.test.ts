import { assertNoLeaks } from "@offheap/diagnostics";
import { createMemory, createPool } from "@offheap/pool";
import { expect, test } from "vitest";
import { debug, thrown } from "../../../test/support/index.js";
import { node, project } from "../../../test/support/workspace.js";
import { linesOf } from "./track/support.js";

const line = linesOf(import.meta.filename);

function setUp() {
  const memory = createMemory();
  return { memory, pool: createPool(memory, 16, { name: "Job" }) };
}

test("a function that frees what it allocates gives its result, whatever was live before", async () => {
  const { memory, pool } = setUp();
  pool.alloc();
  expect(assertNoLeaks(memory, () => pool.free(pool.alloc()) ?? 7)).toBe(7);
  const later = assertNoLeaks(memory, async () => {
    pool.free(await pool.alloc());
    return 8;
  });
  await expect(later).resolves.toBe(8);
});

test("a leak throws, with its line in the debug build", () => {
  const { memory, pool } = setUp();
  const { message } = thrown(() => assertNoLeaks(memory, () => [pool.alloc(), pool.alloc()])); // leak
  expect(message).toContain("2 more live blocks than before");
  expect(message).toContain(
    debug ? `2 blocks of Job, 32 bytes, allocated at ${import.meta.filename}:${line("leak")}` : "offheap-debug",
  );
});

test("a leak after an await rejects", async () => {
  const { memory, pool } = setUp();
  const leaky = async () => {
    await new Promise((resolve) => setTimeout(resolve));
    pool.alloc();
  };
  await expect(assertNoLeaks(memory, leaky)).rejects.toThrow("1 more live block than");
});

test("the function's own error comes before its leaks, and ends the tracking", async () => {
  const { memory, pool } = setUp();
  const error = new Error("mine");
  const failing = () => {
    pool.alloc();
    throw error;
  };
  expect(thrown(() => assertNoLeaks(memory, failing))).toBe(error);
  await expect(assertNoLeaks(memory, async () => failing())).rejects.toBe(error);

  const { captureStackTrace } = Error;
  let captures = 0;
  Error.captureStackTrace = () => captures++;
  pool.alloc();
  Error.captureStackTrace = captureStackTrace;
  expect(captures).toBe(0);
});

test.runIf(debug)("freeing an older block does not hide a leak", () => {
  const { memory, pool } = setUp();
  const older = pool.alloc();
  expect(() => assertNoLeaks(memory, () => pool.free(older) ?? pool.alloc())).toThrow("1 block of Job");
});

test("an owner that only counts its blocks is caught", () => {
  const { memory, pool } = setUp();
  let live = 0;
  memory.addOwner({ name: "silent", stats: () => ({ live }), dispose() {} });
  const older = pool.alloc();
  const leaky = () => {
    live++;
    pool.free(older);
  };
  expect(() => assertNoLeaks(memory, leaky)).toThrow("silent has 1 more live block");
});

test("disposing the Memory frees everything", () => {
  const { memory, pool } = setUp();
  expect(assertNoLeaks(memory, () => pool.alloc() && memory.dispose())).toBeUndefined();
});

test("bad arguments are refused by name", () => {
  expect(() => assertNoLeaks(setUp().pool, () => {})).toThrow("memory must be a Memory");
  expect(() => assertNoLeaks(createMemory(), Promise.resolve())).toThrow("fn must be a function");
});

test("a generator function, whose body would not run, is refused", () => {
  for (const fn of [function* () {}, async function* () {}]) {
    expect(() => assertNoLeaks(createMemory(), fn)).toThrow("fn must not be a generator function");
  }
});

test("under node --test, only the leaking test fails", async () => {
  const folder = project({
    "jobs.test.js": `import { test } from "node:test";
import { assertNoLeaks } from "@offheap/diagnostics";
import { createMemory, createPool } from "@offheap/pool";
const memory = createMemory();
const pool = createPool(memory, 16);
test("clean", () => assertNoLeaks(memory, async () => pool.free(await pool.alloc())));
test("leaky", () => assertNoLeaks(memory, async () => void pool.alloc()));`,
  });
  const condition = `offheap-${process.env.OFFHEAP_BUILD}`;
  const { code, stdout } = await node(folder, [condition], "--test", "--test-reporter=tap").catch((error) => error);
  expect(code).toBe(1);
  expect(stdout).toMatch(/^ok 1 - clean$.*^not ok 2 - leaky$/ms);
  expect(stdout).toMatch(debug ? /allocated at .*jobs\.test\.js:7$/m : /pool "16 bytes" has 1 more live block/);
});
