import { nullable, string, vector } from "@offheap/fields";
import { createCollector, type Gc } from "@offheap/gc";
import { createMap, createSortedMap } from "@offheap/map";
import { createPool, f64, type Handle, ref, struct, toObject, u32 } from "@offheap/pool";
import { type Benchmark, PEAK, type Sample } from "../harness/benchmark.js";
import { scaled } from "../harness/measure.js";
import { type CityRecord, cityLines } from "./shared/cities.js";
import { xorshift } from "./shared/random.js";
import { Stalls } from "./shared/stalls.js";
import { STRIDE } from "./shared/stride.js";
import { warmMemory } from "./shared/warm.js";

const COUNT = 1_000_000;
const INSERT = "ns/insert";
const READ = "ns/read";
const ADDED = "added MiB";
const STALL = "worst stall ms";

/** Scattered, and small enough for the engine to keep unboxed. */
const idOf = (i: number): number => Math.imul(i, 0x9e3779b1) & 0x3fffffff;

interface Cities {
  set(id: number, city: CityRecord): unknown;
  get(id: number): CityRecord | undefined;
}

function pooledCities(sorted = false): Cities {
  const memory = warmMemory(2 ** 30);
  const fields = { longitude: f64, latitude: f64, population: nullable(u32), feature: string(), country: string() };
  const cities = createPool(memory, struct("City", { ...fields, tags: vector(string()), name: string() }));
  const byId = sorted ? createSortedMap<number, Handle<"City">>(memory) : createMap<Handle<"City">>(memory);
  return {
    set: (id, city) => byId.set(id, cities.alloc(city)),
    get: (id) => toObject(cities.view(byId.get(id) as Handle<"City">)),
  };
}

function storeCities(create: () => Cities, count: number): Sample {
  const lineOf = cityLines();
  const before = process.memoryUsage.rss();
  const cities = create();
  const stalls = new Stalls();
  let checksum = 0;
  const insert = stalls.time(count, (i) => cities.set(idOf(i), JSON.parse(lineOf(i))));
  const added = (process.memoryUsage.rss() - before) / 2 ** 20;
  const read = stalls.time(count, (i) => {
    const { name, tags, population, latitude } = cities.get(idOf((i * STRIDE) % count)) as CityRecord;
    checksum = (Math.imul(checksum, 31) + name.length + tags.length + (population ?? 1) + latitude) | 0;
  });
  const parse = new Stalls().time(count, (id) => JSON.parse(lineOf(id)));
  return {
    checksum,
    metrics: { [INSERT]: insert, "ns/parse": parse, [READ]: read, [ADDED]: added, [STALL]: stalls.worstMs },
  };
}

/** Named nodes in a map. Each step adds one, with edges to and from nodes that are there already. */
interface Graph {
  add(name: string, to: string, from: string): void;
  /** Of its name and its neighbours' names. */
  lengths(name: string): number;
}

function objectGraph(): Graph {
  type Node = { name: string; edges: Node[] };
  const byName = new Map<string, Node>();
  const find = (name: string): Node => byName.get(name) as Node;
  return {
    add(name, to, from) {
      const node: Node = { name, edges: [] };
      byName.set(name, node);
      node.edges.push(find(to));
      find(from).edges.push(node);
    },
    lengths: (name) => find(name).edges.reduce((sum, edge) => sum + edge.name.length, find(name).name.length),
  };
}

function collectedGraph(): Graph {
  type Node = Gc<"Node">;
  const gc = createCollector(warmMemory(2 ** 30), { manualRoots: true });
  const nodes = gc.of(struct("Node", { edges: vector(ref("Node")), name: string() }));
  const byName = createMap<Node>(gc.memory, { holds: gc });
  const find = (name: string): Node => byName.get(name) as Node;
  return {
    add(name, to, from) {
      const node = nodes.alloc({ name });
      byName.set(name, node);
      nodes.view(node).edges.push(find(to));
      nodes.view(find(from)).edges.push(node);
    },
    lengths(name) {
      const node = nodes.view(find(name));
      return [...node.edges].reduce(
        (sum: number, edge) => sum + nodes.view(edge as Node).name.length,
        node.name.length,
      );
    },
  };
}

function buildGraph(graph: Graph, count: number): Sample {
  // In base 10 the engine would keep recent names in a cache, and copying those would be the worst stall.
  const nameOf = (i: number): string => `node ${i.toString(36)}`;
  const stalls = new Stalls();
  let state = 1;
  const anyUpTo = (i: number): string => {
    state = xorshift(state);
    return nameOf((state >>> 1) % (i + 1));
  };
  const build = stalls.time(count, (i) => graph.add(nameOf(i), anyUpTo(i), anyUpTo(i)));
  let checksum = 0;
  for (let i = 0; i < count; i += 7) checksum = (Math.imul(checksum, 31) + graph.lengths(nameOf(i))) | 0;
  return { checksum, metrics: { "ns/node": build, [STALL]: stalls.worstMs } };
}

const pair = { ours: "offheap", peer: "objects" };
const tenth = { ours: "offheap", baseline: "a tenth" };

export const benchmarks: Benchmark[] = [
  {
    name: "records",
    title: "Parse a million cities from JSON and keep them by id, then read each as a plain object",
    time: INSERT,
    runs: 3,
    contenders: {
      offheap: { run: (scale) => storeCities(pooledCities, scaled(COUNT, scale)) },
      "with a sorted map": { run: (scale) => storeCities(() => pooledCities(true), scaled(COUNT, scale)) },
      objects: { run: (scale) => storeCities(() => new Map(), scaled(COUNT, scale)) },
      "a tenth": { run: (scale) => storeCities(pooledCities, scaled(COUNT / 10, scale)), ownChecksum: true },
    },
    targets: [
      { ...pair, metric: INSERT, atLeast: 1.5 },
      { metric: ADDED, ours: "offheap", baseline: "objects", atMost: 0.4 },
      { metric: ADDED, ours: "with a sorted map", baseline: "objects" },
      { metric: PEAK, ours: "offheap", baseline: "objects" },
      { ...pair, metric: STALL, atLeast: 30 },
      { ...pair, metric: READ },
      { ...tenth, metric: INSERT },
      { ...tenth, metric: READ },
    ],
  },
  {
    name: "named-graph",
    title: "Build a collected graph of a million named nodes, with vectors of edges and a map that holds them",
    time: "ns/node",
    runs: 3,
    contenders: {
      offheap: { run: (scale) => buildGraph(collectedGraph(), scaled(COUNT, scale)) },
      objects: { run: (scale) => buildGraph(objectGraph(), scaled(COUNT, scale)) },
      "a tenth": { run: (scale) => buildGraph(collectedGraph(), scaled(COUNT / 10, scale)), ownChecksum: true },
    },
    targets: [
      { ...pair, metric: "ns/node", atLeast: 1 },
      { ...pair, metric: STALL, atLeast: 50 },
      { metric: PEAK, ours: "offheap", baseline: "objects" },
      { ...tenth, metric: "ns/node" },
    ],
  },
];
