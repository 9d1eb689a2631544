import { type Memory, wrongType, wrongValue } from "@offheap/pool";
import type { Arena } from "../arena.js";
import type { Codec } from "../codecs/codec.js";
import type { Guard } from "../guard.js";
import { CAPACITY, LENGTH } from "../slot.js";

// A facade's own state lies under symbols, which leaves every string free to name a member.
export const ARENA: unique symbol = /* @__PURE__ */ Symbol("arena");
export const SLOT: unique symbol = /* @__PURE__ */ Symbol("slot");
export const CODEC: unique symbol = /* @__PURE__ */ Symbol("codec");
export const GUARD: unique symbol = /* @__PURE__ */ Symbol("guard");
export const EXPIRE: unique symbol = /* @__PURE__ */ Symbol("expire");
export const INSPECT: unique symbol = /* @__PURE__ */ Symbol.for("nodejs.util.inspect.custom");

/** The JS object that stands for a slot. It holds no data of its own. */
export class Facade<C extends Codec = Codec> {
  declare readonly [ARENA]: Arena;
  declare readonly [SLOT]: number;
  declare readonly [CODEC]: C;
  /** Only the debug build has one. */
  declare readonly [GUARD]: Guard | undefined;
  /** Only a generated class has it, since that does not go through the arena. `index` throws when it is used. */
  declare readonly [EXPIRE]?: (index: object) => void;

  constructor(codec: C, arena: Arena, slot: number, guard: Guard | undefined) {
    const state = this as Record<symbol, unknown>;
    state[ARENA] = arena;
    state[SLOT] = slot;
    state[CODEC] = codec;
    if (DEBUG) state[GUARD] = guard;
  }
}

/** The facade of a run: text, a blob or a list. */
export class RunFacade<C extends Codec> extends Facade<C> {
  get length(): number {
    if (DEBUG) checkLive(this);
    return this[ARENA].raw().u32[(this[SLOT] >>> 2) + LENGTH];
  }

  get capacity(): number {
    if (DEBUG) checkLive(this);
    return this[ARENA].raw().u32[(this[SLOT] >>> 2) + CAPACITY];
  }
}

export type FacadeClass = new (codec: never, arena: Arena, slot: number, guard: Guard | undefined) => object;

/** Returns a function that makes the facades of one type, from a class that is chosen once for each Memory. */
export function facadesOf(
  codec: Codec,
  classFor: (memory: Memory) => FacadeClass,
): (arena: Arena, slot: number, guard: Guard | undefined) => object {
  const classes = new WeakMap<Memory, FacadeClass>();
  return (arena, slot, guard) => {
    let Class = classes.get(arena.memory);
    if (Class === undefined) {
      Class = classFor(arena.memory);
      classes.set(arena.memory, Class);
    }
    return new Class(codec as never, arena, slot, guard);
  };
}

export function checkLive(facade: Facade): void {
  facade[ARENA].raw();
  facade[GUARD]?.check();
}

/** `value`, if it is a facade of this codec. */
export function facadeOf(codec: Codec, value: unknown): Facade | undefined {
  if (!(value instanceof Facade) || value[CODEC] !== codec) return undefined;
  if (DEBUG) checkLive(value);
  return value;
}

/** As `facadeOf`, but it refuses any other value. `creator` is what the error calls the type. */
export function checkFacade(codec: Codec, value: unknown, creator: string): Facade {
  const facade = facadeOf(codec, value);
  if (facade === undefined) throw wrongType("The value", `one that ${creator} created`, value);
  return facade;
}

export function badIndex(index: unknown, length: number): Error {
  return wrongValue("An index", `a whole number below ${length}`, index);
}

/** JSON has no bigint, so a 64-bit number prints as a string of digits. */
export function forJson(value: unknown): unknown {
  return typeof value === "bigint" ? String(value) : value;
}
