import type { Capacity } from "../api.js";
import type { Arena } from "../arena/arena.js";
import { LIFE_BYTES, lifeAround, lifeOfElement, setParent } from "../arena/lives.js";
import { CAPACITY, DATA, LENGTH, LIFE, MAX_DEPTH, POPPED, padded, ROOM } from "../arena/slot.js";
import type { QuickMethods } from "../views/list.js";
import { CHECK, type ViewSource, WORD } from "../views/source.js";
import { type Clearing, type Codec, checkDepth } from "./codec.js";
import { mayReach, safeFromGrowth } from "./input.js";
import { indexCheckSource, ListCodec, lengthOf } from "./list.js";
import type { Survey } from "./survey.js";

/** A function gives a message's codec. It is not called until that is needed, so that a message can hold itself. */
export type ElementType = Codec | (() => Codec);

/**
 * A list whose run holds the addresses of its elements, which never move. Every place up to the capacity has an
 * element, with all the storage that it has grown. Each element's slot follows the record of its life.
 *
 *     run:  | address | address | ...
 *                |
 *       | life | slot | life | slot | ...
 */
export class BoxedListCodec extends ListCodec {
  override readonly hasElements = true;
  /** The `classIn` of the element's codec. */
  readonly elementClassIn: Codec["classIn"];
  private codec: Codec | undefined = undefined;
  private readonly type: ElementType;
  private readonly maxLength: number;

  constructor(type: ElementType, maxLength = 2 ** 32, size?: number, clearing?: Clearing) {
    super(4, true, size, clearing);
    this.type = type;
    this.maxLength = maxLength;
    this.elementClassIn =
      typeof type === "function"
        ? (memory) => (this.element().classIn as NonNullable<Codec["classIn"]>)(memory)
        : type.classIn;
  }

  element(): Codec {
    this.codec ??= typeof this.type === "function" ? this.type() : this.type;
    return this.codec;
  }

  at(arena: Arena, slot: number, index: number): number {
    const { u32 } = arena.raw();
    return u32[(u32[(slot >>> 2) + DATA] >>> 2) + index];
  }

  prepare(arena: Arena, slot: number): number {
    const { u32 } = arena.raw();
    const length = u32[(slot >>> 2) + LENGTH];
    if (length >= u32[(slot >>> 2) + ROOM] || hasPopped(u32, slot)) this.makeRoom(arena, slot);
    const element = this.at(arena, slot, length);
    this.element().clear(arena, element);
    return element;
  }

  overwrite(arena: Arena, element: number, input: unknown): void {
    this.element().write(arena, element, input);
    arena.endLife(lifeOfElement(element));
  }

  override endElements(arena: Arena, slot: number): void {
    this.endLives(arena, slot, 0, lengthOf(arena, slot));
  }

  /** The popped element is the one that is filled next, so an input that may be in it must be read first. */
  override push(arena: Arena, slot: number, input: unknown): void {
    if (!hasPopped(arena.raw().u32, slot) || !mayReach(arena, input)) {
      this.appendCopy(arena, slot, input, 0);
      return;
    }
    const length = lengthOf(arena, slot);
    const value = safeFromGrowth(arena, input);
    this.reserveItems(arena, slot, length + 1);
    const element = this.at(arena, slot, length);
    this.element().write(arena, element, value);
    this.endLives(arena, slot, 0, 0);
    this.admit(arena, slot, length, element);
  }

  override pop(arena: Arena, slot: number): unknown {
    if (lengthOf(arena, slot) === 0) return undefined;
    const value = super.pop(arena, slot);
    arena.raw().u32[(slot >>> 2) + LIFE] |= POPPED;
    return value;
  }

  override copy(arena: Arena, slot: number, source: Arena, from: number, depth: number): void {
    const length = source.raw().u32[(from >>> 2) + LENGTH];
    if (length === 0) return;
    checkDepth(depth);
    this.reserveItems(arena, slot, length);
    for (let index = 0; index < length; index++) {
      this.element().copy(arena, this.append(arena, slot), source, this.at(source, from, index), depth + 1);
    }
  }

  override reserveFor(arena: Arena, slot: number, staging: Arena, from: number): void {
    const length = staging.raw().u32[(from >>> 2) + LENGTH];
    this.reserveItems(arena, slot, length);
    for (let index = 0; index < length; index++) {
      this.element().reserveFor(arena, this.at(arena, slot, index), staging, this.at(staging, from, index));
    }
  }

  /** Each element has its own capacity. Where none has any, the list's is just their number. */
  override measure(arena: Arena, slot: number, previous: Capacity, depth: number): Capacity {
    if (depth >= MAX_DEPTH) return null;
    const room = this.mostUsed(arena, slot);
    const length = Math.max(room, countOf(previous));
    const before = Array.isArray(previous) ? previous : [];
    let each: Capacity[] | undefined;
    for (let index = 0; index < Math.max(room, before.length); index++) {
      const earlier = before[index] ?? null;
      const own =
        index < room ? this.element().measure(arena, this.at(arena, slot, index), earlier, depth + 1) : earlier;
      if (own === null) continue;
      each ??= new Array(length).fill(null);
      each[index] = own;
    }
    return each ?? (length || null);
  }

  override survey(survey: Survey, capacity: Capacity, depth: number): void {
    survey.checkDepth(depth);
    const each = Array.isArray(capacity) ? capacity : undefined;
    survey.add(this.bytesFor(survey.count(each?.length ?? capacity, this.maxLength)));
    for (let index = 0; each && index < each.length; index++) {
      if (each[index] === null) continue;
      survey.enter(index);
      this.element().survey(survey, each[index], depth + 1);
      survey.leave();
    }
  }

  override build(arena: Arena, slot: number, capacity: Capacity): void {
    super.build(arena, slot, countOf(capacity));
    if (!Array.isArray(capacity)) return;
    capacity.forEach((own, index) => {
      if (own !== null) this.element().build(arena, this.at(arena, slot, index), own);
    });
  }

  override restartMeasure(arena: Arena, slot: number, depth: number): number {
    const room = arena.raw().u32[(slot >>> 2) + ROOM];
    if (room === 0 || depth >= MAX_DEPTH) return 0;
    let bytes = this.bytesFor(room);
    for (let index = 0; index < room; index++)
      bytes += this.element().restartMeasure(arena, this.at(arena, slot, index), depth + 1);
    super.restartMeasure(arena, slot, depth);
    return bytes;
  }

  /** The list takes its new run only once that is whole, so a throw leaves it as it was. */
  protected override grow(arena: Arena, slot: number, capacity: number): void {
    const at = slot >>> 2;
    const old = arena.raw().u32[at + CAPACITY];
    const codec = this.element();
    const stride = this.stride();
    const first = arena.takeZeroed((capacity - old) * stride) + stride - codec.size;
    const run = this.copyRun(arena, slot, capacity);
    const { u32 } = arena.raw();
    const parent = lifeAround(u32, slot);
    for (let index = old; index < capacity; index++) {
      const element = first + (index - old) * stride;
      setParent(u32, lifeOfElement(element), parent);
      codec.link(u32, element, lifeOfElement(element));
      u32[(run >>> 2) + index] = element;
    }
    u32[at + DATA] = run;
    u32[at + CAPACITY] = capacity;
    arena.elements += capacity - old;
  }

  protected endLives(arena: Arena, slot: number, start: number, end: number): void {
    const { u32 } = arena.raw();
    const at = slot >>> 2;
    const run = u32[at + DATA] >>> 2;
    if (hasPopped(u32, slot)) {
      // Clearing and `/layout` leave the bit set, so the list may be full. Otherwise the element past the end is unused.
      const length = u32[at + LENGTH];
      if (length < u32[at + CAPACITY]) arena.endLife(lifeOfElement(u32[run + length]));
      u32[at + LIFE] &= ~POPPED;
    }
    for (let index = start; index < end; index++) arena.endLife(lifeOfElement(u32[run + index]));
  }

  protected quickMethods(source: ViewSource): QuickMethods {
    const classIn = this.elementClassIn;
    if (classIn === undefined) return {};
    const { zeroWords, otherClearing } = this.element();
    const words = source.code.array("u32");
    const at = (index: string): string => `u[(u[w+${DATA}]>>>2)+${index}]>>>2`;
    const get = `${WORD}const u=${words},n=u[w];${indexCheckSource(source)}return ${source.newView(classIn, at("a"))}`;
    if (otherClearing) return { get };

    const isReady = `n<${source.u32("w", ROOM)}&&${source.code.array("i32")}[w+${LIFE}]>=0`;
    const clear = Array.from(zeroWords, (word) => `u[e+${word}]=0;`).join("");
    const append = source.outOfLine(`const n=${words}[w];${isReady}||${source.use(this)}.makeRoom(t.arena,w*4);
const u=${words},e=${at("n")};${clear}u[w]=n+1;return e`);
    // Appending may end a popped element's life, so the stamp is renewed after it.
    return { get, add: `const e=${append};${CHECK}return ${source.newView(classIn, "e")}` };
  }

  /** Makes sure that there is an element past the end, and that it has no valid views. */
  makeRoom(arena: Arena, slot: number): void {
    this.reserveItems(arena, slot, lengthOf(arena, slot) + 1);
    this.endLives(arena, slot, 0, 0);
  }

  /** The bytes of one element, with its life. */
  stride(): number {
    const { size, align } = this.element();
    return Math.ceil(LIFE_BYTES / align) * align + size;
  }

  protected bytesFor(count: number): number {
    return padded(count * 4) + padded(count * this.stride());
  }
}

function hasPopped(u32: Uint32Array, slot: number): boolean {
  return (u32[(slot >>> 2) + LIFE] & POPPED) !== 0;
}

function countOf(capacity: Capacity): number {
  return Array.isArray(capacity) ? capacity.length : ((capacity as number | null) ?? 0);
}
