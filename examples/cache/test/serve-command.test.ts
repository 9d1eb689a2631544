import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, truncateSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { describe, expect, it, onTestFinished } from "vitest";
import { debug } from "../../../test/support/index.js";
import { snapshotPath } from "../../../test/support/snapshot.js";
import { client, MIB, start } from "./serve-support.js";

const example = fileURLToPath(new URL("..", import.meta.url));
const command = ["-C", `offheap-${process.env.OFFHEAP_BUILD}`, join(example, "dist/main.js")];

function expectRefusal(args, cause) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [...command, ...args], {
    encoding: "utf8",
    timeout: 60_000,
  });
  expect([status, stdout, stderr]).toEqual([1, "", expect.stringMatching(/^.+\n$/)]);
  expect(stderr).toMatch(cause);
}

async function serve(...args) {
  const child = spawn(process.execPath, [...command, "--serve", "0", "--memory", "16", ...args]);
  onTestFinished(() => void child.kill("SIGKILL"));
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  const [, url] = (await lines.next()).value.match(/^Listening on (http:\/\/127\.0\.0\.1:\d+)$/);
  return { child, lines, ...client(url) };
}

it("keeps its entries in a snapshot, and leaves a damaged one alone", async () => {
  const path = snapshotPath();
  for (const expected of [404, 200]) {
    const { child, ask } = await serve("--snapshot", path);
    expect((await ask("GET", "/keys/a")).status).toBe(expected);
    await ask("PUT", "/keys/a", "value");
    child.kill("SIGTERM");
    expect(await once(child, "close")).toEqual([0, null]);
  }
  truncateSync(path, 40);
  expectRefusal(["--serve", "0", "--snapshot", path], `${path} is damaged`);
  expect(readFileSync(path)).toHaveLength(40);
  expectRefusal(["--serve", "0", "--snapshot", join(`${path}.missing`, "file")], /no such file or directory/);
});

it.each(["SIGINT", "SIGTERM"])("serves on loopback until %s, and then stops cleanly", async (signal) => {
  const { child, lines, ask } = await serve("--entries", "1");
  for (const key of ["a", "b"]) await ask("PUT", `/keys/${key}`, "value");
  expect(JSON.parse((await ask("GET", "/stats")).body)).toMatchObject({ entries: 1, maxBytes: 16 * MIB });

  child.kill(signal);
  expect(await once(child, "close")).toEqual([0, null]);
  expect((await lines.next()).value).toBe("Stopped");
});

// Nothing below depends on the build.
describe.skipIf(debug)("the command", () => {
  it.each([
    [["--serve", "http"], /--serve.*0 to 65535.*"http"/],
    [["--serve", "65536"], /--serve.*0 to 65535.*"65536"/],
    [["--serve", "0", "--memory", "7"], /--memory.*8 to 4096/],
    [["--serve", "0", "--host="], /--host is empty/],
    [["--serve", "0", "records.txt"], /FILE/],
    [["--memory", "64"], /need --serve/],
  ])("refuses %j in one line", expectRefusal);

  it("says that a port is busy", async () => {
    const { port } = new URL((await start()).server.url);
    expectRefusal(["--serve", port], `Cannot listen on port ${port} of 127.0.0.1: address already in use`);
  });

  it("has the descriptor module that `npm run generate` makes from batch.proto", () => {
    const folder = mkdtempSync(join(tmpdir(), "offheap-proto-"));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    execFileSync("npm", ["run", "-s", "generate", "--", "--output", folder], { cwd: example });
    const moduleIn = (root) => readFileSync(join(root, "src/serve/batch_pb.ts"), "utf8").split(/\r?\n/);
    expect(moduleIn(example)).toEqual(moduleIn(folder));
  });
});
