import { fromBinary, type Message, toBinary } from "@bufbuild/protobuf";
import { createMemory } from "@offheap/pool";
import { type MessageValue, reusableMessage } from "@offheap/protobuf";
import { createManager, createResource } from "@offheap/reusable";
import type { Benchmark, Contender, Loop, NodeContender, Sample } from "../harness/benchmark.js";
import { nanosecondsEach, scaled } from "../harness/measure.js";
import { makeOrders, ORDER, ORDER_PROTO, type Order, sumOrder, sumReusableOrder } from "./protobuf/orders.js";
import { type Codec, descriptorOf, pbfCodec, protobufjsCodec } from "./protobuf/schemas.js";
import {
  loadTiles,
  lowOfBigInt,
  sumObjects,
  sumPbfValue,
  sumReusable,
  sumValue,
  TILE,
  TILE_PROTO,
  type Tile,
} from "./protobuf/tiles.js";
import { warmMemory } from "./shared/warm.js";

const ENCODING_PASSES = 4;
/** Half as many go before as warm-up. */
const DECODING_PASSES = 14;
const ORDERS = 256;

async function protobufEsCodec(proto: string, name: string): Promise<Codec<Message>> {
  const schema = descriptorOf<Message>(proto, name);
  return { decode: (bytes) => fromBinary(schema, bytes), encode: (message) => toBinary(schema, message) };
}

type Peer = "protobufjs" | "protobuf-es" | "pbf";
const PEERS: Record<Peer, (proto: string, name: string) => Promise<Codec<object>>> = {
  protobufjs: protobufjsCodec,
  "protobuf-es": protobufEsCodec,
  pbf: pbfCodec,
};

function contenders<T extends Message>(
  proto: string,
  name: T["$typeName"],
  ours: NodeContender["run"],
  theirs: (codec: Codec<T>, scale: number, peer: Peer) => Loop | Sample,
): Record<string, Contender> {
  const peers = (Object.keys(PEERS) as Peer[]).map((peer) => [
    peer,
    { run: async (scale: number) => theirs((await PEERS[peer](proto, name)) as Codec<T>, scale, peer) },
  ]);
  return { offheap: { run: ours }, ...Object.fromEntries(peers) };
}

/** A batch is one pass over all the inputs, and the checksum is that of the last. */
function passesOver<T>(inputs: readonly T[], work: (input: T) => number): Loop {
  let checksum = 0;
  return {
    operations: inputs.length,
    batch() {
      checksum = 0;
      for (const input of inputs) checksum = (Math.imul(checksum, 31) + work(input)) | 0;
    },
    checksum: () => checksum,
  };
}

/** One pass over the tiles is far longer than a slice, so they are measured as a whole run. */
function timeTiles<T>(tiles: readonly T[], work: (tile: T) => number, passes = DECODING_PASSES): Sample {
  const { operations, batch, checksum } = passesOver(tiles, work);
  const ns = nanosecondsEach(operations, passes, batch);
  return { checksum: checksum(), metrics: { "µs/tile": ns / 1000 } };
}

/** Decodes each input into a lease, as a server would, and reads it. */
function leased<T extends Message>(proto: string, name: string, read: (value: MessageValue<T>) => number) {
  const type = reusableMessage(descriptorOf<Message>(proto, name));
  const { scope } = createManager(warmMemory(2 ** 30), type);
  const body = (value: MessageValue<Message>, bytes: Uint8Array): number => read(type.decode(bytes, value) as never);
  return (bytes: Uint8Array): number => scope(body, bytes);
}

const lowOfLong = (value: { low: number }): number => value.low;
const SUMS: Record<Peer, (tile: Tile) => number> = {
  protobufjs: (tile) => sumObjects(tile, lowOfLong, (value) => sumValue(value, lowOfLong)),
  "protobuf-es": (tile) => sumObjects(tile, lowOfBigInt, (value) => sumValue(value, lowOfBigInt)),
  pbf: (tile) => sumObjects(tile, (value: number) => value | 0, sumPbfValue),
};

const decodeTiles = contenders<Tile>(
  TILE_PROTO,
  TILE,
  (scale) => timeTiles(loadTiles(scale), leased<Tile>(TILE_PROTO, TILE, sumReusable)),
  ({ decode }, scale, peer) => timeTiles(loadTiles(scale), (bytes) => SUMS[peer](decode(bytes))),
);

const COLD_MESSAGES = 1000;
const PAUSE_SHARE = "pause / allowed";

/** The first messages of a process, with no warm-up. */
function timeCold(scale: number, work: (bytes: Uint8Array) => number): Sample {
  const tiles = loadTiles(scale);
  const count = scaled(COLD_MESSAGES, scale);
  let checksum = 0;
  const start = performance.now();
  for (let i = 0; i < count; i++) checksum = (checksum + work(tiles[i % tiles.length])) | 0;
  return { checksum, metrics: { "µs/tile": (1000 * (performance.now() - start)) / count } };
}

/** A pause is the time that a lease takes around its body. It may be 100 ms, or 20 times the slowest decoding. */
function coldManager(scale: number): Sample {
  const type = reusableMessage(descriptorOf<Tile>(TILE_PROTO, TILE));
  const { scope } = createManager(createMemory({ maxBytes: 2 ** 30 }), type);
  let [pause, slowest] = [0, 0];
  const { checksum, metrics } = timeCold(scale, (bytes) => {
    const start = performance.now();
    let inside = 0;
    const sum = scope((value) => {
      const entered = performance.now();
      type.decode(bytes, value);
      slowest = Math.max(slowest, performance.now() - entered);
      const sum = sumReusable(value);
      inside = performance.now() - entered;
      return sum;
    });
    pause = Math.max(pause, performance.now() - start - inside);
    return sum;
  });
  const share = pause / Math.max(100, 20 * slowest);
  return { checksum, metrics: { ...metrics, "pause ms": pause, "slowest decode ms": slowest, [PAUSE_SHARE]: share } };
}

const coldTiles = contenders<Tile>(TILE_PROTO, TILE, coldManager, ({ decode }, scale, peer) =>
  timeCold(scale, (bytes) => SUMS[peer](decode(bytes))),
);

/** The libraries differ in which defaults they write, so the checksum is of what the output decodes to. */
function timeEncoding<T>(tiles: readonly T[], encode: (tile: T) => Uint8Array): Sample {
  const { metrics } = timeTiles(tiles, (tile) => encode(tile).length, ENCODING_PASSES);
  const sum = leased<Tile>(TILE_PROTO, TILE, sumReusable);
  return { checksum: tiles.reduce((total, tile) => (total + sum(encode(tile))) | 0, 0), metrics };
}

const encodeTiles = contenders<Tile>(
  TILE_PROTO,
  TILE,
  (scale) => {
    const type = reusableMessage(descriptorOf<Tile>(TILE_PROTO, TILE));
    const resource = createResource(warmMemory(2 ** 30));
    const tiles = loadTiles(scale).map((bytes) => type.decode(bytes, type.create(resource)));
    const target = new Uint8Array(Math.max(...tiles.map(type.byteLength)));
    return timeEncoding(tiles, (tile) => target.subarray(0, type.encodeInto(tile, target)));
  },
  ({ decode, encode }, scale) =>
    timeEncoding(
      loadTiles(scale).map((bytes) => decode(bytes)),
      encode,
    ),
);

function decodeOrders(withStrings: boolean): Record<string, Contender> {
  const loop = (work: (bytes: Uint8Array) => number): Loop => passesOver(makeOrders(ORDERS), work);
  return contenders<Order>(
    ORDER_PROTO,
    ORDER,
    () => loop(leased<Order>(ORDER_PROTO, ORDER, (order) => sumReusableOrder(order, withStrings))),
    ({ decode }) => loop((bytes) => sumOrder(decode(bytes), withStrings)),
  );
}

function targets(metric: string, least: Partial<Record<Peer, number>>): Benchmark["targets"] {
  return (Object.keys(PEERS) as Peer[]).map((peer) => ({ metric, ours: "offheap", peer, atLeast: least[peer] }));
}

export const benchmarks: Benchmark[] = [
  {
    name: "protobuf-decode",
    title: "Decode 207 real map tiles, and read every number",
    time: "µs/tile",
    contenders: decodeTiles,
    targets: targets("µs/tile", { protobufjs: 5, "protobuf-es": 5, pbf: 1 }),
    runs: 3,
  },
  {
    name: "protobuf-cold",
    title: "The same for the first thousand tiles of a process",
    time: "µs/tile",
    contenders: coldTiles,
    targets: [...targets("µs/tile", {}), { metric: PAUSE_SHARE, ours: "offheap", below: 1 }],
    runs: 3,
  },
  {
    name: "protobuf-encode",
    title: "Encode the same tiles",
    time: "µs/tile",
    contenders: encodeTiles,
    targets: targets("µs/tile", { protobufjs: 2.5, pbf: 1.3 }),
    runs: 3,
  },
  {
    name: "protobuf-small",
    title: "Decode a message of 200 bytes, and read its numbers",
    time: "ns/message",
    contenders: decodeOrders(false),
    targets: targets("ns/message", { protobufjs: 2.5 }),
  },
  {
    name: "protobuf-strings",
    title: "Decode the same message, and read its strings too",
    time: "ns/message",
    contenders: decodeOrders(true),
    targets: targets("ns/message", { protobufjs: 1 }),
  },
];
