import type { Field } from "@offheap/pool";
import { BytesCodec } from "./codecs/bytes.js";
import type { Codec } from "./codecs/codec.js";
import { FieldCodec } from "./codecs/field.js";
import { InlineOptional } from "./codecs/optional.js";
import type { Member } from "./codecs/record.js";
import { DATA, LENGTH, OBJECT, ROOM } from "./slot.js";
import { ARENA, SLOT } from "./values/facade.js";
import { PlainList } from "./values/list.js";
import type { MessageClass } from "./values/message.js";

// Each message, and each kind of number in a list, gets source of its own, so that the optimiser sees one shape at
// each access. It handles the common case, and leaves the rest to the codecs. Only numbers and JSON-quoted member names
// enter the source.

let forbidden = false;
let serial = 0;

/** Undefined where a Content Security Policy, or the like, forbids it. */
function compile<T>(constants: Record<string, unknown>, body: string): T | undefined {
  if (forbidden) return undefined;
  try {
    // Engines share what they learn between equal sources, so no two are equal.
    const factory = new Function("A", "S", ...Object.keys(constants), `"use strict";//${serial++}\nreturn ${body}`);
    return factory(ARENA, SLOT, ...Object.values(constants));
  } catch (error) {
    if (error instanceof SyntaxError || error instanceof RangeError) throw error;
    forbidden = true;
    return undefined;
  }
}

/** A field that is one element of a typed array. */
interface Word {
  readonly array: string;
  readonly shift: number;
  readonly type: string;
  /** What follows the element to read it. */
  readonly toValue: string;
}

function wordOf({ kind, size }: Field): Word | undefined {
  const shift = Math.log2(size);
  if (kind === "bool") return { array: "u8", shift, type: "boolean", toValue: "!==0" };
  if (!/^[uif]\d+$/.test(kind)) return undefined;
  return { array: kind, shift, type: /[ui]64/.test(kind) ? "bigint" : "number", toValue: "" };
}

function wordIn(codec: Codec): Word | undefined {
  return codec instanceof FieldCodec ? wordOf(codec.field) : undefined;
}

/** The bodies of a member's getter and setter. `c` names its codec. */
function accessors({ codec, offset }: Member, c: string): [string, string] {
  const slot = `this[S]+${offset}`;
  const word = (index: number): string => `r.u32[(this[S]>>>2)+${offset / 4 + index}]`;
  const element = ({ array, shift }: Word, at: number): string => `r.${array}[(this[S]>>>${shift})+${at >>> shift}]`;
  const raw = "const r=this[A].raw();";
  const write = `${c}.write(this[A],${slot},v)`;

  const own = wordIn(codec);
  if (own) {
    const value = element(own, offset);
    return [`${raw}return ${value}${own.toValue}`, `if(typeof v==="${own.type}"){${raw}${value}=v}else ${write}`];
  }
  const inner = codec instanceof InlineOptional && wordIn(codec.inner);
  if (inner) {
    const value = element(inner, offset + codec.offset);
    return [
      `${raw}return ${word(LENGTH)}===0?${c}.fallback:${value}${inner.toValue}`,
      `if(typeof v==="${inner.type}"){${raw}${value}=v;${word(LENGTH)}=1}else ${write}`,
    ];
  }
  const read = `${c}.read(this[A],${slot})`;
  if (codec.isObject) return [`${raw}return this[A].objects[${word(OBJECT)}]??${read}`, write];
  const text = codec instanceof BytesCodec ? `if(typeof v==="string")${c}.writeText(this[A],${slot},v);else ` : "";
  return [`return ${read}`, text + write];
}

export function generateMessage(Base: MessageClass, members: readonly Member[]): MessageClass | undefined {
  const body = members.map((member) => {
    const name = JSON.stringify(member.key);
    const [get, set] = accessors(member, `c${member.index}`);
    return `get[${name}](){${get}}set[${name}](v){${set}}`;
  });
  const codecs = Object.fromEntries(members.map(({ codec, index }) => [`c${index}`, codec]));
  return compile({ Base, ...codecs }, `class Message extends Base{${body.join("\n")}}`);
}

const listClasses = /* @__PURE__ */ new Map<string, typeof PlainList>();

export function plainListClass(field: Field): typeof PlainList {
  const word = DEBUG ? undefined : wordOf(field);
  if (word === undefined) return PlainList;
  const { array, shift, type, toValue } = word;
  const load = `const r=this[A].raw(),w=r.u32,s=this[S]>>>2,n=w[s+${LENGTH}];`;
  const at = (index: string): string => `r.${array}[(w[s+${DATA}]>>>${shift})+${index}]`;
  const inside = 'typeof i==="number"&&i>>>0===i&&i<n';
  const source = `class List extends Base{
get length(){return this[A].raw().u32[(this[S]>>>2)+${LENGTH}]}
get(i){${load}return ${inside}?${at("i")}${toValue}:super.get(i)}
set(i,v){${load}if(${inside}&&typeof v==="${type}")${at("i")}=v;else super.set(i,v)}
push(v){${load}if(n<w[s+${ROOM}]&&typeof v==="${type}"){${at("n")}=v;w[s+${LENGTH}]=n+1}else super.push(v)}}`;

  const generated = listClasses.get(field.kind) ?? compile({ Base: PlainList }, source) ?? PlainList;
  listClasses.set(field.kind, generated);
  return generated;
}
