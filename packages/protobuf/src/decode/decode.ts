import type { Store } from "@offheap/reusable/layout";
import type { Plan } from "../schema/plan.js";
import { Decoder } from "./decoder.js";
import { decodeFields } from "./fields.js";
import { generatedDecoder } from "./generate.js";

/** It is undefined during a decode, since taking pages can run the user's code, which may decode too. */
let idle: Decoder | undefined;

interface Memo {
  readonly decodes: Plan;
  readonly generated: ReturnType<typeof generatedDecoder>;
}

/** Two lookups in WeakMaps would be a tenth of a small message's time. */
function decoderFor(plan: Plan, store: Store): Memo["generated"] {
  if ((store.memo as Memo | undefined)?.decodes !== plan) {
    store.memo = { decodes: plan, generated: generatedDecoder(plan, store.memory) } satisfies Memo;
  }
  return (store.memo as Memo).generated;
}

/** Replaces the message at `slot`. */
export function decode(
  plan: Plan,
  store: Store,
  slot: number,
  bytes: Uint8Array,
  maxDepth: number,
  maxMemory: number | undefined,
): void {
  const decoder = idle ?? new Decoder();
  idle = undefined;
  try {
    const { length } = bytes;
    decoder.open(bytes, maxDepth);
    decoder.limit(store, plan.name, length, maxMemory);
    plan.layout.clear(store, slot);
    const generated = decoderFor(plan, store);
    if (generated) generated(decoder, store, slot | 0, 0, length, 1, 0);
    else decodeFields(decoder, store, plan, slot, 0, length, 1, 0);
  } finally {
    store.limit(Number.POSITIVE_INFINITY);
    decoder.close();
    decoder.keys.reset();
    idle = decoder;
  }
}
