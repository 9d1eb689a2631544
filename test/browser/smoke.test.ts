import { once } from "node:events";
import { createServer } from "node:http";
import { basename, join } from "node:path";
import * as esbuild from "esbuild";
import { afterAll, describe, expect, onTestFinished, test } from "vitest";
import { launchChromium } from "../../scripts/chromium.mjs";
import { expectedReport, smokeFolder } from "../support/smoke.js";

const browser = await launchChromium();
afterAll(() => browser.close());

const PAGE = '<!doctype html><meta charset="utf-8"><script type="module" src="main.js"></script>';
const NO_EVAL = { "Content-Security-Policy": "default-src 'self'" };
const ISOLATED = { "Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp" };

/** A worker has no import map, so the scripts are bundled. */
async function bundle(build: string): Promise<Map<string, string>> {
  const { outputFiles } = await esbuild.build({
    entryPoints: ["main.js", "worker.js"].map((name) => join(smokeFolder, name)),
    conditions: [`offheap-${build}`],
    bundle: true,
    format: "esm",
    outdir: "out",
    write: false,
  });
  return new Map(outputFiles.map(({ path, text }) => [`/${basename(path)}`, text]));
}

async function reportOf(scripts: Map<string, string>, headers: Record<string, string>) {
  const server = createServer(({ url }, response) => {
    response.writeHead(200, { ...headers, "Content-Type": scripts.has(url) ? "text/javascript" : "text/html" });
    response.end(scripts.get(url) ?? PAGE);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const page = await browser.newPage();
  onTestFinished(async () => {
    await page.close();
    server.close();
  });

  const printed = new Promise<string>((resolve, reject) => {
    page.on("console", (message) => message.type() === "log" && resolve(message.text()));
    page.on("pageerror", reject);
  });
  const [report] = await Promise.all([printed, page.goto(`http://127.0.0.1:${server.address().port}/`)]);
  return JSON.parse(report);
}

describe.each(["release", "debug"])("the %s build passes the smoke test", async (build) => {
  const scripts = await bundle(build);

  test.each([
    ["a plain page", {}, { shared: false }],
    ["a page that forbids eval", NO_EVAL, { shared: false, generatesCode: false }],
    ["an isolated page, with a worker", ISOLATED, {}],
    ["an isolated page that forbids eval", { ...ISOLATED, ...NO_EVAL }, { generatesCode: false }],
  ])("in %s", async (_, headers, allowed) => {
    expect(await reportOf(scripts, headers)).toEqual(expectedReport(build, allowed));
  });
});
