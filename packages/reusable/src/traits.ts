import { type Memory, wrongType } from "@offheap/pool";
import { traced } from "@offheap/pool/debug";
import type { Capacity, Resource, Reusable } from "./api.js";
import type { Arena } from "./arena.js";
import { Survey } from "./capacity.js";
import type { Codec } from "./codecs/codec.js";
import { CustomCodec } from "./codecs/custom.js";
import { fieldCodec } from "./codecs/field.js";
import { MessageCodec } from "./codecs/message.js";
import { holderOf } from "./resource.js";
import { padded } from "./slot.js";
import { ARENA, CODEC, checkFacade, SLOT } from "./values/facade.js";

const TRAITS = ["create", "clear", "measure"] as const;

function hasTraits(type: object): type is Reusable<unknown> {
  return TRAITS.every((name) => typeof Reflect.get(type, name) === "function");
}

function findCodec(type: unknown, label = "The value"): Codec | undefined {
  if (typeof type !== "object" || type === null) return undefined;
  if (!hasTraits(type)) return fieldCodec(type, label);
  // An object spread from a built-in type is that type, unless it has changed the traits.
  const builtIn = (type as { [CODEC]?: { codec: Codec; traits: Reusable<unknown> } })[CODEC];
  return builtIn && TRAITS.every((name) => builtIn.traits[name] === type[name]) ? builtIn.codec : new CustomCodec(type);
}

/** Errors call the type `what`, and a value of it `label`. */
export function codecOf(what: string, type: unknown, label?: string): Codec {
  const codec = findCodec(type, label);
  if (codec) return codec;
  throw wrongType(what, "a reusable type: a message, a list or the like, or a field or struct without a tail", type);
}

/** Whether `type` can be a member of a message, and be given to a manager. */
export function isReusable(type: unknown): boolean {
  return findCodec(type) !== undefined;
}

/** Admits a class that you cannot change, alone or as a member. It checks the traits, and gives them their type. */
export function defineReusable<T, C = Capacity>(traits: Reusable<T, C>): Reusable<T, C> {
  for (const name of TRAITS) {
    if (typeof traits?.[name] !== "function") throw wrongType(`The trait ${name}`, "a function", traits?.[name]);
  }
  return traits;
}

const cells = /* @__PURE__ */ new WeakMap<Codec, Codec>();

/** The codec of a value on its own, which is an object. */
export function rootCodec(codec: Codec): Codec {
  if (codec.isObject) return codec;
  if (!cells.has(codec)) cells.set(codec, new MessageCodec("Cell", [["value", codec]]));
  return cells.get(codec) as Codec;
}

const limits = /* @__PURE__ */ new WeakMap<Memory, number>();

/** The Memory's `stats()` walks every instance of every manager, so it is asked once. */
function maxBytesOf(memory: Memory): number {
  if (!limits.has(memory)) limits.set(memory, memory.stats().maxBytes);
  return limits.get(memory) as number;
}

/** Refuses a damaged capacity. Returns the bytes that a value with it takes, those of the user's own types aside. */
function surveyRoot(codec: Codec, capacity: Capacity, memory: Memory): number {
  const survey = new Survey(maxBytesOf(memory));
  survey.add(padded(codec.size));
  if (capacity !== null) codec.survey(survey, capacity, 0);
  return survey.bytes;
}

/** Returns the slot of a new value that lies in one run of pages. */
export function buildRoot(codec: Codec, arena: Arena, capacity: Capacity): number {
  arena.reserve(surveyRoot(codec, capacity, arena.memory));
  const slot = arena.takeZeroed(codec.size);
  if (capacity !== null) codec.build(arena, slot, capacity);
  return slot;
}

/** The public face of a built-in type. */
export function typeOf(codec: Codec, name: string): object {
  const root = rootCodec(codec);
  const creator = `this ${name}`;
  function create(resource: Resource, capacity?: Capacity): unknown {
    const holder = holderOf(resource);
    const arena = holder.arena();
    const slot = buildRoot(root, arena, capacity ?? null);
    holder.noteBlock(slot, root.size, name);
    return root.open(arena, slot, DEBUG ? arena.guards.root() : undefined);
  }

  const traits: Reusable<unknown> = {
    create: DEBUG ? traced(create) : create,
    clear(value) {
      const facade = checkFacade(root, value, creator);
      root.clear(facade[ARENA], facade[SLOT]);
    },
    measure(value, previous = null) {
      const facade = checkFacade(root, value, creator);
      surveyRoot(root, previous, facade[ARENA].memory);
      return root.measure(facade[ARENA], facade[SLOT], previous, 0);
    },
  };
  return Object.freeze({ ...traits, name, [CODEC]: { codec, traits } });
}
