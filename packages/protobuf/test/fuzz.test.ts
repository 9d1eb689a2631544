import { deepStrictEqual } from "node:assert";
import { createMemory } from "@offheap/pool";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { expectSound } from "../../../test/support/index.js";
import { damaged, messages } from "./arbitrary.js";
import { allTypes, ownSchemas } from "./schemas.js";
import { expectAgreement, open } from "./support.js";
import { wire } from "./wire.js";

const CANARY = 0xa5;
const own = ["three.Node", "three.Special", "three.Awkward", "two.Defaults", "two.Order", "editions.Features"];
const schemas = [...Object.values(allTypes()), ...own.map(ownSchemas())].map((schema) => [schema.name, schema]);

/** A dirty Memory in which every fourth page is somebody else's. */
function fenced() {
  const memory = createMemory({ maxBytes: 2 ** 19 });
  const { pageSize } = memory;
  const owner = { name: "fence", stats: () => ({ live: 0 }), dispose() {} };
  const pages: number[] = [];
  for (let page = memory.allocPages(owner, 1); page; page = memory.tryAllocPages(owner, 1)) pages.push(page);
  for (const page of pages) memory.bytes(page, pageSize).fill(CANARY);
  const fences = pages.filter((page, index) => index % 4 === 0 || void memory.freePages(owner, page));
  return { memory, fences: fences.map((page) => memory.bytes(page, pageSize)) };
}

const isIntact = (fence) => Buffer.alloc(fence.length, CANARY).equals(fence);

describe.each(schemas)("%s", (_, schema) => {
  test("reads well-formed input as protobuf-es does, whatever the message held before", () => {
    const memory = createMemory();
    fc.assert(
      fc.property(messages(schema), messages(schema), (first, second) => {
        const opened = open(schema, memory);
        using _resource = opened.resource;
        expectAgreement(schema, opened, wire(first));
        expectAgreement(schema, opened, wire(second));
      }),
    );
    expectSound(memory);
  });

  test("gives damaged input a value or a clear error, and writes nowhere but in the message", () => {
    const { memory, fences } = fenced();
    const outcomes = new Set();
    fc.assert(
      fc.property(fc.array(damaged(schema), { minLength: 2, maxLength: 2 }), (inputs) => {
        const { type, value, resource } = open(schema, memory);
        using _resource = resource;
        const neighbours: Uint8Array[] = [];
        const addNeighbour = () => neighbours.push(memory.bytes(resource.alloc(64), 64).fill(CANARY));
        addNeighbour();
        for (const input of inputs) {
          try {
            type.decode(wire(input), value);
            outcomes.add("value");
          } catch (error) {
            if (!/^Cannot decode \S+ at byte \d+: \w/.test(error.message)) throw error;
            outcomes.add("error");
            expect(type.byteLength(value)).toBe(0);
          }
          addNeighbour();
          const encoded = type.encode(value);
          type.decode(encoded, value);
          deepStrictEqual(type.encode(value), encoded);
        }
        expect([...fences, ...neighbours].every(isIntact)).toBe(true);
      }),
      // With fewer runs, no damaged input may happen to be valid.
      { numRuns: Math.max(fc.readConfigureGlobal().numRuns, 100) },
    );
    expect([...outcomes].sort()).toEqual(["error", "value"]);
  });
});
