import type { Memory } from "@offheap/pool";
import type { Capacity } from "../api.js";
import type { Arena } from "../arena/arena.js";
import { padded } from "../arena/slot.js";
import type { Codec } from "../codecs/codec.js";
import { MessageCodec } from "../codecs/message.js";
import { Survey } from "../codecs/survey.js";

// A root is a value on its own, which is a member of nothing.

const cells = /* @__PURE__ */ new WeakMap<Codec, Codec>();

/** A root is always an object, so any other type is put in a cell, `{ value }`. */
export function rootCodec(codec: Codec): Codec {
  if (codec.isObject) return codec;
  if (!cells.has(codec)) cells.set(codec, new MessageCodec("Cell", [["value", codec]]));
  return cells.get(codec) as Codec;
}

/** Refuses a damaged capacity. Returns the bytes that a value with it takes, those of the user's own types aside. */
export function surveyRoot(codec: Codec, capacity: Capacity, memory: Memory): number {
  const survey = new Survey(memory.maxBytes);
  survey.add(padded(codec.size));
  if (capacity !== null) codec.survey(survey, capacity, 0);
  return survey.bytes;
}

/** Returns the slot of a new value, which is stored in one chunk and has `life` around it. */
export function buildRoot(codec: Codec, arena: Arena, capacity: Capacity, life: number): number {
  arena.reserve(surveyRoot(codec, capacity, arena.memory));
  const slot = arena.takeZeroed(codec.size);
  codec.link(arena.raw().u32, slot, life);
  if (capacity !== null) codec.build(arena, slot, capacity);
  return slot;
}
