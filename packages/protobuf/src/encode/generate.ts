import type { Store } from "@offheap/reusable/layout";
import {
  ALWAYS,
  BATCH,
  BOOL,
  BOXED,
  DATA,
  FIXED64,
  GROUP,
  IMPLICIT,
  INT32,
  INT64,
  LIST,
  MAX_DEPTH,
  MAX_VARINT_BYTES,
  ONEOF,
  OPTIONAL,
  RECORD_BYTES,
  WIRE_LENGTH,
} from "../codes.js";
import { generator, type Source } from "../schema/generated.js";
import { childOf, type Field } from "../schema/plan.js";
import { sizeOf } from "../schema/scalars.js";
import { closingOf } from "../wire/tags.js";
import { encodeBytes, encodeList, encodeTag, encodeUnknown, encodeValue, notSet, tooDeep } from "./fields.js";
import { encodeWords } from "./numbers.js";
import type { Writer } from "./writer.js";

// It does what `encodeFields` does. In the source, `o` is the writer, `w` the message's first word, `e` the address of the
// value in hand, and `n` a number or what had been written before that value.

type Encode = (writer: Writer, store: Store, slot: number, depth: number) => void;

const WRITTEN = "o.block.size-o.at";

/** Writes a tag, and `n` after it, which is not negative. */
function record(tag: number): string {
  const slow = `o.record(${tag},n);`;
  if (tag >>> 7 !== 0) return slow;
  return `if(n>>>7===0&&o.at>=2)o.block.view.setUint16(o.at-=2,${tag}|n<<8,true);else ${slow}`;
}

function value(source: Source, field: Field): string {
  const { use, i32, u8 } = source;
  const { kind, tag } = field;
  const slow = `${use(encodeValue)}(o,s,s.raw(),${use(field)},e>>>0,depth);`;
  if (kind === BOOL) return `n=${u8}[e>>>0]===0?0:1;${record(tag)}`;
  if (kind <= INT32) return `n=${i32}[e>>>2];if(n<0)${slow}else ${record(tag)}`;
  if (kind === INT64) return `n=${i32}[e>>>2];if(n<0||${i32}[(e>>>2)+1]!==0)${slow}else ${record(tag)}`;
  if (kind <= FIXED64) return slow;
  if (!field.resolve) return `${use(encodeBytes)}(o,s.raw(),${use(field)},e>>>0);`;
  const call = `${source.child(field)}(o,s,e|0,depth${childOf(field).isEntry ? "" : "+1"});`;
  if (kind === GROUP) return `${use(encodeTag)}(o,${closingOf(tag)});${call}${use(encodeTag)}(o,${tag});`;
  return `n=${WRITTEN};${call}n=${WRITTEN}-n;${record(tag)}`;
}

function numbers({ use, i32 }: Source, field: Field, word: string): string {
  const slow = `${use(encodeList)}(o,s,s.raw(),${use(field)},(slot+${field.offset})>>>0,depth);`;
  if (!field.isPacked || field.kind > INT32) return slow;
  return `n=${i32}[${word}];if(n>>>0>${BATCH}||o.at<n*${MAX_VARINT_BYTES}+${RECORD_BYTES})${slow}else{
const before=o.at,first=${i32}[${word}+${DATA}]>>>2;${use(encodeWords)}(o,${i32},${field.kind},first|0,first+n|0);
n=before-o.at;${record((field.tag & ~7) | WIRE_LENGTH)}}`;
}

function member(source: Source, field: Field): string {
  const { use, i32 } = source;
  const { container, offset } = field;
  const word = `w+${offset / 4}`;
  const first = `${i32}[${word}]`;
  const element = (index: string): string => `e=${i32}[(${i32}[${word}+${DATA}]>>>2)+${index}];`;
  const otherwise = field.isRequired ? `else throw ${use(notSet)}(${use(field)});` : "";
  switch (container) {
    case ALWAYS:
      return `e=slot+${offset};${value(source, field)}`;
    case IMPLICIT:
      return `if(${first}!==0${sizeOf(field.kind) === 8 ? `||${i32}[${word}+1]!==0` : ""}){e=slot+${offset};${value(source, field)}}`;
    case OPTIONAL:
      return `if(${first}!==0){e=slot+${offset + field.valueOffset};${value(source, field)}}${otherwise}`;
    case BOXED:
      return `if(${first}!==0){${element("0")}${value(source, field)}}${otherwise}`;
    case ONEOF:
      return `if(${first}===${field.index + 1}){e=${use(field.layout)}.at(s,(slot+${offset})>>>0,${field.index});${value(source, field)}}`;
    case LIST:
      return `for(let i=${first}-1;i>=0;i--){${element("i")}${value(source, field)}}`;
    default:
      return `if(${first}!==0){${numbers(source, field, word)}}`;
  }
}

export const generatedEncoder = /* @__PURE__ */ generator<Encode>((source, plan) => {
  const { use, i32 } = source;
  const blob = `w+${plan.unknownOffset / 4}`;
  const unknown = plan.isEntry ? "" : `if(${i32}[${blob}]!==0)${use(encodeUnknown)}(o,s.raw(),${blob});`;
  return source.compile(
    "o,s,slot,depth",
    `if(depth>${MAX_DEPTH})throw ${use(tooDeep)}(${use(plan)});const w=slot>>>2;let e=0,n=0;${unknown}
${plan.fields
  .toReversed()
  .map((field) => member(source, field))
  .join("\n")}`,
  );
});
