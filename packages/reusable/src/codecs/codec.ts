import type { Memory } from "@offheap/pool";
import type { Capacity } from "../api.js";
import type { Arena } from "../arena/arena.js";
import { LIFE, MAX_DEPTH } from "../arena/slot.js";
import type { MemberAccess } from "../views/message.js";
import { CHECK, plus, type ViewSource } from "../views/source.js";
import type { Copier, ViewClass } from "../views/view.js";
import { mayReach, safeFromGrowth } from "./input.js";
import type { Survey } from "./survey.js";

/** What clearing a slot takes. Offsets are in bytes. */
export interface Clearing {
  readonly zeros: readonly (readonly [offset: number, bytes: number])[];
  readonly calls?: readonly (readonly [offset: number, clear: (arena: Arena, slot: number) => void])[];
}

export const CLEAR_FIRST_WORD: Clearing = { zeros: [[0, 4]] };

/** More zeros than this in a row are written by a call to `fill`. */
const LOOPED_BYTES = 128;

/** How one type is stored in a slot. A slot's size and address are multiples of 4. */
export abstract class Codec implements MemberAccess, Copier {
  readonly size: number;
  readonly align: number;
  /** Whether it always reads as an object. */
  readonly isObject: boolean;
  /** Whether the slot has lists or oneofs whose elements have lives, so that `endElements` has work to do. */
  readonly hasElements: boolean = false;
  /** Only a message and a list have it, since only their views' classes depend on the Memory. */
  readonly classIn: ((memory: Memory) => ViewClass) | undefined = undefined;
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

  /** Records the life around a new slot, in it and in the slots that it contains. */
  link(u32: Uint32Array, slot: number, life: number): void {
    u32[(slot >>> 2) + LIFE] = life;
  }

  /** Empties a slot that has no valid views into its elements. An element is cleared when it is next used. */
  clear(arena: Arena, slot: number): void {
    const { zeroWords } = this;
    const { u32 } = arena.raw();
    for (let index = 0; index < zeroWords.length; index++) u32[(slot >>> 2) + zeroWords[index]] = 0;
    if (this.otherClearing !== undefined) this.clearOthers(arena, slot);
  }

  /** Ends the lives of the elements of the slot's own lists, optionals and oneofs. */
  endElements(_arena: Arena, _slot: number): void {}

  /** Empties a slot that is in use. Views of the slot itself stay valid. */
  reset(arena: Arena, slot: number): void {
    if (this.hasElements) this.endElements(arena, slot);
    this.clear(arena, slot);
  }

  /** What the member reads as: a value, or a new view. */
  abstract read(arena: Arena, slot: number): unknown;

  /** What `add`, `ensure` and `select` return. It differs from `read` for text, where it is the `Bytes`. */
  open(arena: Arena, slot: number): unknown {
    return this.read(arena, slot);
  }

  /** A type that reads as a string but has no `Bytes` throws here, before `add`, `ensure` or `select` changes anything. */
  checkOpens(): void {}

  abstract toPlain(arena: Arena, slot: number): unknown;

  /** Replaces the contents, or throws and changes nothing. `input` may be inside the slot, or contain it. */
  write(arena: Arena, slot: number, input: unknown): void {
    const { stamp } = arena;
    if (!this.isEmpty(arena, slot) || mayReach(arena, input)) {
      this.writeThroughStaging(arena, slot, safeFromGrowth(arena, input), stamp);
      return;
    }
    try {
      arena.checkSince(slot, stamp);
      this.fill(arena, slot, input, 0);
    } catch (error) {
      // If a getter of the input has ended the slot's life, the slot is no longer ours to empty.
      arena.checkSince(slot, stamp);
      this.reset(arena, slot);
      throw error;
    }
  }

  /** Stores into an empty slot. A throw may leave a part stored. */
  abstract fill(arena: Arena, slot: number, input: unknown, depth: number): void;
  /** Does what `fill` does, from a slot of this type. */
  abstract copy(arena: Arena, slot: number, source: Arena, from: number, depth: number): void;

  getterSource(source: ViewSource, offset: number): string {
    if (this.classIn) return `${CHECK}return ${source.newView(this.classIn, `this.#w${plus(offset / 4)}`)}`;
    return `return ${source.delegate(this, "read", offset)}`;
  }

  setterSource(source: ViewSource, offset: number): string {
    return source.delegate(this, "write", offset, "v");
  }

  /** Reserves all that a copy from a staging arena will need, and changes no value. */
  reserveFor(_arena: Arena, _slot: number, _staging: Arena, _from: number): void {}

  /** The most that the slot has used, or `previous` wherever that is more. It is null when that is nothing. */
  measure(_arena: Arena, _slot: number, _previous: Capacity, _depth: number): Capacity {
    return null;
  }

  /** Refuses what `measure` could not have given, and counts its bytes. It is not called with null. */
  survey(survey: Survey, capacity: Capacity, _depth: number): void {
    throw survey.wrong("null, since that type has a fixed size", capacity);
  }

  /** Reserves a capacity that has been surveyed and is not null, for a new slot. */
  build(_arena: Arena, _slot: number, _capacity: Capacity): void {}

  /**
   * Forgets what a cleared value has used, so that measuring starts again. Returns the bytes that the forgotten measure
   * would take, and makes no garbage.
   */
  restartMeasure(_arena: Arena, _slot: number, _depth: number): number {
    return 0;
  }

  /** It errs on the side of false. */
  private isEmpty(arena: Arena, slot: number): boolean {
    const { zeroWords } = this;
    const { u32 } = arena.raw();
    for (let index = 0; index < zeroWords.length; index++) if (u32[(slot >>> 2) + zeroWords[index]] !== 0) return false;
    return this.otherClearing === undefined;
  }

  private writeThroughStaging(arena: Arena, slot: number, input: unknown, stamp: number): void {
    const staging = arena.beginStaging();
    try {
      const staged = staging.takeZeroed(this.size);
      this.fill(staging, staged, input, 0);
      arena.checkSince(slot, stamp);
      this.reserveFor(arena, slot, staging, staged);
      this.reset(arena, slot);
      this.copy(arena, slot, staging, staged, 0);
    } finally {
      arena.endStaging(staging);
    }
  }

  private clearOthers(arena: Arena, slot: number): void {
    for (const [offset, clear] of this.otherClearing ?? []) clear(arena, slot + offset);
  }
}

/** Makes a codec's `classIn`, which builds the class once for each Memory. */
export function oncePerMemory(build: (memory: Memory) => ViewClass): (memory: Memory) => ViewClass {
  const classes = new WeakMap<Memory, ViewClass>();
  return (memory) => {
    let Class = classes.get(memory);
    if (Class === undefined) {
      Class = build(memory);
      classes.set(memory, Class);
    }
    return Class;
  };
}

export function checkDepth(depth: number): void {
  if (depth >= MAX_DEPTH) throw new RangeError(`A value to copy nests more than ${MAX_DEPTH} deep, or holds itself`);
}

/** The clearing of several slots, each at its offset. */
export function clearingOf(parts: readonly { codec: Codec; offset: number }[], own: Clearing["zeros"] = []): Clearing {
  const shifted = <T>(of: (clearing: Clearing) => readonly (readonly [number, T])[]): [number, T][] =>
    parts.flatMap(({ codec, offset }) => of(codec.clearing).map(([at, what]): [number, T] => [offset + at, what]));
  return { zeros: [...own, ...shifted(({ zeros }) => zeros)], calls: shifted(({ calls = [] }) => calls) };
}
