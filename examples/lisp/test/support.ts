import { createCollector } from "@offheap/gc";
import { createMemory } from "@offheap/pool";
import { expect } from "vitest";
import { expectSound, thrown } from "../../../test/support/index.js";
import { createInterpreter } from "../dist/interpreter.js";

/** Gives `body` an interpreter, and then checks that it leaves a sound heap with nothing in it. */
export function withScheme({ stress = false, mib = 128 }, body) {
  using memory = createMemory({ maxBytes: mib * 2 ** 20 });
  const gc = createCollector(memory, { manualRoots: true, stress });
  let printed = "";
  const interpreter = createInterpreter(gc, (text) => {
    printed += text;
  });
  function run(source) {
    printed = "";
    interpreter.run(source);
    return printed;
  }
  function errorOf(source) {
    const { line, message } = thrown(() => run(source));
    return `${line}: ${message}`;
  }

  const result = body({ run, errorOf, gc, memory });
  expectSound(memory);
  interpreter.dispose();
  gc.collect();
  expect([gc.stats().live, gc.dump()]).toEqual([0, ""]);
  return result;
}

export const outputOf = (source, options = {}) => withScheme(options, ({ run }) => run(source));
export const errorOf = (source, options = {}) => withScheme(options, ({ errorOf }) => errorOf(source));
