import { wrongType } from "@offheap/pool";
import { traced } from "@offheap/pool/debug";
import type { Capacity, Resource, Reusable } from "../api.js";
import { RESOURCE_LIFE } from "../arena/lives.js";
import { stateOf } from "../arena/resource.js";
import type { Codec } from "../codecs/codec.js";
import { CustomCodec } from "../codecs/custom.js";
import { fieldCodec } from "../codecs/field.js";
import { checkView } from "../views/view.js";
import { buildRoot, rootCodec, surveyRoot } from "./root.js";

const TRAITS = ["create", "clear", "measure"] as const;

/** The built-in types, by their `create`. */
const builtIns = /* @__PURE__ */ new WeakMap<object, { codec: Codec; traits: Reusable<unknown> }>();

function hasTraits(type: object): type is Reusable<unknown> {
  return TRAITS.every((name) => typeof Reflect.get(type, name) === "function");
}

function findCodec(type: unknown, label = "The value"): Codec | undefined {
  if (typeof type !== "object" || type === null) return undefined;
  if (!hasTraits(type)) return fieldCodec(type, label);
  // An object spread from a built-in type is that type, unless it has changed the traits.
  const builtIn = builtIns.get(type.create);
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
  // `findCodec` throws for a field that owns storage, to say what to use instead.
  try {
    return findCodec(type) !== undefined;
  } catch (error) {
    if (error instanceof TypeError) return false;
    throw error;
  }
}

/** Admits a class that you cannot change, alone or as a member. It checks the traits, and gives them their type. */
export function defineReusable<T, C = Capacity>(traits: Reusable<T, C>): Reusable<T, C> {
  for (const name of TRAITS) {
    if (typeof traits?.[name] !== "function") throw wrongType(`The trait ${name}`, "a function", traits?.[name]);
  }
  return traits;
}

/** The object that the user gets for a built-in type. */
export function typeOf(codec: Codec, name: string): object {
  const root = rootCodec(codec);
  const creator = `this ${name}`;
  function create(resource: Resource, capacity?: Capacity): unknown {
    const state = stateOf(resource);
    const arena = state.arena();
    const slot = buildRoot(root, arena, capacity ?? null, RESOURCE_LIFE);
    state.noteBlock(slot, root.size, name);
    return root.read(arena, slot);
  }

  const traits: Reusable<object> = {
    create: (DEBUG ? traced(create) : create) as Reusable<object>["create"],
    clear(value) {
      const { arenaOf, slotOf } = checkView(root, value, creator);
      root.reset(arenaOf(value), slotOf(value));
    },
    measure(value, previous = null) {
      const { arenaOf, slotOf } = checkView(root, value, creator);
      surveyRoot(root, previous, arenaOf(value).memory);
      return root.measure(arenaOf(value), slotOf(value), previous, 0);
    },
  };
  builtIns.set(traits.create, { codec, traits });
  return Object.freeze({ ...traits, name });
}
