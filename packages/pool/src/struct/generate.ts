import { viewToJSON } from "../view/kind.js";
import { checkValues } from "../view/values.js";
import type { CodeBuilder, Struct } from "./api.js";
import { codeBuilderOver } from "./code-builder.js";
import {
  type ArrayCode,
  type Binding,
  badIndex,
  badReuse,
  isHookedRef,
  isInherited,
  type Member,
  type StructCode,
  valueAt,
} from "./codec.js";
import { arrayNameOf, readTagged, shiftOf } from "./scalars.js";

// Each struct gets source of its own, so that the optimiser sees one shape at each access and can remove
// the view. Only numbers and JSON-quoted field names enter the source; all else is passed in as a constant.
//
// In the source, a view's #a is its address, #b its block, #g its guard, #s its stamp and #n its length.

/** Past this many bytes, zeroing calls `fill`. */
const UNROLLED_BYTES = 128;

/** V8 inlines about 900 bytes of bytecode into a caller, so an accessor has only this much of the check. */
const CHECK = "this.#s===this.#g.stamp||renew(this);";
const LIFE = "this.#b,this.#g,this.#s";

/** The statements and expressions that read and write members. */
class Accessors {
  readonly code: CodeBuilder;
  private readonly binding: Binding;

  constructor(binding: Binding) {
    this.binding = binding;
    this.code = codeBuilderOver(binding.backing);
  }

  /** Declares the class `View`, and the functions that reach its private fields. */
  viewClass(members: string, statics: string, hasLength: boolean): string {
    // Freezing makes `Object.assign` onto a view throw, but the optimiser cannot remove a frozen view.
    const finish = `${hasLength ? "this.#n=n;" : ""}${DEBUG ? "Object.freeze(this)" : ""}`;
    return `var renew,addressOf,aim,View=class{#a=0;#b=0;#g;#s=0;${hasLength ? "#n=0;" : ""}
toJSON=${this.code.use(viewToJSON)};
constructor(a,b,g,s${hasLength ? ",n" : ""}){this.#a=a;this.#b=b;this.#g=g;this.#s=s;${finish}}
static{renew=v=>{v.#s=v.#g.renew(v.#b>>>0,v.#s)};addressOf=v=>(v.#s===v.#g.stamp||renew(v),v.#a);${statics}}
${members}};`;
  }

  /** The member at `base`, or its `index`th repeat, as an element of a typed array. */
  word({ field, offset }: Member, base: string, index?: string): string | undefined {
    const name = arrayNameOf(field);
    return name && `${this.code.array(name)}[(${base}>>>${shiftOf(field)})${plus(index ?? offset / field.size)}]`;
  }

  read(member: Member, index?: string): string {
    const word = this.word(member, "this.#a", index);
    if (word === undefined) return `${this.code.use(member.read)}(${at(member, "this.#a", index)},${LIFE})`;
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
    let source = code.checkFit(member.label, field, "v");
    if (field.kind === "bool") return `${source}${word}=v?1:0;`;
    if (!isHookedRef(binding, field)) return `${source}${word}=v;`;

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
  let fills = "";

  for (const member of members) {
    const { key, field, offset } = member;
    const name = JSON.stringify(key);
    properties += `get[${name}](){${CHECK}return ${accessors.read(member)}}`;
    properties += `set[${name}](v){${CHECK}${accessors.store("write", member, "this.#a")}}`;

    const value = isInherited(key) ? `${code.use(valueAt)}(o,${name})` : `o[${name}]`;
    const store = accessors.store("fill", member, "a");
    if (arrayNameOf(field) && field.size >= 4 && !isHookedRef(binding, field)) {
      fills += `if((v=${value})===void 0)v=${field.kind.match(/[ui]64/) ? "0n" : 0};${store}`;
      alwaysStored.add(offset).add(offset + field.size - 4);
    } else {
      fills += `if((v=${value})!==void 0){${store}}`;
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
  const aim = `aim=(r,a,g,s)=>{if(Object(r)!==r||!(#a in r))throw ${code.use(badReuse)}(${code.use(struct)},r);
r.#a=r.#b=a|0;r.#g=g;r.#s=s;return r}`;
  return code.compile(`${accessors.viewClass(properties, aim, false)}
function zero(a){${zero(new Set())}}
function fill(a,o){o?.constructor===${code.use(Object)}&&o.toJSON===void 0||${check}(o);let v;${fills}}
return{prototype:View.prototype,addressOf,fill,
viewer:(g,t)=>(a,r)=>{const s=t.stampOf(a);return r===void 0?new View(a|=0,a,g,s):aim(r,a,g,s)},
read:(a,b,g,s)=>new View(a|0,b,g,s),
visitAll(blocks,n,g,isLive,visit){const s=g.stamp;for(let i=0;i<n;i++){const a=blocks[i];
if(g.stamp===s||isLive(a>>>0))visit(new View(a,a,g,g.stamp),a>>>0)}},
init(a,o){if(o===void 0)zero(a);else{${zero(alwaysStored)}fill(a,o)}}}`);
}

export function generateArray(binding: Binding, label: string, element: Member): ArrayCode | undefined {
  const accessors = new Accessors(binding);
  const { code } = accessors;
  const refuse = `throw ${code.use(badIndex)}(${code.use(label)},i,this.#n);`;
  const check = `${CHECK}if(typeof i!=="number"||i>>>0!==i||i>=this.#n)${refuse}`;
  const methods = `get length(){${CHECK}return this.#n}
get(i){${check}return ${accessors.read(element, "i")}}
set(i,v){${check}${accessors.store("write", element, "this.#a", "i")}}`;
  return code.compile(`${accessors.viewClass(methods, "", true)}
return{prototype:View.prototype,addressOf,make:(a,b,g,s,n)=>new View(a|0,b,g,s,n)}`);
}
