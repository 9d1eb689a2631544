import type { Store } from "@offheap/reusable/layout";
import {
  ALWAYS,
  BOOL,
  BOXED,
  DATA,
  FIXED32,
  FIXED64,
  GROUP,
  INT32,
  INT64,
  NUMBERS,
  ONEOF,
  OPTIONAL,
  ROOM,
  SINT32,
  SINT64,
  UINT32,
  WIRE_LENGTH,
} from "../codes.js";
import { generator, type Source } from "../schema/generated.js";
import { childOf, type Field, type Plan } from "../schema/plan.js";
import { closingOf } from "../wire/tags.js";
import type { Decoder } from "./decoder.js";
import { decodeBytes, decodeUnknown, keepUnknown } from "./fields.js";
import { decodePacked, decodeWords } from "./numbers.js";
import { unclosed } from "./reader.js";

// It does what `decodeFields` does. In the source, `b` and `v` are the input, `w` the message's first word, `e` the address of the
// value in hand, `n` a length, and `lo` and `hi` the halves of a number.

type Decode = (
  decoder: Decoder,
  store: Store,
  slot: number,
  at: number,
  end: number,
  depth: number,
  closing: number,
) => number;

function readLength({ use }: Source, field: Field): string {
  return `n=b[at];if(n<128&&n<end-at)at++;
else if(b[at+1]<128&&n>=128&&(n=n&127|b[at+1]<<7)<end-at-1)at+=2;else{at=d.length(${use(field)},at,end);n=d.low}`;
}

function readNumber({ use }: Source, field: Field): string {
  if (field.kind >= FIXED32) {
    const size = field.kind === FIXED32 ? 4 : 8;
    const high = size === 8 ? "hi=v.getInt32(at+4,true);" : "";
    return `if(end-at<${size})d.fixed(${use(field)},at,end,${size});lo=v.getInt32(at,true);${high}at+=${size};`;
  }
  // `n` is the bits of a number of up to four bytes.
  return `lo=b[at];hi=0;if(lo<128&&at<end)at++;else{lo=v.getInt32(at,true);x=~lo&0x80808080;n=32-Math.clz32(x&-x);
if(x!==0&&n>>3<=end-at){lo&=-1>>>32-n;lo=lo&127|lo>>1&16256|lo>>2&2080768|lo>>3&266338304;at+=n>>3}
else{at=d.varint(${use(field)},at,end);lo=d.low;hi=d.high}}`;
}

function storeNumber({ i32, u8 }: Source, kind: number): string {
  if (kind === BOOL) return `${u8}[e>>>0]=(lo|hi)===0?0:1;`;
  const low = kind === SINT32 ? "lo>>>1^-(lo&1)" : kind === SINT64 ? "(lo>>>1|hi<<31)^-(lo&1)" : "lo";
  const high = kind === SINT64 ? "hi>>>1^-(lo&1)" : kind === INT64 || kind === FIXED64 ? "hi" : undefined;
  return `${i32}[e>>>2]=${low};${high ? `${i32}[(e>>>2)+1]=${high};` : ""}`;
}

/** Sets `e` to where the field's next value goes. */
function place({ use, i32 }: Source, field: Field): string {
  const { container, offset, layout } = field;
  const word = `w+${offset / 4}`;
  if (container <= ALWAYS) return `e=slot+${offset};`;
  if (container === OPTIONAL) return `${i32}[${word}]=1;e=slot+${offset + field.valueOffset};`;
  if (field.resolve) childOf(field);
  const { cost, clearedWords } = field;
  const isNew =
    container === BOXED || container === ONEOF
      ? `${i32}[${word}]!==${container === BOXED ? 1 : field.index + 1}&&`
      : "";
  const charge = cost > 0 ? `if(${isNew}(d.budget-=${cost})<0)s.refuse();` : "";
  const add = `e=${use(layout)}.add(s,(slot+${offset})>>>0,${field.index});`;
  if (container === ONEOF || container === NUMBERS || clearedWords === undefined) return charge + add;
  const clear = Array.from(clearedWords, (each) => `${i32}[x+${each}]=0;`).join("");
  return `${charge}x=${i32}[${word}];if(x<${i32}[${word}+${ROOM}]${container === BOXED ? "&&x===0" : ""}){
${i32}[${word}]=x+1;e=${i32}[(${i32}[${word}+${DATA}]>>>2)+x];x=e>>>2;${clear}}else ${add}`;
}

function nested(source: Source, field: Field): string {
  const { use, i32 } = source;
  const child = childOf(field);
  const call = `${source.child(field)}(d,s,e|0,at`;
  if (child.isEntry) {
    const first = child.firstValue === 0 ? "" : `${i32}[(e>>>2)+${child.fields[1].offset / 4}]=${child.firstValue};`;
    return `${readLength(source, field)}${place(source, field)}${first}at=${call},at+n,depth,0);
d.keys.replaceDuplicate(s.raw(),(slot+${field.offset})>>>0,${use(child.fields[0])});`;
  }
  const enter = `if(depth>=d.maxDepth)throw d.tooDeep(${use(field)},at);${place(source, field)}`;
  if (field.kind === GROUP) return `${enter}at=${call},end,depth+1,${closingOf(field.tag)});`;
  return `${readLength(source, field)}${enter}at=${call},at+n,depth+1,0);`;
}

function single(source: Source, plan: Plan, field: Field): string {
  const { use } = source;
  if (field.resolve) return nested(source, field);
  if (field.kind > FIXED64) {
    return `${readLength(source, field)}${place(source, field)}${use(decodeBytes)}(d,s,${use(field)},e>>>0,at,n);at+=n;`;
  }
  const store = place(source, field) + storeNumber(source, field.kind);
  if (field.allowed === undefined) return readNumber(source, field) + store;
  const unknown = `${use(keepUnknown)}(d,s,${use(plan)},slot>>>0,start,at);`;
  return `${readNumber(source, field)}if(${isAllowed(source, field.allowed)}){${store}}else ${unknown}`;
}

function isAllowed({ use }: Source, allowed: ReadonlySet<number>): string {
  const numbers = [...allowed].sort((a, b) => a - b);
  const [first, last] = [numbers[0], numbers[numbers.length - 1]];
  return last - first === numbers.length - 1 ? `lo>=${first}&&lo<=${last}` : `${use(allowed)}.has(lo)`;
}

function packed(source: Source, field: Field): string {
  const { use } = source;
  const call = (decode: unknown): string => `${use(decode)}(d,s,${use(field)},(slot+${field.offset})>>>0,at,at+n);`;
  const words = field.kind === UINT32 || field.kind === INT32 ? `if(b[at+n-1]<128)${call(decodeWords)}else ` : "";
  return `${readLength(source, field)}${words}${call(decodePacked)}at+=n;`;
}

export const generatedDecoder = /* @__PURE__ */ generator<Decode>((source, plan) => {
  const { use } = source;
  const cases = plan.fields.map((field) => {
    const asList =
      field.container === NUMBERS
        ? `if(tag===${(field.tag & ~7) | WIRE_LENGTH}){${packed(source, field)}continue}`
        : "";
    return `case ${field.tag >>> 3}:${asList}if(tag===${field.tag}){${single(source, plan, field)}continue}break;`;
  });
  return source.compile(
    "d,s,slot,at,end,depth,closing",
    `const b=d.block.u8,v=d.block.view,w=slot>>>2;let lo=0,hi=0,n=0,e=0,x=0;
while(at<end){const start=at;let tag=b[at++];if(tag>=128){at=d.tag(${use(plan)},start,end);tag=d.low}
switch(tag>>>3){${cases.join("\n")}}
if(tag===closing&&closing!==0)return at;
at=${use(decodeUnknown)}(d,s,${use(plan)},slot>>>0,tag,start,at,end,depth)}
if(closing!==0)throw ${use(unclosed)}(${use(plan)},closing,end);return at`,
  );
});
