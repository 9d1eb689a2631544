import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll, describe, expect, it } from "vitest";

const main = fileURLToPath(new URL("../dist/main.js", import.meta.url));
const cwd = mkdtempSync(join(tmpdir(), "offheap-lisp-"));
afterAll(() => rmSync(cwd, { recursive: true }));

function run(contents, args = ["a.scm"]) {
  writeFileSync(join(cwd, "a.scm"), contents);
  const command = ["-C", `offheap-${process.env.OFFHEAP_BUILD}`, main, ...args];
  const { status, stdout, stderr } = spawnSync(process.execPath, command, { encoding: "utf8", cwd });
  return { status, stdout, stderr };
}

describe("the command", () => {
  it("runs a file under stress, and reports its collections apart from the output", () => {
    const { status, stdout, stderr } = run("(display (list 1 2))", ["a.scm", "--stress", "--stats"]);
    expect([status, stdout]).toEqual([0, "(1 2)"]);
    expect(stderr).toMatch(/^collections: \d{3,}, longest pause: [\d.]+ ms, peak memory: \d+ KiB\n$/);
  });

  it.each([
    ["LF", "", "\n"],
    ["CRLF and a byte-order mark", "\ufeff", "\r\n"],
    ["CR", "", "\r"],
  ])("gives the same output and line with %s", (_, start, end) => {
    const source = start + ['(write "é', 'b") ; comment', "", "(car 1)", ""].join(end);
    expect(run(source)).toEqual({ status: 1, stdout: '"é\\nb"', stderr: "a.scm:4: car: expected a pair, got 1\n" });
  });

  it("does nothing for an empty file", () => {
    expect(run("")).toEqual({ status: 0, stdout: "", stderr: "" });
  });

  it.each([
    ["a syntax error", "(display 1)\n(", ["a.scm"], /^a\.scm:2: syntax error: /],
    ["too much data", "(make-vector 300000)", ["a.scm", "--memory", "1"], /^a\.scm:1: out of memory: .* 1 MiB/],
    ["too much code", "1 ".repeat(100_000), ["a.scm", "--memory", "1"], /^a\.scm: out of memory: .* 1 MiB/],
    ["UTF-16", Buffer.from("\ufeff1", "utf16le"), ["a.scm"], /^Cannot read a\.scm as UTF-8/],
    ["a missing file", "", ["b.scm"], /^Cannot read b\.scm.*no such file/],
    ["no file", "", [], /^Give one FILE/],
    ["a bad limit", "", ["a.scm", "--memory", "1G"], /^--memory must be .*"1G"/],
  ])("fails in one line on %s", (_, contents, args, message) => {
    const { status, stdout, stderr } = run(contents, args);
    expect([status, stdout, stderr.trimEnd().split("\n")]).toEqual([1, "", [expect.stringMatching(message)]]);
  });
});
