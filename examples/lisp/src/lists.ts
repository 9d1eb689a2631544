import type { Gc } from "@offheap/gc";
import { SchemeError } from "./errors.js";
import type { Heap } from "./heap.js";
import type { Printer } from "./printer.js";
import { NIL, type Value } from "./values.js";

export type Lists = ReturnType<typeof createLists>;

/** Between Scheme's lists and JS iterables. The caller roots what it passes in. */
export function createLists({ gc, pairs, isPair, cons }: Heap, { brief }: Printer) {
  /** The pairs of a list. A cycle is found by meeting a landmark again, which moves ever more rarely. */
  function* pairsOf(list: Value): Generator<Gc<"Pair">> {
    let landmark = NIL;
    let rest = list;
    for (let count = 1; isPair(rest); count++, rest = pairs.view(rest).cdr) {
      if (rest === landmark) throw new SchemeError("expected a list, got a circular one");
      if ((count & (count - 1)) === 0) landmark = rest;
      yield rest;
    }
    if (rest !== NIL) throw new SchemeError(`expected a list, got ${brief(list)}`);
  }

  return {
    pairsOf,

    *itemsOf(list: Value): Generator<Value> {
      for (const pair of pairsOf(list)) yield pairs.view(pair).car;
    },

    lengthOf(list: Value): number {
      let length = 0;
      for (const _ of pairsOf(list)) length++;
      return length;
    },

    /** Rooting: each `cons` may collect, and only this function knows of the list so far. A root cell holds its head. */
    listOf(items: Iterable<Value>, end: Value = NIL): Value {
      using head = gc.root<Value>(end);
      let last: Gc<"Pair"> | undefined;
      for (const item of items) {
        const pair = cons(item, end);
        if (last) pairs.view(last).cdr = pair;
        else head.value = pair;
        last = pair;
      }
      return head.value;
    },
  };
}
