import type { Null } from "@offheap/pool";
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
/** Each element of a list keeps the room of its longest value. Messages that have grown past this are let go. */
const MAX_KEPT_BYTES = 2 ** 20;

const Request = reusableMessage(BatchRequestSchema);
const Reply = reusableMessage(BatchReplySchema);
const Batch = message("Batch", { request: Request, reply: Reply });
type Keys = MessageValue<BatchRequest>["keys"];
type Found = Rc<"Item"> | Null;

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
  const { memory, counter, lru, maxValueBytes, withRoom } = store;
  const stack = createScopeStack(memory, { name: "scratch" });
  let messages = createManager(memory, Batch);

  /** The items are retained until the scope ends, since making room for the reply may evict them. */
  function find(keys: Keys): Uint32Array {
    const found = withRoom(() => stack.array(Uint32Array, keys.length)).value;
    stack.defer(() => {
      for (const item of found) counter.release(item as Found);
    });
    let bytes = 0;
    for (let i = 0; i < found.length; i++) {
      const item = lru.get(keys.get(i));
      if (!item) continue;
      found[i] = counter.retain(item);
      bytes += lru.lengthOf(item);
    }
    if (bytes <= maxValueBytes) return found;
    throw new Refusal(413, `The values add up to ${bytes} bytes, and the limit is ${maxValueBytes}. Ask for fewer.`);
  }

  function fill({ results }: MessageValue<BatchReply>, found: Uint32Array): void {
    results.clear();
    results.resize(found.length);
    for (let i = 0; i < found.length; i++) {
      const item = found[i] as Found;
      if (!item) continue;
      const result = results.get(i);
      result.found = true;
      result.value.set(lru.bytesOf(item));
    }
  }

  function replyTo(body: Uint8Array): Rc<"bytes"> {
    using lease = withRoom(messages.acquire);
    using _scope = stack.open();
    const { request, reply } = lease.value;
    const found = find(withRoom(() => decodeKeys(body, request)));
    withRoom(() => fill(reply, found));
    const length = Reply.byteLength(reply);
    const block = withRoom(() => counter.alloc(length));
    Reply.encodeInto(reply, memory.bytes(block, length));
    return block;
  }

  return {
    answer(body) {
      try {
        return replyTo(body);
      } finally {
        if (messages.stats().reservedBytes > MAX_KEPT_BYTES) {
          messages.dispose();
          messages = createManager(memory, Batch);
        }
      }
    },

    [Symbol.dispose]() {
      messages.dispose();
      stack.dispose();
    },
  };
}
