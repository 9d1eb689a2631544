import { copyOf, viewToJSON } from "../view/kind.js";
import { checkValues } from "../view/values.js";
import type { CodeBuilder, Struct } from "./api.js";
import { codeBuilderOver } from "./code-builder.js";
import {
  type ArrayCode,
  type Binding,
  badIndex,
  badReuse,
  type Codec,
  isHookedRef,
  isInherited,
  literalKey,
  type Member,
  type StructCode,
  valueAt,
} from "./codec.js";
import { fitted, quickFit } from "./fit.js";
import { allocatorSource } from "./generate-alloc.js";
import { arrayNameOf, readTagged, shiftOf } from "./scalars.js";

// Each struct gets source of its own, so that the optimiser sees one shape at each access and can remove
// the view. Only numbers and JSON-quoted field names enter the source; all else is passed in as a constant.
//
// In the source, a view's #a is its address, #b its block, #g its guard, #s its stamp and #n its length.

/** Past this many bytes, zeroing calls `fill`. */
const UNROLLED_BYTES = 128;

// V8 inlines about 900 bytes of bytecode into a caller, but it always inlines a function of up to 27. A view or a literal
// is removed only if all that touches it is inlined, so the accessors are built from such functions.
const ADDRESS = "addressOf(this)";
const LIFE = "this.#b,this.#g,this.#s";

/** The statements and expressions that read and write members. */
class Accessors {
  readonly code: CodeBuilder;
  private readonly binding: Binding;
  /** The declarations that `declare` has made. */
  private checks = "";
  private checkCount = 0;

  constructor(binding: Binding) {
    this.binding = binding;
    this.code = codeBuilderOver(binding.backing);
  }

  /** Declares the class `View`, and the functions that reach its private fields. */
  viewClass(members: string, statics: string, hasLength: boolean): string {
    // Freezing makes `Object.assign` onto a view throw, but the optimiser cannot remove a frozen view.
    const finish = `${hasLength ? "this.#n=n;" : ""}${DEBUG ? "Object.freeze(this)" : ""}`;
    // The optimiser takes a `const` for granted, but would check a `var` at each call. A parameter also needs no
    // test for use before assignment, which keeps `addressOf` within those 27 bytes.
    return `const View=class{#a=0;#b=0;#g;#s=0;${hasLength ? "#n=0;" : ""}
toJSON=${this.code.use(viewToJSON)};
constructor(a,b,g,s${hasLength ? ",n" : ""}){this.#a=a;this.#b=b;this.#g=g;this.#s=s;${finish}}
static helpers={addressOf:((isCurrent,renew)=>v=>(isCurrent(v)||renew(v),v.#a))(
v=>v.#s===v.#g.stamp,v=>{v.#s=v.#g.renew(v.#b>>>0,v.#s)}),${statics}};
${members}},{addressOf,aim}=View.helpers;View.helpers=void 0;`;
  }

  /** The member at `base`, or its `index`th repeat, as an element of a typed array. */
  word({ field, offset }: Member, base: string, index?: string): string | undefined {
    const name = arrayNameOf(field);
    return name && `${this.code.array(name)}[(${base}>>>${shiftOf(field)})${plus(index ?? offset / field.size)}]`;
  }

  /** An expression for `v`, which throws unless it fits. */
  private checked(member: Member): string {
    return `${this.declare(`if(${quickFit(member.field, "v")})return v;return ${this.fullCheck(member)}`)}(v)`;
  }

  /** A statement that checks `v`, and makes it zero if it is `undefined`. */
  checkOrZero(member: Member): string {
    const zero = member.field.kind.match(/[ui]64/) ? "0n" : "0";
    return `${quickFit(member.field, "v")}||(v=${this.declare(`return v===void 0?${zero}:${this.fullCheck(member)}`)}(v));`;
  }

  private fullCheck({ label, field }: Member): string {
    return `${this.code.use((value: unknown) => fitted(this.binding.memory, label, field, value))}(v)`;
  }

  /** Declares a function of `v`, and returns its name. */
  private declare(body: string): string {
    this.checks += `function fit${this.checkCount}(v){${body}}\n`;
    return `fit${this.checkCount++}`;
  }

  compile<T>(body: string): T | undefined {
    return this.code.compile(this.checks + body);
  }

  read(member: Member, base: string, index?: string): string {
    const word = this.word(member, base, index);
    if (word === undefined) return `${this.code.use(member.read)}(${at(member, base, index)},${LIFE})`;
    if (member.field.kind === "tagged") return `${this.code.use(readTagged)}(${word})`;
    return member.field.kind === "bool" ? `${word}!==0` : word;
  }

  /** Statements that store `v`. They must do what the member's own `fill` and `write` do. */
  store(how: "fill" | "write", member: Member, base: string, index?: string): string {
    const { code, binding } = this;
    const { field } = member;
    const word = this.word(member, base, index);
    const slot = at(member, base, index);
    if (word === undefined) return `${code.use(member[how])}(${slot},v${how === "write" ? `,${LIFE}` : ""});`;
    const value = this.checked(member);
    if (!isHookedRef(binding, field)) return `${word}=${value}${field.kind === "bool" ? "?1:0" : ""};`;

    let source = `${value};`;
    const { retain, release } = binding;
    const isAddress = (value: string): string => `${value}!==0${field.kind === "tagged" ? `&&!(${value}&1)` : ""}`;
    if (retain) source += `if(${isAddress("v")})${code.use(retain)}(v,${slot}>>>0);`;
    if (!release || how === "fill") return `${source}${word}=v;`;
    return `${source}const old=${word};${word}=v;if(${isAddress("old")})${code.use(release)}(old,${slot}>>>0);`;
  }
}

function plus(term: string | number): string {
  return term === 0 ? "" : `+${term}`;
}

function at({ field, offset }: Member, base: string, index?: string): string {
  return `(${base}${plus(index ? `${index}*${field.size}` : offset)})`;
}

export function generateStruct(binding: Binding, struct: Struct, members: readonly Member[]): StructCode | undefined {
  const accessors = new Accessors(binding);
  const { code } = accessors;
  // A word that `fill` always stores needs no zeroing first.
  const alwaysStored = new Set<number>();
  let properties = "";
  const copies: string[] = [];
  const reads: string[] = [];
  /** Each stores the `v` that the read of the same index gave. */
  const stores: string[] = [];

  for (const member of members) {
    const { key, field, offset } = member;
    const name = JSON.stringify(key);
    // A store that has hooks uses its address more than once.
    const isHooked = isHookedRef(binding, field);
    const write = accessors.store("write", member, isHooked ? "a" : ADDRESS);
    properties += `get[${name}](){return ${accessors.read(member, ADDRESS)}}`;
    properties += `set[${name}](v){${isHooked ? `const a=${ADDRESS};` : ""}${write}}`;

    copies.push(`${literalKey(key)}:${arrayNameOf(field) ? "" : code.use(copyOf)}(v[${name}])`);
    reads.push(isInherited(key) ? `${code.use(valueAt)}(o,${name})` : `o[${name}]`);
    if (arrayNameOf(field) && field.size >= 4 && !isHooked) {
      stores.push(`${accessors.checkOrZero(member)}${accessors.word(member, "a")}=v;`);
      alwaysStored.add(offset).add(offset + field.size - 4);
    } else {
      stores.push(`if(v!==void 0){${accessors.store("fill", member, "a")}}`);
    }
  }

  function zero(skipped: ReadonlySet<number>): string {
    if (struct.size > UNROLLED_BYTES) return `${code.array("u8")}.fill(0,a>>>0,(a>>>0)+${struct.size});`;
    const [name, shift] = struct.align >= 4 ? (["i32", 2] as const) : (["u8", 0] as const);
    let source = "";
    for (let offset = 0; offset < struct.size; offset += 1 << shift) {
      if (!skipped.has(offset)) source += `${code.array(name)}[(a>>>${shift})${plus(offset >> shift)}]=0;`;
    }
    return source;
  }

  const keys = members.map(({ key }) => key);
  const check = code.use((values: unknown) => checkValues(struct.name, keys, values));
  const checkPlain = `o?.constructor===${code.use(Object)}&&o.toJSON===void 0||${check}(o);`;
  const fills = stores.map((store, index) => `v=${reads[index]};${store}`).join("");
  const parts = { keys, reads, stores, checkPlain, zeroAll: zero(new Set()), zeroRest: zero(alwaysStored) };
  const aim = `aim:(r,a,g,s)=>{if(Object(r)!==r||!(#a in r))throw ${code.use(badReuse)}(${code.use(struct)},r);
r.#a=r.#b=a|0;r.#g=g;r.#s=s;return r}`;
  return accessors.compile(`${accessors.viewClass(properties, aim, false)}
function zero(a){${parts.zeroAll}}
function fill(a,o){${checkPlain}let v;${fills}}
return{prototype:View.prototype,addressOf,fill,allocator:${allocatorSource(parts)},
viewer:(g,t)=>(a,r)=>{const s=t.stampOf(a);return r===void 0?new View(a|=0,a,g,s):aim(r,a,g,s)},
read:(a,b,g,s)=>new View(a|0,b,g,s),copy:v=>(addressOf(v),{${copies}}),
visitLive({bits,shift,firstWord,endWord,stamp},g,isLive,visit){
for(let w=firstWord;w<endWord;w++)for(let rest=bits[w];rest!==0;rest&=rest-1){
const a=(w<<5|31-Math.clz32(rest&-rest))<<shift;
if(g.stamp===stamp||isLive(a>>>0))visit(new View(a,a,g,g.stamp),a>>>0)}},
init(a,o){if(o===void 0)zero(a);else{${parts.zeroRest}fill(a,o)}}}`);
}

export function generateArray(binding: Binding, label: string, element: Member): ArrayCode | undefined {
  const accessors = new Accessors(binding);
  const { code } = accessors;
  const refuse = `throw ${code.use(badIndex)}(${code.use(label)},i,this.#n);`;
  const check = `const a=${ADDRESS};if(typeof i!=="number"||i>>>0!==i||i>=this.#n)${refuse}`;
  const methods = `get length(){${ADDRESS};return this.#n}
get(i){${check}return ${accessors.read(element, "a", "i")}}
set(i,v){${check}${accessors.store("write", element, "a", "i")}}`;
  return accessors.compile(`${accessors.viewClass(methods, "", true)}
return{prototype:View.prototype,addressOf,make:(a,b,g,s,n)=>new View(a|0,b,g,s,n)}`);
}

/** `read` and `fill` for a field of one word that is in no struct. */
export function generateWord(binding: Binding, word: Member): Pick<Codec, "read" | "fill"> | undefined {
  const accessors = new Accessors(binding);
  const fill = accessors.store("fill", word, "a");
  return accessors.compile(`return{read:a=>${accessors.read(word, "a")},fill(a,v){${fill}}}`);
}
