import { isEqual } from "./equal.js";
import { SchemeError } from "./errors.js";
import type { Heap } from "./heap.js";
import type { Lists } from "./lists.js";
import type { Printer } from "./printer.js";
import type { Symbols } from "./symbols.js";
import { FALSE, fromBoolean, fromInteger, isInteger, NIL, TRUE, toInteger, UNSPECIFIED, type Value } from "./values.js";

export interface Primitive {
  name: string;
  least: number;
  most: number;
  run: (args: Value[]) => Value;
}

/**
 * The procedures written in TypeScript.
 *
 * Rooting: the arguments stay on the machine's stack during the call, and the result goes straight to a register. So
 * a primitive that allocates once needs no root.
 */
export function createPrimitives(
  heap: Heap,
  symbols: Symbols,
  { print, brief }: Printer,
  { pairsOf, itemsOf, lengthOf, listOf }: Lists,
  output: (text: string) => void,
): Primitive[] {
  const { cons, makeText, stringOf } = heap;
  const primitives: Primitive[] = [];

  function define(name: string, least: number, most: number, run: Primitive["run"]): void {
    primitives.push({ name, least, most, run });
  }
  const predicate = (name: string, count: number, test: (a: Value, b: Value) => boolean): void =>
    define(name, count, count, ([a, b]) => fromBoolean(test(a, b)));
  const effect = (name: string, count: number, run: (args: Value[]) => void): void =>
    define(name, count, count, (args) => {
      run(args);
      return UNSPECIFIED;
    });

  function expected(what: string, value: Value): never {
    throw new SchemeError(`expected ${what}, got ${brief(value)}`);
  }
  const integer = (value: Value) => (isInteger(value) ? toInteger(value) : expected("an integer", value));
  const pair = (value: Value) => (heap.isPair(value) ? heap.pairs.view(value) : expected("a pair", value));
  const vector = (value: Value) => (heap.isVector(value) ? heap.vectors.view(value) : expected("a vector", value));
  const text = (value: Value) => (heap.isText(value) ? stringOf(value) : expected("a string", value));
  const symbol = (value: Value) => (heap.isSymbol(value) ? value : expected("a symbol", value));

  predicate("eq?", 2, (a, b) => a === b);
  predicate("eqv?", 2, (a, b) => a === b);
  predicate("equal?", 2, (a, b) => isEqual(heap, a, b));
  predicate("not", 1, (value) => value === FALSE);
  predicate("null?", 1, (value) => value === NIL);
  predicate("boolean?", 1, (value) => value === TRUE || value === FALSE);
  predicate("number?", 1, isInteger);
  predicate("pair?", 1, heap.isPair);
  predicate("vector?", 1, heap.isVector);
  predicate("string?", 1, heap.isText);
  predicate("symbol?", 1, heap.isSymbol);
  predicate("procedure?", 1, heap.isProcedure);

  // Every step is checked for overflow, so none can lose precision unseen.
  const fold = (args: Value[], first: Value, step: (a: number, b: number) => number): Value =>
    args.reduce((result, next) => fromInteger(step(integer(result), integer(next))), first);
  const subtract = (a: number, b: number): number => a - b;
  const comparison = (name: string, test: (a: number, b: number) => boolean): void =>
    define(name, 2, Infinity, (args) => fromBoolean(args.map(integer).every((n, i, all) => !i || test(all[i - 1], n))));
  const division = (name: string, divide: (a: number, b: number) => number): void =>
    define(name, 2, 2, ([a, b]) => fromInteger(divide(integer(a), integer(b) || expected("a non-zero divisor", b))));

  define("+", 0, Infinity, (args) => fold(args, fromInteger(0), (a, b) => a + b));
  define("*", 0, Infinity, (args) => fold(args, fromInteger(1), (a, b) => a * b));
  define("-", 1, Infinity, (args) =>
    args.length === 1 ? fold(args, fromInteger(0), subtract) : fold(args.slice(1), args[0], subtract),
  );
  division("quotient", (a, b) => Math.trunc(a / b));
  division("remainder", (a, b) => a % b);
  division("modulo", (a, b) => ((a % b) + b) % b);
  define("abs", 1, 1, ([n]) => fromInteger(Math.abs(integer(n))));
  predicate("zero?", 1, (n) => integer(n) === 0);
  comparison("=", (a, b) => a === b);
  comparison("<", (a, b) => a < b);
  comparison(">", (a, b) => a > b);
  comparison("<=", (a, b) => a <= b);
  comparison(">=", (a, b) => a >= b);

  define("cons", 2, 2, ([car, cdr]) => cons(car, cdr));
  define("car", 1, 1, ([list]) => pair(list).car);
  define("cdr", 1, 1, ([list]) => pair(list).cdr);
  define("cadr", 1, 1, ([list]) => pair(pair(list).cdr).car);
  define("cddr", 1, 1, ([list]) => pair(pair(list).cdr).cdr);
  define("caddr", 1, 1, ([list]) => pair(pair(pair(list).cdr).cdr).car);
  effect("set-car!", 2, ([target, value]) => {
    pair(target).car = value;
  });
  effect("set-cdr!", 2, ([target, value]) => {
    pair(target).cdr = value;
  });
  define("list", 0, Infinity, (args) => listOf(args));
  define("length", 1, 1, ([list]) => fromInteger(lengthOf(list)));
  define("append", 0, Infinity, (args) =>
    args.length === 0 ? NIL : args.reduceRight((end, list) => listOf(itemsOf(list), end)),
  );
  define("reverse", 1, 1, ([list]) => {
    // No root: each `cons` has the whole result so far in its `init`.
    let result = NIL;
    for (const item of itemsOf(list)) result = cons(item, result);
    return result;
  });
  define("member", 2, 2, ([item, list]) => {
    for (const rest of pairsOf(list)) if (isEqual(heap, item, pair(rest).car)) return rest;
    return FALSE;
  });
  define("assoc", 2, 2, ([key, list]) => {
    for (const entry of itemsOf(list)) if (isEqual(heap, key, pair(entry).car)) return entry;
    return FALSE;
  });

  function indexIn(target: Value, index: Value): number {
    const { length } = vector(target).items;
    const n = integer(index);
    return n >= 0 && n < length ? n : expected(`an index into a vector of length ${length}`, index);
  }

  define("vector", 0, Infinity, (items) => heap.vectors.alloc({ items }, items.length));
  define("make-vector", 1, 2, ([length, fill = FALSE]) => {
    const made = heap.vectors.alloc({}, integer(length) >= 0 ? integer(length) : expected("a length", length));
    const { items } = heap.vectors.view(made);
    for (let index = 0; index < items.length; index++) items.set(index, fill);
    return made;
  });
  define("vector-length", 1, 1, ([target]) => fromInteger(vector(target).items.length));
  define("vector-ref", 2, 2, ([target, index]) => vector(target).items.get(indexIn(target, index)));
  effect("vector-set!", 3, ([target, index, value]) => vector(target).items.set(indexIn(target, index), value));
  define("vector->list", 1, 1, ([target]) => listOf(vector(target).items));
  define("list->vector", 1, 1, ([list]) => heap.vectors.alloc({ items: itemsOf(list) }, lengthOf(list)));

  define("string-length", 1, 1, ([value]) => {
    let length = 0;
    for (const _ of text(value)) length++;
    return fromInteger(length);
  });
  define("string-append", 0, Infinity, (args) => {
    const size = args.reduce((sum, part) => sum + Buffer.byteLength(text(part)), 0);
    if (size >= 2 ** 28) throw new SchemeError("a string must be shorter than 256 MiB");
    return makeText(args.map(text).join(""));
  });
  predicate("string=?", 2, (a, b) => text(a) === text(b));
  // UTF-8 sorts by code point, and `<` does not.
  predicate("string<?", 2, (a, b) => Buffer.compare(Buffer.from(text(a)), Buffer.from(text(b))) < 0);
  define("number->string", 1, 1, ([n]) => makeText(String(integer(n))));
  define("symbol->string", 1, 1, ([value]) => makeText(symbols.nameOf(symbol(value))));
  define("string->symbol", 1, 1, ([value]) => symbols.intern(text(value)));

  effect("display", 1, ([value]) => output(print(value, false)));
  effect("write", 1, ([value]) => output(print(value, true)));
  effect("newline", 0, () => output("\n"));
  define("error", 1, Infinity, ([message, ...details]) => {
    throw new SchemeError([heap.isText(message) ? stringOf(message) : brief(message), ...details.map(brief)].join(" "));
  });

  return primitives;
}
