import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll, describe, expect, it } from "vitest";
import { debug } from "../../../test/support/index.js";
import { contenders } from "../dist/compare/contenders.js";
import { runWorkload } from "../dist/compare/workload.js";
import { fileRecords, recordsOf } from "../dist/records.js";

const main = fileURLToPath(new URL("../dist/main.js", import.meta.url));
const folder = mkdtempSync(join(tmpdir(), "offheap-cache-"));
afterAll(() => rmSync(folder, { recursive: true }));

function file(name, contents) {
  writeFileSync(join(folder, name), contents);
  return name;
}

function run(args, nodeFlags = []) {
  const flags = ["-C", `offheap-${process.env.OFFHEAP_BUILD}`, ...nodeFlags];
  const env = { ...process.env, INIT_CWD: folder };
  return spawnSync(process.execPath, [...flags, main, ...args], { encoding: "utf8", env });
}

const lastJson = ({ stdout }) => JSON.parse(stdout.trimEnd().split("\n").at(-1));
const lines = ["Zürich", "東京", " Lima, Peru "];
const clean = file("clean.txt", `${lines.join("\n")}\n`);

describe("the comparison", () => {
  it("runs on a file in the user's folder, and ends with a line of JSON", () => {
    const output = run([clean, "--entries", "2000", "--json"]);
    expect(output.status).toBe(0);
    expect(output.stdout).toMatch(/Operations a second.*\nWorst stall.*\nPeak memory.*\nHit rate/);
    expect(output.stderr).toMatch(/^offheap: 0%\n(.*: \d+%\n)+$/);
    const { records, entries, results } = lastJson(output);
    expect([records, entries]).toEqual([3, 2000]);
    expect(Object.keys(results)).toEqual(["offheap", "lru-cache, Buffers", "lru-cache, strings"]);
    for (const { hits, misses, hitRate } of Object.values(results)) {
      expect(Math.min(hits, misses)).toBeGreaterThan(300);
      expect(hitRate).toBe(hits / (hits + misses));
    }
  });

  it("has a checksum that follows the bytes", () => {
    const checksum = (text) =>
      runWorkload(contenders["lru-cache, strings"], recordsOf(Buffer.from(text)), 50, () => {}).checksum;
    expect(checksum("one\ntwo")).toBe(checksum("one\ntwo"));
    expect(checksum("one\ntwo")).not.toBe(checksum("one\ntwO"));
  });

  it("checks a record longer than its output buffer", () => {
    const records = recordsOf(Buffer.from(`short\n${"é".repeat(70_000)}`));
    expect(runWorkload(contenders.offheap, records, 20, () => {}).hits).toBeGreaterThan(10);
  });

  it("fails when a hit gives an older value", () => {
    function neverOverwrites(...settings) {
      const cache = contenders.offheap(...settings);
      return { ...cache, set: (key, start, end) => cache.get(key, 60_000) < 0 && cache.set(key, start, end) };
    }
    const records = recordsOf(Buffer.from("one\ntwo"));
    expect(() => runWorkload(neverOverwrites, records, 500, () => {})).toThrow("other bytes than were last stored");
  });

  it("draws its progress on a terminal as one line", () => {
    const terminal = join(folder, file("terminal.cjs", "process.stderr.isTTY = true;"));
    const { stderr } = run([clean, "--entries", "2000"], ["--require", terminal]);
    expect(stderr).toContain("\rlru-cache, strings   [####################] 100%");
    expect(stderr).not.toContain("\n");
  });
});

describe("a trace", () => {
  // Ten keys come again and again, between twenty that never do.
  const rounds = Array.from({ length: 50 }, (_, round) =>
    Array.from({ length: 40 }, (_, i) => (i < 20 ? `hot ${i % 10}` : `${round} ${i}`)),
  );
  const trace = file("trace.txt", `\ufeff${rounds.flat().join("\r\n")}\r\n\r\n`);

  it("is replayed at three sizes", () => {
    const output = run(["--trace", trace, "--json"]);
    const { requests, keys, sizes } = lastJson(output);
    expect([requests, keys, sizes.map(({ entries }) => entries)]).toEqual([2000, 1010, [20, 101, 303]]);
    expect(sizes[0].hitRates).toEqual({ offheap: 0.495, "lru-cache": 0.25 });
    expect(output.stdout).toMatch(/Entries +offheap +lru-cache\n20 +49.5% +25.0%/);
  });

  it("is replayed at the size that is asked for", () => {
    expect(lastJson(run(["--trace", trace, "--entries", "5", "--json"])).sizes).toMatchObject([{ entries: 5 }]);
  });
});

// Nothing below depends on the build.
describe.skipIf(debug)("the command", () => {
  it("uses the cities by default, and credits them", () => {
    const output = run(["--entries", "1", "--json"]);
    expect(output.stdout).toContain("GeoNames, CC BY 4.0");
    expect(lastJson(output).records).toBe(135_233);
  });

  it("explains itself", () => {
    expect(run(["--help"])).toMatchObject({ status: 0, stdout: expect.stringContaining("--entries N") });
  });

  it.each([
    ["CRLF", lines.join("\r\n")],
    ["CR", `${lines.join("\r")}\r`],
    ["a byte-order mark", `\ufeff${lines.join("\n")}`],
    ["empty lines", `\ufeff\n\r\n${lines.join("\n\n")}\n\n`],
  ])("reads a file with %s as the clean one", (_, contents) => {
    const { text, count, bounds } = fileRecords(join(folder, file("variant.txt", contents)));
    const read = Array.from({ length: count }, (_, i) => text.toString("utf8", bounds[2 * i], bounds[2 * i + 1]));
    expect(read).toEqual(lines);
  });

  mkdirSync(join(folder, "folder"));
  truncateSync(join(folder, file("huge.txt", "")), 2 ** 29 + 1);
  it.each([
    [["missing.txt"], /missing\.txt.*no such file/],
    [["folder"], /directory/],
    [["huge.txt"], /larger than 512 MiB/],
    [[file("empty.txt", "")], /it is empty/],
    [[file("blank.txt", "\ufeff\r\n\n")], /only empty lines/],
    [[file("utf16.txt", Buffer.from("Lima\n", "utf16le"))], /UTF-16/],
    [[file("latin1.txt", Buffer.from("Zürich\n", "latin1"))], /not UTF-8/],
    [[clean, clean], /one FILE/],
    [["--trace", clean, clean], /one FILE/],
    [["--trace", "utf16.txt"], /UTF-16/],
    [["--trace", clean, "--entries", "9000000"], /at most 8000000/],
    [["--entries", "0"], /--entries.*"0"/],
    [["--entries", "1.5"], /--entries.*"1.5"/],
    [["--entries=-3"], /--entries.*"-3"/],
    [["--entries", "-3"], /--entries/],
    [["--entries"], /--entries/],
    [["--fast"], /Unknown option '--fast'/],
    [[clean, "--entries", "9000000"], /at most 8000000/],
    [[file("long.txt", "x".repeat(5000)), "--entries", "1000000"], /4 GiB/],
  ])("refuses %j in one line", (args, cause) => {
    const { status, stdout, stderr } = run(args);
    expect([status, stdout]).toEqual([1, ""]);
    expect(stderr).toMatch(/^.+\n$/);
    expect(stderr).toMatch(cause);
  });

  it("reports a process that dies", () => {
    const die = 'if (process.argv[1].endsWith("child.js")) process.exit(7);';
    const { status, stderr } = run([clean], ["--require", join(folder, file("die.cjs", die))]);
    expect([status, stderr]).toEqual([1, 'The process for "offheap" exited with code 7\n']);
  });
});
