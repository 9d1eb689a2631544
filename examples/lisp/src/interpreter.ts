import type { Collector } from "@offheap/gc";
import { compile } from "./compiler.js";
import { createSchemeHeap } from "./heap.js";
import { LIBRARY } from "./library.js";
import { createLists } from "./lists.js";
import { createMachine } from "./machine.js";
import { createPrimitives } from "./primitives.js";
import { createPrinter } from "./printer.js";
import { read } from "./reader.js";
import { createSymbols } from "./symbols.js";
import { APPLY, fromPrimitiveIndex } from "./values.js";

export interface Interpreter {
  /** Checks the whole text, then runs it. Its globals last into the next run, even after a `SchemeError`. */
  run: (text: string) => void;
  /** Drops every root. The collector stays the caller's. */
  dispose: () => void;
}

/** `gc` must have `manualRoots`. `output` gets what the program prints. */
export function createInterpreter(gc: Collector, output: (text: string) => void): Interpreter {
  const heap = createSchemeHeap(gc);
  const symbols = createSymbols(heap);
  const printer = createPrinter(heap, symbols);
  const lists = createLists(heap, printer);
  const primitives = createPrimitives(heap, symbols, printer, lists, output);
  const machine = createMachine(heap, symbols, printer, lists, primitives);

  function run(text: string, isLibrary: boolean): void {
    const program = gc.scope(() => compile(heap, symbols, read(heap, symbols, text), isLibrary));
    // `program` has lost its root with the scope. That is safe: it is in a register before the next allocation.
    machine.execute(program);
  }

  for (const [index, { name }] of primitives.entries()) symbols.define(symbols.intern(name), fromPrimitiveIndex(index));
  symbols.define(symbols.intern("apply"), APPLY);
  run(LIBRARY, true);

  return {
    run: (text) => run(text, false),
    dispose() {
      machine.dispose();
      symbols.dispose();
    },
  };
}
