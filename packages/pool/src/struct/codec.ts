import { wrongType, wrongValue } from "../arguments.js";
import type { Backing } from "../bytes/backing.js";
import type { Memory } from "../memory/api.js";
import type { Space } from "../pages/space.js";
import type { ViewGuard } from "../view/guard-api.js";
import type { BlockSource, Field, OwningField, Struct, StructHooks } from "./api.js";
import type { FieldStorage, OwnedParts, StorageHost } from "./storage-api.js";

// A view holds its address, the handle of the block that it is in, that block's guard, and a stamp. It hands the
// last three to the views nested in it. An address or a handle may be given signed, which engines store without a box.

/** How one field is read and written in one Memory. */
export interface Codec {
  /** The value, or a new view. */
  readonly read: (address: number, block: number, guard: ViewGuard, stamp: number) => unknown;
  /** Stores into bytes that are zero. A throw may leave a part stored. */
  readonly fill: (address: number, value: unknown) => void;
  /** Replaces what is there. A throw changes nothing. */
  readonly write: (address: number, value: unknown, block: number, guard: ViewGuard, stamp: number) => void;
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
  readonly memory: Memory;
  readonly backing: Backing;
  readonly structs: WeakMap<Struct, StructCode>;
  /** It is there if the allocator has storage. */
  owning?: OwningSupport;
}

export type LengthOf = (address: number, block: number, guard: ViewGuard) => number;
type Alloc = (values?: unknown, tailLength?: number) => number;

// The code for owning fields is reached only through these, so a program that has no such field does not bundle it.

/** The first owning field that is declared sets `create`. */
export const storages: { create?: (memory: Memory, host: StorageHost) => FieldStorage } = {};

/** For each storage, what makes the bindings that use it. */
export const bindStorage: WeakMap<FieldStorage, (space: Space, hooks: StructHooks) => Binding> =
  /* @__PURE__ */ new WeakMap();

export interface OwningSupport {
  codecOf(field: OwningField, label: string): Codec;
  /** The `write` of a field that owns something, itself or in a member. */
  writerOf(field: Field, label: string, fill: Codec["fill"], lengthOf: LengthOf): Codec["write"];
  recordsOf(struct: Struct, guard: ViewGuard): StructOwning;
}

export interface StructOwning {
  readonly owned: OwnedParts;
  readonly capture: (values?: unknown, tailLength?: number) => unknown;
  /** Gives up all that a part-filled block holds. */
  readonly undo: (block: number) => void;
  /** `once` fills a block from a copy, and returns 0 if the source has none. */
  readonly allocWith: (once: Alloc, source: BlockSource) => { alloc: Alloc; tryAlloc: Alloc };
}

export type Viewer = (handle: number, reuse?: object) => object;
export type Visit = (view: object, handle: number) => void;

/** Some words of a bitmap in which the bit `n` stands for a live block at `n << shift`. */
export interface LiveBits {
  readonly bits: Int32Array;
  readonly shift: number;
  readonly firstWord: number;
  readonly endWord: number;
  /** The bits can be trusted while the guard has this stamp. */
  readonly stamp: number;
}

interface ViewClass {
  readonly prototype: object;
  /** Signed. It throws if the view has ended. */
  readonly addressOf: (view: object) => number;
}

/** What is generated for a struct, or made of closures where that is forbidden. */
export interface StructCode extends ViewClass {
  /** Makes an allocator's `view`. */
  readonly viewer: (guard: ViewGuard, stamper: Pick<ViewGuard, "stampOf">) => Viewer;
  readonly read: Codec["read"];
  readonly fill: Codec["fill"];
  /** `toObject` of a view. Only generated code has it. */
  readonly copy?: (view: object) => object;
  /** Zeroes the struct's fixed part, and fills it if there are values. */
  readonly init: (address: number, values: unknown) => void;
  /** Visits the blocks that have a bit in `run`. Once the guard's stamp has changed, it asks `isLive` first. */
  readonly visitLive: (run: LiveBits, guard: ViewGuard, isLive: (handle: number) => boolean, visit: Visit) => void;
  /** Makes an `alloc` for blocks of one size, as `allocWith` describes. Only generated code has it. */
  readonly allocator?: (
    source: BlockSource,
    bytes: number,
    pad: ((block: number) => void) | undefined,
    undo: (block: number, mark: number) => void,
    whenFull: (values?: unknown) => number,
  ) => (values?: unknown) => number;
}

/** The same for an array. */
export interface ArrayCode extends ViewClass {
  readonly make: (address: number, block: number, guard: ViewGuard, stamp: number, length: number) => object;
}

export function isHookedRef(binding: Binding, { kind }: Field): boolean {
  return (kind === "ref" || kind === "tagged") && (binding.retain !== undefined || binding.release !== undefined);
}

/** Whether every plain object seems to hold a value for `key`, as it does for `toString`. */
export function isInherited(key: string): boolean {
  return key in Object.prototype;
}

/** A key in generated source, for an object literal. Only a computed `__proto__` makes a property. */
export function literalKey(key: string): string {
  return isInherited(key) ? `[${JSON.stringify(key)}]` : JSON.stringify(key);
}

/** `values[key]`, unless that is only what the language puts on every object or class. */
export function valueAt(values: object, key: string): unknown {
  const value = (values as Record<string, unknown>)[key];
  if (!isInherited(key) || Object.hasOwn(values, key)) return value;
  return typeof value === "function" || value === Object.getPrototypeOf(values) ? undefined : value;
}

export function badIndex(label: string, index: unknown, length: number): Error {
  return wrongValue(`An index of ${label}`, `a whole number below ${length}`, index);
}

export function badReuse(struct: Struct, reuse: unknown): Error {
  return wrongType("reuse", `a view of ${struct.name} from the same allocator`, reuse);
}
