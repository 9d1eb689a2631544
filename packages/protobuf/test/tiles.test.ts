import { deepStrictEqual } from "node:assert";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fromBinary } from "@bufbuild/protobuf";
import { expect, test } from "vitest";
import { debug } from "../../../test/support/index.js";
import { installed, tileSchema } from "./schemas.js";
import { open } from "./support.js";

const folder = installed("@mapbox/mvt-fixtures/real-world");
const files = readdirSync(folder, { recursive: true })
  .filter((file) => file.endsWith(".mvt"))
  .sort();
const schema = tileSchema();

// The debug build checks each of the millions of numbers that `toMessage` reads, so it takes a sample.
const tiles = debug ? files.filter((_, index) => index % 16 === 0) : files;

test(`one message takes ${tiles.length} real tiles in turn, and each is what protobuf-es reads`, () => {
  expect(files).toHaveLength(207);
  const { type, value } = open(schema);
  for (const file of tiles) {
    const bytes = readFileSync(join(folder, file));
    // Through the encoder and back first, so that one comparison judges both.
    // Half of the default limit is enough for each.
    type.decode(bytes, value, { maxMemory: 32 * bytes.length + 2 ** 17 });
    type.decode(type.encode(value), value);
    deepStrictEqual(type.toMessage(value), fromBinary(schema, bytes), file);
  }
});
