import type { Backing } from "../memory/backing.js";
import type { Field, Struct, StructHooks } from "./api.js";
import type { Guard, ViewState } from "./view.js";

/** How one field is read and written in one Memory. An address may be given signed or unsigned. */
export interface Codec {
  /** The value, or a new view. */
  readonly read: (address: number, guard?: Guard) => unknown;
  /** Stores into bytes that are zero. A throw may leave a part stored. */
  readonly fill: (address: number, value: unknown) => void;
  /** Replaces what is there. A throw changes nothing. */
  readonly write: (address: number, value: unknown) => void;
}

/** A field in its place. */
export interface Member extends Codec {
  readonly key: string;
  /** For errors: `Particle.x`. */
  readonly label: string;
  readonly field: Field;
  readonly offset: number;
}

/** The Memory and the hooks that a family of accessors works with. */
export interface Binding extends Pick<StructHooks, "retain" | "release"> {
  readonly backing: Backing;
  readonly structs: WeakMap<Struct, StructCode>;
}

/** What is generated for a struct, or made of closures where that is forbidden. */
export interface StructCode {
  readonly prototype: object;
  readonly view: (address: number, reuse?: ViewState, guard?: Guard) => ViewState;
  readonly read: Codec["read"];
  readonly fill: Codec["fill"];
  /** Zeroes the struct's fixed part, and fills it if there are values. */
  readonly init: (address: number, values: unknown) => void;
}

/** The same for an array. */
export interface ArrayCode {
  readonly prototype: object;
  readonly make: (address: number, length: number, guard?: Guard) => ViewState;
}

export function isHookedRef(binding: Binding, { kind }: Field): boolean {
  return (kind === "ref" || kind === "tagged") && (binding.retain !== undefined || binding.release !== undefined);
}

/** Whether every plain object seems to hold a value for `key`, as it does for `toString`. */
export function isInherited(key: string): boolean {
  return key in Object.prototype;
}

/** `values[key]`, unless that is only what the language puts on every object or class. */
export function valueAt(values: object, key: string): unknown {
  const value = (values as Record<string, unknown>)[key];
  if (!isInherited(key) || Object.hasOwn(values, key)) return value;
  return typeof value === "function" || value === Object.getPrototypeOf(values) ? undefined : value;
}
