import type { Field, Memory } from "@offheap/pool";
import { BytesCodec } from "./codecs/bytes.js";
import type { Codec } from "./codecs/codec.js";
import { FieldCodec } from "./codecs/field.js";
import { InlineOptional } from "./codecs/optional.js";
import type { Member } from "./codecs/record.js";
import { DATA, LENGTH, OBJECT, ROOM } from "./slot.js";
import { ARENA, EXPIRE, type FacadeClass, SLOT } from "./values/facade.js";

// The release build gives each type a subclass of its own, for each Memory, so that the optimiser sees one shape at
// each access. It handles the common case, and leaves the rest to its base. V8 always inlines a function of a few
// bytecodes, and a number that crosses a real call is boxed, so the accessors are as short as they can be. Only
// numbers and JSON-quoted member names enter the source.

let forbidden = false;
let serial = 0;

/** A field that is one element of a typed array. */
interface Word {
  readonly array: string;
  readonly size: number;
  /** What follows a value to store it, and an element to read it. */
  readonly toElement: string;
  readonly toValue: string;
}

function wordOf({ kind, size }: Field): Word | undefined {
  if (kind === "bool") return { array: "u8", size, toElement: "?1:0", toValue: "!==0" };
  return /^[uif]\d+$/.test(kind) ? { array: kind, size, toElement: "", toValue: "" } : undefined;
}

function wordIn(codec: Codec): Word | undefined {
  return codec instanceof FieldCodec ? wordOf(codec.field) : undefined;
}

/**
 * The source of one class. In it, `#w` is the slot's index in `u32`, and `#o` the arena's objects. A release puts in
 * `#w` an object that throws when it is used as a number. That costs the accessors no check, and works on a frozen value.
 */
class Source {
  body = "";
  /** What else a release does. */
  expiry = "";
  private readonly memory: Memory;
  private readonly constants = new Map<unknown, string>();

  constructor(memory: Memory) {
    this.memory = memory;
  }

  use(constant: unknown): string {
    // As a Map's key it would become 0.
    if (Object.is(constant, -0)) return "-0";
    if (!this.constants.has(constant)) this.constants.set(constant, `$${this.constants.size}`);
    return this.constants.get(constant) as string;
  }

  array(name: string): string {
    const { fixed, raw } = this.memory;
    return fixed ? this.use(Reflect.get(raw(), name)) : `${this.use(raw)}().${name}`;
  }

  /** A word of the slot. */
  word(index: number): string {
    return `${this.array("u32")}[this.#w${index === 0 ? "" : `+${index}`}]`;
  }

  /** The field at `offset` in the slot. */
  element({ array, size }: Word, offset: number): string {
    const start = size === 4 ? "this.#w" : size === 8 ? "(this.#w>>1)" : `this.#w*${4 / size}`;
    return `${this.array(array)}[${start}+${offset / size}]`;
  }

  /** Converts `v` first where that could run code that grows the memory, or must not follow another store. */
  converted({ array, toElement }: Word): string {
    return toElement ? "" : /[ui]64/.test(array) ? "v=BigInt.asIntN(64,v);" : "v=+v;";
  }

  /** It is `Base` where a Content Security Policy, or the like, forbids it. */
  compile(Base: FacadeClass): FacadeClass {
    if (forbidden) return Base;
    // Engines share what they learn between equal sources, so no two are equal.
    const source = `"use strict";//${serial++}
return class extends ${this.use(Base)}{#w=this[${this.use(SLOT)}]>>>2;
[${this.use(EXPIRE)}](w){this.#w=w;${this.expiry}}${this.body}}`;
    let factory: (...constants: unknown[]) => FacadeClass;
    try {
      factory = new Function(...this.constants.values(), source) as typeof factory;
    } catch (error) {
      if (error instanceof SyntaxError || error instanceof RangeError) throw error;
      forbidden = true;
      return Base;
    }
    return factory(...this.constants.keys());
  }
}

/** The bodies of a member's getter and setter. */
function accessors(source: Source, { codec, offset, index }: Member, fixed: boolean): [string, string] {
  const own = wordIn(codec);
  if (own) {
    const value = source.element(own, offset);
    return [`return ${value}${own.toValue}`, `${fixed ? "" : source.converted(own)}${value}=v${own.toElement}`];
  }

  const slot = `this[${source.use(ARENA)}],this[${source.use(SLOT)}]+${offset}`;
  const write = `${source.use(codec)}.write(${slot},v)`;
  const inner = codec instanceof InlineOptional && wordIn(codec.inner);
  if (inner) {
    const flag = source.word(offset / 4 + LENGTH);
    const value = source.element(inner, offset + codec.offset);
    return [
      `return ${flag}===0?${source.use(codec.fallback)}:${value}${inner.toValue}`,
      `if(v===void 0)${write};else{${source.converted(inner)}${value}=v${inner.toElement};${flag}=1}`,
    ];
  }
  if (codec.isObject) {
    source.body += `#c${index};#open${index}(){return this.#c${index}=${source.use(codec)}.open(${slot})}`;
    source.expiry += `this.#c${index}=void 0;`;
    return [`return this.#c${index}||this.#open${index}()`, write];
  }
  const text =
    codec instanceof BytesCodec ? `if(typeof v==="string")${source.use(codec)}.writeText(${slot},v);else ` : "";
  return [`return ${source.use(codec)}.read(${slot})`, text + write];
}

export function generateMessage(memory: Memory, Base: FacadeClass, members: readonly Member[]): FacadeClass {
  const source = new Source(memory);
  for (const member of members) {
    const name = JSON.stringify(member.key);
    const [get, set] = accessors(source, member, memory.fixed);
    source.body += `get[${name}](){${get}}set[${name}](v){${set}}\n`;
  }
  return source.compile(Base);
}

const INSIDE = 'typeof i==="number"&&i>>>0===i&&i<';

export function generatePlainList(memory: Memory, Base: FacadeClass, field: Field): FacadeClass {
  const word = wordOf(field);
  if (word === undefined) return Base;
  const source = new Source(memory);
  const length = source.word(LENGTH);
  const at = (index: string): string =>
    `${source.array(word.array)}[(${source.word(DATA)}>>>${Math.log2(word.size)})+${index}]`;
  const convert = source.converted(word);
  source.body = `get length(){return ${length}}
get(i){return ${INSIDE}${length}?${at("i")}${word.toValue}:super.get(i)}
set(i,v){${convert}if(${INSIDE}${length})${at("i")}=v${word.toElement};else super.set(i,v)}
push(v){${convert}const n=${length};if(n>=${source.word(ROOM)})this.reserve(n+1);${at("n")}=v${word.toElement};${length}=n+1}`;
  return source.compile(Base);
}

export function generateBoxedList(memory: Memory, Base: FacadeClass, element: Codec): FacadeClass {
  if (!element.isObject || element.otherClearing) return Base;
  const source = new Source(memory);
  const u32 = source.array("u32");
  const length = source.word(LENGTH);
  const at = (index: string): string => `${u32}[(${source.word(DATA)}>>>2)+${index}]>>>2`;
  const clear = Array.from(element.zeroWords, (word) => `u[e+${word}]=0;`).join("");
  source.body = `#o=this[${source.use(ARENA)}].objects;get length(){return ${length}}
get(i){return ${INSIDE}${length}&&this.#o[${u32}[(${at("i")})+${OBJECT}]]||super.get(i)}
add(){const n=${length};if(n>=${source.word(ROOM)})return super.add();
const u=${u32},e=${at("n")};${clear}${length}=n+1;return this.#o[u[e+${OBJECT}]]||super.get(n)}`;
  return source.compile(Base);
}
