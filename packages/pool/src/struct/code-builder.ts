import type { Backing, RawArrays } from "../bytes/backing.js";
import type { Memory } from "../memory/api.js";
import { spaceOf } from "../pages/registry.js";
import type { CodeBuilder, Field } from "./api.js";
import { checkFit, quickFit } from "./fit.js";

let forbidden = false;
let serial = 0;

export function codeBuilderOver(backing: Backing): CodeBuilder {
  const constants = new Map<unknown, string>();

  function use(constant: unknown): string {
    if (!constants.has(constant)) constants.set(constant, `$${constants.size}`);
    return constants.get(constant) as string;
  }

  return {
    use,
    array: (name: keyof RawArrays) => (backing.fixed ? use(backing.raw()[name]) : `${use(backing)}.raw().${name}`),
    checkFit: (label: string, field: Field, variable: string) =>
      `${quickFit(field, variable)}||${use((value: unknown) => checkFit(label, field, value))}(${variable});`,
    compile<T>(body: string): T | undefined {
      if (forbidden) return undefined;
      let factory: (...constants: unknown[]) => T;
      try {
        // Engines share what they learn between equal sources, so no two are equal.
        factory = new Function(...constants.values(), `"use strict";//${serial++}\n${body}`) as typeof factory;
      } catch (error) {
        // Neither a fault in the source nor a full call stack says that the host forbids it.
        if (error instanceof SyntaxError || error instanceof RangeError) throw error;
        forbidden = true;
        return undefined;
      }
      return factory(...constants.keys());
    },
  };
}

/** Starts one piece of generated code that works on `memory`. */
export function createCodeBuilder(memory: Memory): CodeBuilder {
  return codeBuilderOver(spaceOf(memory).backing);
}
