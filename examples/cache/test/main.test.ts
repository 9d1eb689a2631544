import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll, describe, expect, it } from "vitest";
import { debug } from "../../../test/support/index.js";
import { checkAgreement } from "../dist/compare/compare.js";
import { fileRecords, recordsOf } from "../dist/compare/records.js";
import { runWorkload } from "../dist/compare/workload.js";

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
    expect(output.stdout).toMatch(/Operations a second.*\nWorst stall.*\nPeak memory/);
    expect(output.stderr).toMatch(/^offheap: 0%\n(.*: \d+%\n)+$/);
    const { records, entries, results } = lastJson(output);
    expect([records, entries]).toEqual([3, 2000]);
    expect(Object.keys(results)).toEqual(["offheap", "lru-cache, Buffers", "lru-cache, strings"]);
    const { hits, misses, checksum } = results.offheap;
    expect(Math.min(hits, misses)).toBeGreaterThan(300);
    for (const outcome of Object.values(results)) expect(outcome).toMatchObject({ hits, misses, checksum });
  });

  it("has a checksum that follows the bytes", () => {
    const checksum = (text) => runWorkload("offheap", recordsOf(Buffer.from(text)), 50, () => {}).checksum;
    expect(checksum("one\ntwo")).toBe(checksum("one\ntwo"));
    expect(checksum("one\ntwo")).not.toBe(checksum("one\ntwO"));
  });

  it("agrees on a record longer than its output buffer", () => {
    const records = recordsOf(Buffer.from(`short\n${"é".repeat(70_000)}`));
    const checksum = (name) => runWorkload(name, records, 20, () => {}).checksum;
    expect(checksum("offheap")).toBe(checksum("lru-cache, strings"));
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

  it("fails when the caches give different hits or bytes", () => {
    const a = { hits: 5, checksum: 1 };
    expect(() => checkAgreement({ a, b: { ...a, hits: 6 } })).toThrow(/disagree.*b gave 6 hits/);
    expect(() => checkAgreement({ a, b: a, c: { ...a, checksum: 2 } })).toThrow(/c gave 5 hits with checksum 2/);
  });
});
