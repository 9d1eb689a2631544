import type { Collector } from "../api.js";
import type { ObjectHeap } from "../heap/heap.js";
import { Cell } from "./cell.js";
import type { Roots } from "./roots.js";

type RootMembers = "scope" | "protect" | "keep" | "retain" | "release" | "root" | "addRoots";

/** The collector's members that add and remove roots. */
export function rootMembers(heap: ObjectHeap, roots: Roots): Pick<Collector, RootMembers> {
  return {
    scope: (body) => roots.scope(body),
    protect(value) {
      roots.protect(value);
      return value;
    },
    keep(value) {
      roots.keep(value);
      return value;
    },
    retain(value) {
      roots.retain(value);
      return value;
    },
    release: (value) => roots.release(value),
    root: ((initial = 0) => new Cell(heap, roots.cells, initial)) as Collector["root"],
    addRoots: (markRoots) => roots.addFunction(markRoots),
  };
}
