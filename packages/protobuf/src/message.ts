import { type DescMessage, isMessage, type Message, type MessageShape } from "@bufbuild/protobuf";
import { checkInteger, checkOptions, isBytes, wrongType } from "@offheap/pool";
import { bytesInPlace } from "@offheap/reusable/layout";
import type { DecodeOptions, ReusableMessage } from "./api.js";
import { MAX_BYTES, MAX_DEPTH } from "./codes.js";
import { decode } from "./decode/decode.js";
import { encodeFields } from "./encode/fields.js";
import { generatedEncoder } from "./encode/generate.js";
import { Writer } from "./encode/writer.js";
import { planOf } from "./schema/compile.js";
import { toReflected } from "./to-message.js";

const DEFAULT_DEPTH = 100;
const OPTIONS = ["maxDepth", "maxBytes", "maxMemory"];

const types = /* @__PURE__ */ new WeakMap<DescMessage, object>();
/** Encoding runs none of the user's code, so one is enough. */
let writer: Writer | undefined;

/** The reusable type for a protobuf-es descriptor. The same descriptor always gives the same type. */
export function reusableMessage<Desc extends DescMessage>(schema: Desc): ReusableMessage<MessageShape<Desc>> {
  if (schema?.kind !== "message") throw wrongType("schema", "a message's descriptor from protobuf-es", schema);
  const type = types.get(schema) ?? createType(schema);
  types.set(schema, type);
  return type as ReusableMessage<MessageShape<Desc>>;
}

/** `checkOptions` makes garbage, so it is called only to refuse. */
function checkDecodeOptions(options: DecodeOptions): void {
  if (typeof options !== "object" || options === null) checkOptions(options, OPTIONS);
  for (const key in options) if (!OPTIONS.includes(key)) checkOptions(options, OPTIONS);
}

function createType(schema: DescMessage): object {
  const plan = planOf(schema);
  const { layout, name } = plan;

  /** Encodes `value`, and hands the result to `finish`, which closes over nothing and so is no garbage. */
  function encoded<T, Target>(
    value: unknown,
    finish: (writer: Writer, target: Target, offset: number) => T,
    target: Target,
    offset: number,
  ): T {
    writer ??= new Writer();
    try {
      const store = layout.storeOf(value);
      const generated = generatedEncoder(plan, store.memory);
      if (generated) generated(writer, store, layout.slotOf(value) | 0, 1);
      else encodeFields(writer, store, plan, layout.slotOf(value), 1);
      return finish(writer, target, offset);
    } finally {
      writer.reset();
    }
  }

  function copyInto(writer: Writer, target: Uint8Array, offset: number): number {
    const { length } = writer;
    const left = target.length - offset;
    if (length > left)
      throw new RangeError(`Cannot encode ${name}: it takes ${length} bytes, and the target has ${left}`);
    writer.block.copyTo(target, offset, writer.at, length);
    return length;
  }

  const methods: Omit<ReusableMessage<Message>, "create" | "clear" | "measure" | "name" | symbol> = {
    decode(input, into, options) {
      const store = layout.storeOf(into);
      const slot = layout.slotOf(into);
      try {
        const bytes = isBytes(input) ? input : bytesInPlace(input);
        if (bytes === undefined) throw wrongType("bytes", "a Uint8Array or Bytes", input);
        let maxMemory: number | undefined;
        let maxDepth = DEFAULT_DEPTH;
        let maxBytes = MAX_BYTES;
        if (options !== undefined) {
          checkDecodeOptions(options);
          if (options.maxDepth !== undefined) maxDepth = checkInteger("maxDepth", options.maxDepth, 1, MAX_DEPTH);
          if (options.maxMemory !== undefined) maxMemory = checkInteger("maxMemory", options.maxMemory);
          if (options.maxBytes !== undefined)
            maxBytes = Math.min(checkInteger("maxBytes", options.maxBytes), MAX_BYTES);
        }
        if (bytes.length > maxBytes) {
          throw new RangeError(
            `Cannot decode ${name}: the input has ${bytes.length} bytes, and maxBytes is ${maxBytes}`,
          );
        }
        decode(plan, store, slot, bytes, maxDepth, maxMemory);
      } catch (error) {
        layout.clear(store, slot);
        throw error;
      }
      return into;
    },
    byteLength: (value) => encoded(value, lengthOf, undefined, 0),
    encodeInto(value, target, offset = 0) {
      if (!isBytes(target)) throw wrongType("target", "a Uint8Array", target);
      return encoded(value, copyInto, target, checkInteger("offset", offset, 0, target.length));
    },
    encode: (value) => encoded(value, copyOf, undefined, 0),
    fromMessage(message, into) {
      const store = layout.storeOf(into);
      if (!isMessage(message)) throw wrongType("message", `a ${name} of protobuf-es`, message);
      layout.write(store, layout.slotOf(into), message);
      return into;
    },
    toMessage(value) {
      layout.storeOf(value);
      return toReflected(schema, value, 1).message;
    },
  };
  return Object.freeze({ ...plan.type, ...methods });
}

function lengthOf({ length }: Writer): number {
  return length;
}

function copyOf({ block, at }: Writer): Uint8Array<ArrayBuffer> {
  return block.u8.slice(at);
}
