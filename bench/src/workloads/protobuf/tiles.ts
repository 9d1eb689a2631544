import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { gunzipSync } from "node:zlib";
import type { Message } from "@bufbuild/protobuf";
import type { MessageValue } from "@offheap/protobuf";
import { scaled } from "../../harness/measure.js";

// Mapbox's real vector tiles, whose data is © OpenStreetMap contributors.
const FIXTURES = dirname(createRequire(import.meta.url).resolve("@mapbox/mvt-fixtures"));
export const TILE_PROTO = join(FIXTURES, "vector-tile-spec/2.1/vector_tile.proto");
export const TILE = "vector_tile.Tile";

type Value = Message<"vector_tile.Tile.Value"> &
  Record<"floatValue" | "doubleValue", number> &
  Record<"intValue" | "uintValue" | "sintValue", bigint>;
type Feature = Message<"vector_tile.Tile.Feature"> & { id: bigint; tags: number[]; type: number; geometry: number[] };
type Layer = Message<"vector_tile.Tile.Layer"> & {
  version: number;
  extent: number;
  features: Feature[];
  values: Value[];
};
export type Tile = Message<typeof TILE> & { layers: Layer[] };

export function loadTiles(scale: number): Uint8Array[] {
  const folder = join(FIXTURES, "real-world");
  const names = (readdirSync(folder, { recursive: true }) as string[]).filter((name) => name.endsWith(".mvt")).sort();
  return names.slice(0, scaled(names.length, scale)).map((name) => {
    const bytes = readFileSync(join(folder, name));
    return bytes[0] === 0x1f ? gunzipSync(bytes) : bytes;
  });
}

// Every number goes into a sum of 32 bits. A 64-bit one gives its low half, in the way that is quickest for its library.

export function lowOfBigInt(value: bigint): number {
  return Number(BigInt.asIntN(32, value));
}

/** The optimiser removes a view only in a small function. */
function sumFeature(features: MessageValue<Layer>["features"], index: number): number {
  const { id, type, tags, geometry } = features.get(index);
  let sum = (lowOfBigInt(id) + type) | 0;
  for (let i = 0, n = tags.length; i < n; i++) sum = (sum + tags.get(i)) | 0;
  for (let i = 0, n = geometry.length; i < n; i++) sum = (sum + geometry.get(i)) | 0;
  return sum;
}

export function sumReusable({ layers }: MessageValue<Tile>): number {
  let sum = 0;
  for (let l = 0; l < layers.length; l++) {
    const { version, extent, features, values } = layers.get(l);
    sum = (sum + version + extent) | 0;
    for (let f = 0, count = features.length; f < count; f++) sum = (sum + sumFeature(features, f)) | 0;
    for (let v = 0, count = values.length; v < count; v++) sum = (sum + sumValue(values.get(v), lowOfBigInt)) | 0;
  }
  return sum;
}

export function sumValue(value: Omit<Value, keyof Message>, low: (value: never) => number): number {
  const whole = low(value.intValue as never) + low(value.uintValue as never) + low(value.sintValue as never);
  return (value.floatValue | 0) + (value.doubleValue | 0) + whole;
}

/** pbf keeps the names that the .proto file has. */
export function sumPbfValue(value: Record<string, number>): number {
  const whole = (value.int_value | 0) + (value.uint_value | 0) + (value.sint_value | 0);
  return (value.float_value | 0) + (value.double_value | 0) + whole;
}

export function sumObjects({ layers }: Tile, low: (value: never) => number, ofValue: (value: never) => number): number {
  let sum = 0;
  for (const { version, extent, features, values } of layers) {
    sum = (sum + version + extent) | 0;
    for (const { id, type, tags, geometry } of features) {
      sum = (sum + low(id as never) + type) | 0;
      for (let i = 0; i < tags.length; i++) sum = (sum + tags[i]) | 0;
      for (let i = 0; i < geometry.length; i++) sum = (sum + geometry[i]) | 0;
    }
    for (const value of values) sum = (sum + ofValue(value as never)) | 0;
  }
  return sum;
}
