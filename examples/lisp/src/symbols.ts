import type { Gc } from "@offheap/gc";
import { NULL, type Null, type Weak } from "@offheap/pool";
import { type Heap, Sym } from "./heap.js";
import { UNBOUND, type Value } from "./values.js";

export type Symbols = ReturnType<typeof createSymbols>;

/**
 * The symbol table, and the global variables.
 *
 * Rooting: the table is weak, so a symbol that nothing uses is collected. One that names a global is retained, and
 * the global's value lives through it.
 */
export function createSymbols({ gc }: Heap) {
  const table = new Map<string, { symbol: Gc<"Symbol">; weak: Weak<"Symbol"> | Null }>();
  const globals = new Set<Gc<"Symbol">>();

  const { alloc, view } = gc.of(Sym, {
    finalize({ name }, symbol) {
      // A weak reference clears before the finalizer runs, so the name may have a new symbol by now.
      if (table.get(name)?.symbol === symbol) table.delete(name);
    },
  });

  return {
    view,
    nameOf: (symbol: Gc<"Symbol">): string => view(symbol).name,

    /** The result is not rooted, even in a scope, when the symbol was there already. */
    intern(name: string): Gc<"Symbol"> {
      const known = gc.upgrade(table.get(name)?.weak ?? NULL);
      if (known) return known;
      const symbol = alloc({ name, value: UNBOUND });
      table.set(name, { symbol, weak: gc.weak(symbol) });
      return symbol;
    },

    define(symbol: Gc<"Symbol">, value: Value): void {
      if (!globals.has(symbol)) globals.add(gc.retain(symbol));
      view(symbol).value = value;
    },

    dispose(): void {
      for (const symbol of globals) gc.release(symbol);
      globals.clear();
    },
  };
}
