import { deepStrictEqual } from "node:assert";
import { fromBinary } from "@bufbuild/protobuf";
import { createMemory } from "@offheap/pool";
import { reusableMessage } from "@offheap/protobuf";
import { createResource } from "@offheap/reusable";
import { expect } from "vitest";
import { wire } from "./wire.js";

/** One message in a resource of its own. */
export function open(schema, memory = createMemory()) {
  const type = reusableMessage(schema);
  const resource = createResource(memory);
  const value = type.create(resource);
  return {
    type,
    memory,
    resource,
    value,
    /** Decodes the parts, and returns the message. */
    read(...parts) {
      type.decode(wire(...parts), value);
      return value;
    },
    written: () => [...type.encode(value)],
  };
}

/** Decodes `bytes`. Both the message and what it encodes to must be what protobuf-es makes of them. */
export function expectAgreement(schema, { type, value }, bytes) {
  const expected = fromBinary(schema, bytes);
  type.decode(bytes, value);
  // Node's comparison is the faster by far, and tells -0 from 0 and an own property from an inherited default.
  deepStrictEqual(type.toMessage(value), expected);
  const encoded = type.encode(value);
  expect(type.byteLength(value)).toBe(encoded.length);
  deepStrictEqual(fromBinary(schema, encoded), expected);
}
