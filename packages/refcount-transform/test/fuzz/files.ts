import type { Dialect } from "./dialects.js";

function header({ marker }: Dialect): string {
  return `
import { autoRefcount } from "@offheap/refcount";
import { caught, fail, type Fn, hooks, type Maybe, NONE, nodes, owned, type Pair, type Ref, type Sides, spawn } from "./world.js";
${marker}`;
}

/** A second marked file, for calls and variables across files. */
export function libraryFile(dialect: Dialect): string {
  return `${header(dialect)}
export let kept: Maybe = NONE;
export const id = (value: Maybe): Maybe => value;
export function keep(value: Maybe): Maybe { const old: Maybe = kept; kept = value; return old; }
export function apply(fn: Fn, a: Maybe, b: Maybe): Maybe { return fn(a, b); }
export function pair(value: Maybe): Pair { return [value, kept]; }
export const sides = (next: Maybe): Sides => ({ next, size: 0, other: kept });
export function* chain(value: Maybe): Generator<Maybe> { yield value; yield kept; }
/** @refcount consumes value */
export function sink(value: Maybe): void {}
`;
}

/**
 * Many programs in one file. Its helpers call nothing outside the file, so that the transform can prove code quiet
 * and leave pairs out. `start` and `stop` frame a run, and `drop` is for destructors to call.
 */
export function mainFile(dialect: Dialect, programs: string[]): string {
  const { view, make, tryMake, copy } = dialect;
  return `${header(dialect)}
import { apply, chain, id, keep, kept, pair, sides, sink } from "./library.js";
export let trace = "";
let serial = 0, state = 0, fuel = 0;
let next: Maybe = NONE, other: Maybe = NONE, spare: Maybe = NONE;
function flip(): boolean { state = (state * 75 + 74) % 65537; return state % 7 < 4; }
function more(): boolean { return fuel-- > 0 && flip(); }
function idOf(value: Maybe): number { return value ? ${view("value")}.id : 0; }
function print(value: number): void { trace += " " + value; }
function show(a: Maybe, b: Maybe): void { print(idOf(a)); print(idOf(b)); }
/** @refcount borrowed */
function tail(value: Maybe): Maybe { return value ? ${view("value")}.next : NONE; }
function prepend(value: Maybe): Maybe { return ${make("value")}; }
function duplicate(value: Maybe): Maybe { return value ? ${copy("value")} : NONE; }
function prependOrKeep(value: Maybe): Maybe { return ${tryMake("NONE")} || value; }
/** Drops all that the module holds, and then uses its argument. */
function clobber(value: Maybe): number {
  next = NONE;
  other = NONE;
  keep(NONE);
  holder.first = NONE;
  cell.value = NONE;
  list.clear();
  table.clear();
  if (spare) ${dialect.store("spare", "=", "NONE")};
  return idOf(value);
}
${dialect.helpers}
class Holder {
  first: Maybe = NONE;
  #second: Maybe = NONE;
  readonly items = owned.array<Maybe>();
  constructor(public given: Maybe, mayFail = false) {
    this.#second = given;
    this.items.push(given);
    if (mayFail && flip()) fail();
  }
  turn(): Maybe { [this.first, this.#second] = [this.#second, this.first]; return this.first; }
  [Symbol.dispose](): void {}
}
const list = owned.array<Maybe>(), table = owned.map<number, Maybe>(), cell = owned.cell<Maybe>(NONE);
const holder = new Holder(NONE);
export function start(seed: number): void {
  trace = ""; serial = 0; state = seed; fuel = 12;
  spare = ${make(make("NONE"))};
  next = ${make(make(make("NONE")))};
  other = ${make(make("NONE"))};
  keep(${make("NONE")});
  holder.first = ${make("NONE")};
  cell.value = ${make("NONE")};
  list.push(${make("NONE")}, ${make("NONE")});
  table.set(0, ${make("NONE")});
}
export function drop(): void { next = NONE; other = NONE; }
export const stop = [() => { next = NONE; }, () => { other = NONE; }, () => { keep(NONE); }, () => { spare = NONE; },
  () => { holder.first = NONE; holder.turn(); holder.first = NONE; cell.value = NONE; list.clear(); table.clear(); }];
${programs.join("\n")}
`;
}
