import { string } from "@offheap/fields";
import type { Collector, Gc } from "@offheap/gc";
import { ref, struct, tagged, tail, u8, u32 } from "@offheap/pool";
import { APPLY, isPrimitive, type Value } from "./values.js";

// The collector traces every `ref` and `tagged` field, so none of these needs a marker.
const Pair = struct("Pair", { car: tagged(), cdr: tagged() });
const Vector = struct("Vector", { items: tail(tagged()) });
const Text = struct("Text", { content: string() });
const Closure = struct("Closure", { lambda: ref("Code"), environment: ref("Environment") });
const Environment = struct("Environment", { parent: ref("Environment"), slots: tail(tagged()) });
/** A node of a compiled program. code.ts lists the parts of each `op`. */
const Code = struct("Code", { op: u8, line: u32, parts: tail(tagged()) });
/** `value` is the global variable of that name. */
export const Sym = struct("Symbol", { name: string(), value: tagged() });

/** The most pairs and vectors that printing or comparing keeps track of, which it does on the JS heap. */
export const MAX_VISITED = 4_000_000;

export type Heap = ReturnType<typeof createSchemeHeap>;

/** Scheme's objects. Outside a scope, what is made here is safe only until the next allocation. */
export function createSchemeHeap(gc: Collector) {
  const pairs = gc.of(Pair);
  const vectors = gc.of(Vector);
  const texts = gc.of(Text);

  const isPair = (value: Value) => gc.is(value, Pair);
  const isVector = (value: Value) => gc.is(value, Vector);
  const isClosure = (value: Value) => gc.is(value, Closure);

  return {
    gc,
    pairs,
    vectors,
    closures: gc.of(Closure),
    environments: gc.of(Environment),
    codes: gc.of(Code),

    isPair,
    isVector,
    isClosure,
    isText: (value: Value) => gc.is(value, Text),
    isSymbol: (value: Value) => gc.is(value, Sym),
    isProcedure: (value: Value): boolean => value === APPLY || isPrimitive(value) || isClosure(value),

    /** The values in an `init` are rooted while it is allocated, so `cons(a, cons(b, c))` needs a root only for `a`. */
    cons: (car: Value, cdr: Value): Gc<"Pair"> => pairs.alloc({ car, cdr }),

    /** What a pair or a vector holds at `index`, or `undefined` past its end. */
    childOf(parent: Value, index: number): Value | undefined {
      if (isPair(parent)) return index < 2 ? pairs.view(parent)[index === 0 ? "car" : "cdr"] : undefined;
      if (!isVector(parent)) return undefined;
      const { items } = vectors.view(parent);
      return index < items.length ? items.get(index) : undefined;
    },

    makeText: (content: string): Gc<"Text"> => texts.alloc({ content }),
    stringOf: (text: Gc<"Text">): string => texts.view(text).content,
  };
}
