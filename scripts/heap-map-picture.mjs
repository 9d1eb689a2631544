// Draws docs/heap-map.png. Run it with `node -C offheap-debug scripts/heap-map-picture.mjs`.
import { fileURLToPath } from "node:url";
import { renderHeapMap, track } from "@offheap/diagnostics";
import { createMap } from "@offheap/map";
import { createHeap, createMemory, createPool } from "@offheap/pool";
import { launchChromium } from "./chromium.mjs";

const memory = createMemory({ maxBytes: 64 * 2 ** 20 });
track(memory);
const sessions = createPool(memory, 256, { name: "sessions" });
const jobs = createPool(memory, 512, { name: "jobs" });
const bodies = createHeap(memory, { name: "bodies" });
const index = createMap(memory);

const opened = [];
const queued = [];
const buffers = [];
for (let i = 0; i < 12_000; i++) {
  opened.push(sessions.alloc());
  index.set(`user:${i}`, i);
  if (i % 4 === 0) queued.push(jobs.alloc());
  if (i % 8 === 0) bodies.alloc(200 + ((i * 37) % 2500));
  if (i % 1500 === 0) buffers.push(bodies.alloc(300_000));
}
// The older a session, the likelier that it has ended. Most jobs are done.
for (const [i, session] of opened.entries()) if ((i * 7919) % 9000 > i + 600) sessions.free(session);
for (const job of queued.slice(0, 2000)) jobs.free(job);
for (const [i, buffer] of buffers.entries()) if (i % 3 === 1) bodies.free(buffer);

const root = new URL("..", import.meta.url);
const html = renderHeapMap(memory).replaceAll(root.href, "").replaceAll(fileURLToPath(root), "");
const browser = await launchChromium();
try {
  const page = await browser.newPage({ viewport: { width: 1000, height: 600 } });
  await page.setContent(html);
  await page.screenshot({ path: fileURLToPath(new URL("docs/heap-map.png", root)), fullPage: true });
} finally {
  await browser.close();
}
