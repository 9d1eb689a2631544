import type { Field, Struct } from "./api.js";
import {
  type ArrayCode,
  type Binding,
  isHookedRef,
  isInherited,
  type Member,
  type StructCode,
  valueAt,
} from "./codec.js";
import { arrayNameOf, badInit, fitCheck, primitive, readTagged, shiftOf } from "./scalars.js";
import { ADDRESS, badIndex, badReuse, checkGuard, GUARD, LENGTH, refuseSpread } from "./view.js";

// Each struct gets source of its own, so that the optimiser sees one shape at each access and can remove
// the view. Only numbers and JSON-quoted field names enter the source; all else is passed in as a constant.

/** Past this many bytes, zeroing calls `fill`. */
const UNROLLED_BYTES = 128;

let forbidden = false;
let serial = 0;

/** Source under construction, with the constants that it closes over. */
class Unit {
  private readonly binding: Binding;
  private readonly constants = new Map<unknown, string>();
  /** Where a view keeps its address. */
  readonly address: string;
  /** In the debug build: where it keeps its guard, and the statement that checks it. */
  readonly guard: string;
  readonly checkGuard: string;
  /** The end of a debug view's constructor. Closing it makes a store to a misspelt field throw. */
  readonly finish: string;

  constructor(binding: Binding) {
    this.binding = binding;
    this.address = `this[${this.use(ADDRESS)}]`;
    this.guard = DEBUG ? `this[${this.use(GUARD)}]` : "void 0";
    this.checkGuard = DEBUG ? `${this.use(checkGuard)}(${this.guard});` : "";
    this.finish = DEBUG ? `${this.guard}=g;Object.preventExtensions(this)` : "";
  }

  use(constant: unknown): string {
    if (!this.constants.has(constant)) this.constants.set(constant, `$${this.constants.size}`);
    return this.constants.get(constant) as string;
  }

  array(name: NonNullable<ReturnType<typeof arrayNameOf>>): string {
    const { backing } = this.binding;
    return backing.fixed ? this.use(backing.raw()[name]) : `${this.use(backing)}.raw().${name}`;
  }

  /** The member at `base`, or its `index`th repeat, as an element of a typed array. */
  word({ field, offset }: Member, base: string, index?: string): string | undefined {
    const name = arrayNameOf(field);
    return name && `${this.array(name)}[(${base}>>>${shiftOf(field)})${plus(index ?? offset / field.size)}]`;
  }

  read(member: Member, index?: string): string {
    const word = this.word(member, this.address, index);
    if (word === undefined) return `${this.use(member.read)}(${at(member, this.address, index)},${this.guard})`;
    if (member.field.kind === "tagged") return `${this.use(readTagged)}(${word})`;
    return member.field.kind === "bool" ? `${word}!==0` : word;
  }

  /** Statements that store `v`. They must do what the member's own `fill` and `write` do. */
  store(how: "fill" | "write", member: Member, base: string, index?: string): string {
    const { field } = member;
    const word = this.word(member, base, index);
    const slot = at(member, base, index);
    if (word === undefined) return `${this.use(member[how])}(${slot},v);`;
    let code = DEBUG ? `if(!(${surelyFits(field)}))${this.use(fitCheck(field, member.label))}(v);` : "";
    if (field.kind === "bool") return `${code}${word}=v?1:0;`;
    if (!isHookedRef(this.binding, field)) {
      return `${code}${this.binding.backing.fixed ? "" : `v=${this.use(primitive)}(v);`}${word}=v;`;
    }

    const { retain, release } = this.binding;
    const isAddress = (value: string): string => `${value}!==0${field.kind === "tagged" ? `&&!(${value}&1)` : ""}`;
    if (retain) code += `if(${isAddress("v")})${this.use(retain)}(v,${slot}>>>0);`;
    if (!release || how === "fill") return `${code}${word}=v;`;
    return `${code}const old=${word};${word}=v;if(${isAddress("old")})${this.use(release)}(old,${slot}>>>0);`;
  }

  /** Undefined where a Content Security Policy, or the like, forbids it. */
  compile<T>(body: string): T | undefined {
    if (forbidden) return undefined;
    let factory: (...constants: unknown[]) => T;
    try {
      // Engines share what they learn between equal sources, so no two are equal.
      factory = new Function(...this.constants.values(), `"use strict";//${serial++}\n${body}`) as typeof factory;
    } catch (error) {
      if (error instanceof SyntaxError) throw error;
      forbidden = true;
      return undefined;
    }
    return factory(...this.constants.keys());
  }
}

/** For the debug build: a test of `v` that spares the common values the call to `fitCheck`. */
function surelyFits({ kind, size }: Field): string {
  const unused = 32 - 8 * size;
  if (kind === "f64") return 'typeof v==="number"';
  if (size > 4 || kind === "bool") return "false";
  if (kind === "f32") return 'typeof v==="number"&&v<1e38&&v>-1e38';
  return `typeof v==="number"&&v<<${unused}${kind[0] === "i" || kind === "tagged" ? ">>" : ">>>"}${unused}===v${kind === "tagged" ? "&&v>=0" : ""}`;
}

function plus(term: string | number): string {
  return term === 0 ? "" : `+${term}`;
}

function at({ field, offset }: Member, base: string, index?: string): string {
  return `(${base}${plus(index ? `${index}*${field.size}` : offset)})`;
}

export function generateStruct(binding: Binding, struct: Struct, members: readonly Member[]): StructCode | undefined {
  const unit = new Unit(binding);
  // A word that `fill` always stores needs no zeroing first.
  const alwaysStored = new Set<number>();
  let accessors = "";
  // The release build's `fill` has no room for this check.
  let fills = DEBUG ? `if(o[${unit.use(ADDRESS)}]!==void 0)${unit.use(refuseSpread)}(${unit.use(struct.name)},o);` : "";

  for (const member of members) {
    const { key, field, offset } = member;
    const name = JSON.stringify(key);
    accessors += `get[${name}](){${unit.checkGuard}return ${unit.read(member)}}`;
    accessors += `set[${name}](v){${unit.checkGuard}${unit.store("write", member, unit.address)}}`;

    const value = isInherited(key) ? `${unit.use(valueAt)}(o,${name})` : `o[${name}]`;
    const word = unit.word(member, "a");
    // The short form keeps `fill` small enough to inline, and only then is an `init` literal never made.
    if (!DEBUG && binding.backing.fixed && word && field.size >= 4 && !isHookedRef(binding, field)) {
      fills += `${word}=${value}??${field.kind.match(/[ui]64/) ? "0n" : 0};`;
      alwaysStored.add(offset).add(offset + field.size - 4);
    } else {
      fills += `if((v=${value})!==void 0){${unit.store("fill", member, "a")}}`;
    }
  }

  function zero(skipped: ReadonlySet<number>): string {
    if (struct.size > UNROLLED_BYTES) return `${unit.array("u8")}.fill(0,a>>>0,(a>>>0)+${struct.size});`;
    const [name, shift] = struct.align >= 4 ? (["i32", 2] as const) : (["u8", 0] as const);
    let code = "";
    for (let offset = 0; offset < struct.size; offset += 1 << shift) {
      if (!skipped.has(offset)) code += `${unit.array(name)}[(a>>>${shift})${plus(offset >> shift)}]=0;`;
    }
    return code;
  }

  const guard = DEBUG ? ",g" : "";
  const refuse = `${unit.use(badInit)}(${unit.use(struct.name)},o)`;
  return unit.compile(`
class View{constructor(a${guard}){${unit.address}=a;${unit.finish}}${accessors}}
function aim(a,r${guard}){
if(!(r instanceof View))throw ${unit.use(badReuse)}(${unit.use(struct)},r);
r[${unit.use(ADDRESS)}]=a|0;${DEBUG ? `r[${unit.use(GUARD)}]=g;` : ""}return r}
function zero(a){${zero(new Set())}}
function refuse(o){throw ${refuse}}
function fill(a,o){if(typeof o!=="object"||o===null)refuse(o);let v;${fills}}
return{prototype:View.prototype,fill,
view:(a,r${guard})=>r===void 0?new View(a|0${guard}):aim(a,r${guard}),
read:(a${guard})=>new View(a|0${guard}),
init(a,o){if(o===void 0)zero(a);else{${zero(alwaysStored)}fill(a,o)}}}`);
}

export function generateArray(binding: Binding, label: string, element: Member): ArrayCode | undefined {
  const unit = new Unit(binding);
  const length = `this[${unit.use(LENGTH)}]`;
  const refuse = `throw ${unit.use(badIndex)}(${unit.use(label)},i,${length});`;
  const check = `${unit.checkGuard}if(typeof i!=="number"||i>>>0!==i||i>=${length})${refuse}`;
  return unit.compile(`
class ArrayView{constructor(a,n,g){${unit.address}=a;${length}=n;${unit.finish}}
get length(){${unit.checkGuard}return ${length}}
get(i){${check}return ${unit.read(element, "i")}}
set(i,v){${check}${unit.store("write", element, unit.address, "i")}}}
return{prototype:ArrayView.prototype,make:(a,n,g)=>new ArrayView(a|0,n,g)}`);
}
