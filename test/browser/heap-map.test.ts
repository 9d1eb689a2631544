import { runInThisContext } from "node:vm";
import { renderHeapMap, track } from "@offheap/diagnostics";
import { createHeap, createMemory, createPool, wrapMemory } from "@offheap/pool";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { launchChromium } from "../../scripts/chromium.mjs";

const browser = await launchChromium();
afterAll(() => browser.close());

/** The test fails if the page asks for anything, or makes the browser complain. */
async function open(memory, options = {}) {
  const page = await browser.newPage({ offline: true, ...options });
  const events = [];
  page.on("request", (request) => events.push(request.url()));
  page.on("console", (message) => events.push(message.text()));
  onTestFinished(async () => {
    await page.close();
    expect(events).toEqual([]);
  });
  await page.setContent(renderHeapMap(memory));
  return page;
}

function withPools(count) {
  const memory = createMemory();
  for (let i = 0; i < count; i++) createPool(memory, 4096, { name: `p${i}` }).alloc();
  return memory;
}

const styleOf = (locator, name) =>
  locator.evaluateAll((all, name) => all.map((each) => getComputedStyle(each).getPropertyValue(name)), name);

test("cells have their allocator's colour in the legend, and the table gives its figures", async () => {
  const page = await open(withPools(3));
  const colours = await styleOf(page.locator("#map i[title]"), "--colour");
  expect(new Set(colours).size).toBe(3);
  expect(await styleOf(page.locator("#legend i"), "--colour")).toEqual(colours);
  const figures = await page.locator("#allocators tr.o0 td").allInnerTexts();
  expect(figures).toEqual(['pool "p0"', "1", "16 KiB", "4 KiB", "0 B", "25%", "0%"]);
  const [background] = await styleOf(page.locator("#map .o0"), "background-image");
  expect(background).toMatch(/^linear-gradient\(0deg, rgb\([^)]*\) 25%/);
});

test("pointing at an allocator picks out its cells, also one with no colour of its own", async () => {
  const page = await open(withPools(100));
  await page.getByRole("cell", { name: 'pool "p20"' }).hover();
  const opacities = await styleOf(page.locator("#map i[title]"), "opacity");
  expect(opacities.flatMap((opacity, i) => (opacity === "1" ? [i] : []))).toEqual([20]);
});

test.each(["light", "dark"])("all text has a contrast of 4.5 or more in the %s scheme", async (colorScheme) => {
  const page = await open(withPools(2), { colorScheme });
  const luminance = (colour) => {
    const [r, g, b] = colour.match(/\d+/g).map((value) => ((value / 255 + 0.055) / 1.055) ** 2.4);
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  };
  const [paper] = (await styleOf(page.locator("body"), "background-color")).map(luminance);
  expect(paper > 0.5).toBe(colorScheme === "light");
  const inks = (await styleOf(page.locator("body *"), "color")).map(luminance);
  expect(Math.min(...inks.map((ink) => Math.max(ink / paper, paper / ink)))).toBeGreaterThan(4.5);
});

test("names and file names stay text", async () => {
  const name = `"><b id=x>&amp;'</style></table><!--é`;
  const filename = "/app/<b>&lt;.js";
  const memory = createMemory();
  track(memory);
  runInThisContext("(pool) => pool.alloc()", { filename })(createPool(memory, 64, { name }));
  const page = await open(memory);
  expect(await page.locator("b").count()).toBe(0);
  expect(await page.locator("#legend li").innerText()).toBe(`pool "${name}"`);
  expect(await page.locator("#allocators td").first().innerText()).toBe(`pool "${name}"`);
  expect(await page.locator("#map .o0").getAttribute("title")).toContain(name);
  const [place, what] = await page.locator("#lines td").allInnerTexts();
  expect(place).toBe(`${filename}:1`);
  expect(what).toContain(name);
});

test("a Memory with no allocator says so", async () => {
  const page = await open(createMemory());
  expect(await page.locator("body").innerText()).toContain("No allocator holds a page.");
});

test("pages scattered over a module's heap are drawn one by one, with the stretches between folded", async () => {
  const places = [2 ** 20, 2 ** 28, 2 ** 31 + 2 ** 20];
  const wasm = new WebAssembly.Memory({ initial: 33_000 });
  const memory = wrapMemory(wasm, { malloc: () => places.shift() ?? 0, free() {} });
  const heap = createHeap(memory);
  while (places.length > 0) heap.allocUnsafe(100_000);
  const page = await open(memory);
  expect(await page.locator("#map i[title]").count()).toBe(memory.stats().usedBytes / memory.pageSize);
  expect(await page.locator("#map code").allInnerTexts()).toEqual(
    expect.arrayContaining(["0x00100000", "0x10000000", "0x80100000"]),
  );
  expect(await page.locator(".gap").count()).toBe(4);
});

test("a long name does not make a narrow window scroll sideways", async () => {
  const memory = withPools(12);
  createPool(memory, 2 ** 16, { name: "n".repeat(500) }).alloc();
  const page = await open(memory, { viewport: { width: 420, height: 800 } });
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(420);
});
