import { type MessageValue, reusableMessage } from "@offheap/protobuf";
import type { Rc } from "@offheap/refcount";
import { createManager, message } from "@offheap/reusable";
import { createScopeStack } from "@offheap/scope-stack";
import { type BatchReply, BatchReplySchema, type BatchRequest, BatchRequestSchema } from "./batch_pb.js";
import { Refusal } from "./refusal.js";
import type { Store } from "./store.js";

export interface Batches extends Disposable {
  /** The encoded BatchReply to an encoded BatchRequest. The caller owns the block. */
  answer(body: Uint8Array): Rc<"bytes">;
}

export const MAX_BATCH_BYTES = 2 ** 17;
const MAX_BATCH_KEYS = 1000;

const Request = reusableMessage(BatchRequestSchema);
const Reply = reusableMessage(BatchReplySchema);
const Batch = message("Batch", { request: Request, reply: Reply });
type Keys = MessageValue<BatchRequest>["keys"];

function decodeKeys(body: Uint8Array, request: MessageValue<BatchRequest>): Keys {
  try {
    Request.decode(body, request);
  } catch (error) {
    throw error instanceof TypeError || error instanceof RangeError ? new Refusal(400, error.message) : error;
  }
  const { keys } = request;
  if (keys.length <= MAX_BATCH_KEYS) return keys;
  throw new Refusal(413, `The batch has ${keys.length} keys, and the limit is ${MAX_BATCH_KEYS}.`);
}

export function createBatches(store: Store): Batches {
  const { memory, counter, cache, maxValueBytes, scratch } = store;
  const stack = createScopeStack(memory, { name: "scratch" });
  const messages = createManager(memory, Batch);

  /** Copies the values end to end into the scratch, and returns their lengths: -1 for a key that is absent. */
  function find(keys: Keys): Int32Array {
    const lengths = stack.array(Int32Array, keys.length).value;
    try {
      for (let i = 0, at = 0; i < lengths.length; at += Math.max(lengths[i++], 0)) {
        lengths[i] = cache.getInto(keys.get(i), scratch, at);
      }
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      throw new Refusal(413, `The values add up to more than the limit of ${maxValueBytes} bytes. Ask for fewer.`);
    }
    return lengths;
  }

  function fill({ results }: MessageValue<BatchReply>, lengths: Int32Array): void {
    results.resize(lengths.length);
    for (let i = 0, at = 0; i < lengths.length; i++) {
      if (lengths[i] < 0) continue;
      const result = results.get(i);
      result.found = true;
      result.value.set(scratch.subarray(at, at + lengths[i]));
      at += lengths[i];
    }
  }

  function answer(body: Uint8Array): Rc<"bytes"> {
    using lease = messages.acquire();
    using _scope = stack.open();
    const { request, reply } = lease.value;
    fill(reply, find(decodeKeys(body, request)));
    const length = Reply.byteLength(reply);
    const block = counter.alloc(length);
    Reply.encodeInto(reply, memory.bytes(block, length));
    return block;
  }

  return {
    answer,

    [Symbol.dispose]() {
      messages.dispose();
      stack.dispose();
    },
  };
}
