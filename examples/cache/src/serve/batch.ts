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
  const messages = createManager(memory, Batch);

  function find(keys: Keys): Uint32Array {
    const found = stack.array(Uint32Array, keys.length).value;
    let bytes = 0;
    for (let i = 0; i < found.length; i++) {
      const item = lru.get(keys.get(i));
      if (!item) continue;
      found[i] = item;
      bytes += lru.lengthOf(item);
    }
    if (bytes <= maxValueBytes) return found;
    throw new Refusal(413, `The values add up to ${bytes} bytes, and the limit is ${maxValueBytes}. Ask for fewer.`);
  }

  function fill({ results }: MessageValue<BatchReply>, found: Uint32Array): void {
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
    // A failed attempt starts again from the keys. Items held meanwhile would keep eviction from freeing a run of pages.
    answer: (body) => withRoom(() => replyTo(body)),

    [Symbol.dispose]() {
      messages.dispose();
      stack.dispose();
    },
  };
}
