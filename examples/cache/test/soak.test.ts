import { setTimeout as sleep } from "node:timers/promises";
import { expect, it } from "vitest";
import { batchOf, CHUNKED, chunk, MIB, pattern, start, valuesIn, wire } from "./serve-support.js";

const ROUNDS = Number(process.env.OFFHEAP_SOAK_ROUNDS ?? 8);
const ENTRIES = 30;
const LENGTHS = [0, 40, 700, 9000, 70_000, 300_000];
const PIPELINED = 16;

/** A value tells by its first byte what the rest must be. */
function expectWhole(value) {
  expect(LENGTHS).toContain(value.length);
  expect(value.equals(pattern(value.length, value[0]))).toBe(true);
}

// The cache is far larger than the entries, so that eviction cannot hide growth.
it("ends with a flat footprint and no leak after slow and dropped clients", { timeout: ROUNDS * 15_000 }, async () => {
  const { ask, cache, memory, open, stats, untilHeld } = await start({ memoryMiB: 1024, entries: ENTRIES });
  let serial = 0;
  const put = (key, length) => wire("PUT", `/keys/${key}`, pattern(length, serial++));
  const keys = LENGTHS.map((length) => `of${length}`);

  async function write() {
    const writer = open();
    for (let i = 0; i < 2 * ENTRIES; i++) {
      const key = i % 2 ? `new${serial}` : keys[(i >> 1) % keys.length];
      writer.send(put(key, LENGTHS[(i >> 1) % LENGTHS.length]));
      expect((await writer.response()).status).toBe(204);
    }
    writer.socket.destroy();
  }

  /** It has asked for more than the kernel will buffer, and reads once the values have been replaced. */
  async function startReader(request, check) {
    const reader = open();
    reader.send(...Array(PIPELINED).fill(request));
    await reader.started();
    return async (responses) => {
      for (let i = 0; i < responses; i++) {
        const { status, body } = await reader.response();
        expect(status).toBe(200);
        check(body);
        if (i % 4 === 0) await sleep(1);
      }
      reader.socket.resetAndDestroy();
    };
  }

  const footprints = [];
  await write();
  for (let round = 0; round < ROUNDS; round++) {
    const checkBatch = (body) => valuesIn(body).filter(Boolean).forEach(expectWhole);
    const readers = [];
    for (const responses of [0, 3, PIPELINED]) {
      const get = await startReader(wire("GET", `/keys/${keys.at(-1)}`), expectWhole);
      const batch = await startReader(wire("POST", "/batch", batchOf(keys)), checkBatch);
      readers.push(() => Promise.all([get(responses), batch(responses)]));
    }
    const uploaders = [
      put("aborted", 300_000).subarray(0, 200_000),
      Buffer.concat([wire("PUT", "/keys/aborted", undefined, CHUNKED), chunk(pattern(200_000))]),
    ].map((part) => {
      const uploader = open();
      uploader.send(part);
      return uploader;
    });

    await write();
    expect((await stats()).heldBlocks).toBeGreaterThan(uploaders.length);
    for (const { socket } of uploaders) socket.destroy();
    await Promise.all(readers.map((finish) => finish()));
    await untilHeld(0);
    footprints.push(memory.usedBytes() + cache.stats().usedBytes);
    if (round % 100 === 99) console.log({ round, usedBytes: footprints.at(-1), rss: process.memoryUsage().rss });
  }

  expect((await ask("GET", "/keys/aborted")).status).toBe(404);
  const early = Math.max(...footprints.slice(0, ROUNDS / 2));
  expect(Math.max(...footprints.slice(ROUNDS / 2))).toBeLessThanOrEqual(early + MIB / 2);
});
