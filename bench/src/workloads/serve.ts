import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import { crc32 } from "node:zlib";
import { cityRecords } from "@offheap/example-cache/compare";
import { type Benchmark, type Contender, PEAK } from "../harness/benchmark.js";
import { scaled } from "../harness/measure.js";
import { FILLED_PER_ENTRY, keyOf, type Order, type Records, recordOf, type Usage } from "./serve/protocol.js";
import { xorshift } from "./shared/random.js";

const ENTRIES = 3_000_000;
/** Enough for the peers to promote what sets off a full collection. */
const REQUESTS = 3_000_000;
const WARM_UP_REQUESTS = 20_000;
const CONNECTIONS = 16;
const TIME = "µs/request";
const CPU = "server CPU µs/request";
const P999 = "p99.9 ms";
const WORST = "worst ms";
const COLLECTIONS = "full GCs";
const PEERS: Order["server"][] = ["lru-cache, Buffers", "lru-cache, strings"];

/**
 * Of ten requests, three put a new key and so evict, six hit and one misses. Hits go to the newer half of the entries,
 * which is never evicted, so the answers are the same in whatever order the connections get through.
 */
function requestMaker(records: Records, entries: number): () => object {
  const half = entries >> 1;
  let state = 0x2545f491;
  let made = 0;
  const filled = entries * FILLED_PER_ENTRY;
  let nextKey = filled;
  return () => {
    state = xorshift(state);
    const turn = made++ % 10;
    if (turn % 4 === 0) return { method: "PUT", path: `/keys/${keyOf(nextKey)}`, body: recordOf(records, nextKey++) };
    const n = filled - 1 - ((state >>> 0) % half);
    return { method: "GET", path: `/keys/${keyOf(turn === 9 ? -n : n)}` };
  };
}

async function load(url: string, amount: number, next: () => object) {
  const { default: autocannon } = await import("autocannon");
  // autocannon's own histogram is in whole milliseconds, and its clock ends on a whole second.
  const latencies = new Float64Array(amount);
  let count = 0;
  let checksum = 0;
  let start = 0;
  let end = 0;
  await autocannon({
    url,
    amount,
    connections: CONNECTIONS,
    timeout: 60,
    bailout: 1,
    requests: [
      {
        // With the headers that it is given, a GET would keep the last PUT's Content-Length.
        setupRequest: (request) => Object.assign(request, next(), { headers: {} }),
        onResponse(status, body) {
          checksum += crc32(body, status);
        },
      },
    ],
    setupClient(client) {
      client.on("response", (_status, _bytes, milliseconds) => {
        latencies[count++] = milliseconds;
        end = performance.now();
        start ||= end - milliseconds;
      });
    },
  });
  if (count !== amount) throw new Error(`The server answered ${count} of ${amount} requests`);
  return { checksum, seconds: (end - start) / 1000, latencies: latencies.sort() };
}

async function ask<T>(child: ChildProcess, message: object): Promise<T> {
  const died = new AbortController();
  child.once("exit", (code, signal) => died.abort(`The server ended with ${signal ?? code}`)).send(message);
  return (await once(child, "message", { signal: died.signal }))[0];
}

function contender(server: Order["server"]): Contender {
  return {
    async run(scale) {
      const records = cityRecords();
      const entries = scaled(ENTRIES, scale);
      const requests = scaled(REQUESTS, scale);
      const child = fork(new URL("./serve/server.js", import.meta.url), {
        execArgv: ["--max-old-space-size=16384"],
        serialization: "advanced",
      });
      try {
        const url = await ask<string>(child, { server, records, entries } satisfies Order);
        const next = requestMaker(records, entries);
        await load(url, scaled(WARM_UP_REQUESTS, scale), next);
        const before = await ask<Usage>(child, {});
        const { checksum, seconds, latencies } = await load(url, requests, next);
        const after = await ask<Usage>(child, {});
        const cpu = after.userCPUTime + after.systemCPUTime - before.userCPUTime - before.systemCPUTime;
        return {
          checksum,
          metrics: {
            "requests/s": requests / seconds,
            [TIME]: (seconds * 1e6) / requests,
            [CPU]: cpu / requests,
            [P999]: latencies[Math.floor(requests * 0.999)],
            [WORST]: latencies[requests - 1],
            [COLLECTIONS]: after.fullCollections - before.fullCollections,
            [PEAK]: after.maxRSS / 1024,
          },
        };
      } finally {
        child.kill();
      }
    },
  };
}

export const benchmarks: Benchmark[] = [
  {
    name: "serve",
    title: "HTTP cache under autocannon, 3 million entries of GeoNames cities: gets, and puts that evict",
    time: TIME,
    runs: 3,
    contenders: Object.fromEntries(["offheap" as const, ...PEERS].map((name) => [name, contender(name)])),
    targets: PEERS.flatMap((peer) => [
      { metric: TIME, ours: "offheap", peer, atLeast: 1 },
      { metric: CPU, ours: "offheap", peer },
      { metric: P999, ours: "offheap", peer },
      { metric: WORST, ours: "offheap", peer, atLeast: 10 },
      { metric: PEAK, ours: "offheap", peer, atLeast: 2 },
    ]),
  },
];
