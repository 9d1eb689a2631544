import type { Capacity } from "../api.js";
import type { Arena } from "../arena.js";
import type { Survey } from "../capacity.js";
import type { Guard } from "../guard.js";
import { MAX_DEPTH, OBJECT } from "../slot.js";
import { mayReach, safeFromGrowth } from "./input.js";

/** What clearing a slot takes. Offsets are in bytes. */
export interface Clearing {
  readonly zeros: readonly (readonly [offset: number, bytes: number])[];
  readonly calls?: readonly (readonly [offset: number, clear: (arena: Arena, slot: number) => void])[];
}

export const CLEAR_FIRST_WORD: Clearing = { zeros: [[0, 4]] };

/** Longer runs of zeros are a call to `fill`. */
const LOOPED_BYTES = 128;

/** How one type lies in a slot. A slot's size and address are multiples of 4. */
export abstract class Codec {
  readonly size: number;
  readonly align: number;
  /** Whether it reads as the object that `open` gives. */
  readonly isObject: boolean;
  readonly clearing: Clearing;
  readonly zeroWords: Int32Array;
  readonly otherClearing: Clearing["calls"];

  constructor(size: number, align: number, isObject: boolean, clearing: Clearing) {
    this.size = Math.ceil(size / Math.max(align, 4)) * Math.max(align, 4);
    this.align = Math.max(align, 4);
    this.isObject = isObject;
    this.clearing = clearing;
    const words: number[] = [];
    const calls = [...(clearing.calls ?? [])];
    for (const [offset, bytes] of clearing.zeros) {
      if (bytes > LOOPED_BYTES) calls.push([offset, (arena, at) => arena.raw().u8.fill(0, at, at + bytes)]);
      else for (let at = offset; at < offset + bytes; at += 4) words.push(at >>> 2);
    }
    this.zeroWords = Int32Array.from(words);
    this.otherClearing = calls.length > 0 ? calls : undefined;
  }

  /** It looks no deeper than the slot: an element is cleared when it is next used. */
  clear(arena: Arena, slot: number): void {
    const { zeroWords } = this;
    const { u32 } = arena.raw();
    for (let index = 0; index < zeroWords.length; index++) u32[(slot >>> 2) + zeroWords[index]] = 0;
    if (this.otherClearing !== undefined) this.clearOthers(arena, slot);
  }

  /** The object that stands for the slot, or the value of a type that has none. */
  open(arena: Arena, slot: number, guard: Guard | undefined): unknown {
    const object = arena.objects[arena.raw().u32[(slot >>> 2) + OBJECT]];
    // In the debug build an object serves one lease, and one use of its element.
    if (object !== undefined && (!DEBUG || guardsByObject.get(object as object) === guard)) return object;
    return this.openAnew(arena, slot, guard);
  }

  /** What the member reads as. */
  read(arena: Arena, slot: number, guard: Guard | undefined): unknown {
    return this.open(arena, slot, guard);
  }

  /** Replaces the contents, or throws and changes nothing. `input` may lie inside the slot, or around it. */
  write(arena: Arena, slot: number, input: unknown): void {
    if (this.isEmpty(arena, slot) && !mayReach(arena, input)) {
      try {
        this.fill(arena, slot, input, 0);
      } catch (error) {
        this.clear(arena, slot);
        throw error;
      }
    } else {
      this.writeThroughSpare(arena, slot, safeFromGrowth(arena, input));
    }
  }

  /** Stores into an empty slot. A throw may leave a part stored. */
  abstract fill(arena: Arena, slot: number, input: unknown, depth: number): void;
  /** The same, from a slot of this type. */
  abstract copy(arena: Arena, slot: number, source: Arena, from: number, depth: number): void;

  /** Reserves all that a copy from a spare arena will need, and changes no value. */
  reserveFor(_arena: Arena, _slot: number, _spare: Arena, _from: number): void {}

  /** The most that the slot has used, or `previous` wherever that is more. It is null when that is nothing. */
  measure(_arena: Arena, _slot: number, _previous: Capacity, _depth: number): Capacity {
    return null;
  }

  /** Refuses what `measure` could not have given, and counts its bytes. It is not called with null. */
  survey(survey: Survey, capacity: Capacity, _depth: number): void {
    throw survey.wrong("null, since that type has a fixed size", capacity);
  }

  /** Reserves a capacity that has been surveyed and is not null, for a slot of zeros. */
  build(_arena: Arena, _slot: number, _capacity: Capacity): void {}

  /**
   * Starts to measure anew, in a value that has been cleared. Returns the bytes that the measure so far would take, and
   * makes no garbage.
   */
  age(_arena: Arena, _slot: number, _depth: number): number {
    return 0;
  }

  protected make(_arena: Arena, _slot: number, _guard: Guard | undefined): unknown {
    throw new TypeError("This type has no object");
  }

  protected keep(arena: Arena, slot: number, object: unknown): unknown {
    const { u32 } = arena.raw();
    const at = (slot >>> 2) + OBJECT;
    u32[at] ||= arena.objects.length;
    arena.objects[u32[at]] = object;
    return object;
  }

  /** It may be false of a slot that is empty. */
  private isEmpty(arena: Arena, slot: number): boolean {
    const { zeroWords } = this;
    const { u32 } = arena.raw();
    for (let index = 0; index < zeroWords.length; index++) if (u32[(slot >>> 2) + zeroWords[index]] !== 0) return false;
    return this.otherClearing === undefined;
  }

  private writeThroughSpare(arena: Arena, slot: number, input: unknown): void {
    const spare = arena.takeSpare();
    try {
      const next = spare.takeZeroed(this.size);
      this.fill(spare, next, input, 0);
      this.reserveFor(arena, slot, spare, next);
      this.clear(arena, slot);
      this.copy(arena, slot, spare, next, 0);
    } finally {
      arena.giveSpare(spare);
    }
  }

  private openAnew(arena: Arena, slot: number, guard: Guard | undefined): unknown {
    // Clearing would not remove a misspelt member, and the next lease would find it.
    const object = Object.preventExtensions(this.make(arena, slot, guard));
    if (DEBUG && guard) guardsByObject.set(object as object, guard);
    return this.keep(arena, slot, object);
  }

  private clearOthers(arena: Arena, slot: number): void {
    for (const [offset, clear] of this.otherClearing ?? []) clear(arena, slot + offset);
  }
}

const guardsByObject = /* @__PURE__ */ new WeakMap<object, Guard>();

export function checkDepth(depth: number): void {
  if (depth >= MAX_DEPTH) throw new RangeError(`A value to copy nests more than ${MAX_DEPTH} deep, or holds itself`);
}

/** The clearing of several slots, each at its offset. */
export function clearingOf(parts: readonly { codec: Codec; offset: number }[], own: Clearing["zeros"] = []): Clearing {
  const shifted = <T>(of: (clearing: Clearing) => readonly (readonly [number, T])[]): [number, T][] =>
    parts.flatMap(({ codec, offset }) => of(codec.clearing).map(([at, what]): [number, T] => [offset + at, what]));
  return { zeros: [...own, ...shifted(({ zeros }) => zeros)], calls: shifted(({ calls = [] }) => calls) };
}
