import { wrongType } from "@offheap/pool";
import type { Arena } from "../arena/arena.js";
import { DATA } from "../arena/slot.js";
import { BoxedListCodec } from "../codecs/boxed-list.js";
import { lengthOf, setLength } from "../codecs/list.js";
import type { MessageCodec } from "../codecs/message.js";
import type { QuickMethods } from "../views/list.js";
import type { ViewSource } from "../views/source.js";
import { Index, placesFor } from "./index-table.js";
import { endIndex, type KeyCodec } from "./keys.js";
import { FEW, INDEXED, KEYED_BYTES, TABLE } from "./layout.js";

const CLEARING = {
  zeros: [
    [0, 4],
    [4 * INDEXED, 4],
  ],
} as const;

/** A list of `{ key, value }` that can also be used by key. Where a key is there twice, the last one counts. */
export class KeyedListCodec extends BoxedListCodec {
  private known: Index | undefined = undefined;

  constructor(entry: () => MessageCodec) {
    super(entry, 2 ** 32, KEYED_BYTES, CLEARING);
  }

  has(arena: Arena, slot: number, key: unknown): boolean {
    return this.find(arena, slot, key) >= 0;
  }

  lookup(arena: Arena, slot: number, key: unknown): unknown {
    const position = this.find(arena, slot, key);
    const { codec, offset } = (this.element() as MessageCodec).member("value");
    return position < 0 ? undefined : codec.read(arena, this.at(arena, slot, position) + offset);
  }

  put(arena: Arena, slot: number, key: unknown, value: unknown): void {
    const position = this.find(arena, slot, key);
    if (value === undefined || value === null) throw wrongType("The value to put", "given", value);
    const { codec, offset } = (this.element() as MessageCodec).member("value");
    if (position < 0) this.push(arena, slot, { key, value });
    else codec.write(arena, this.at(arena, slot, position) + offset, value);
  }

  /** The last entry takes the deleted one's place. */
  delete(arena: Arena, slot: number, key: unknown): boolean {
    let position = this.find(arena, slot, key);
    if (position < 0) return false;
    if (this.index().mayHaveDuplicates(arena.raw(), slot >>> 2) && this.dropHidden(arena, slot)) {
      position = this.find(arena, slot, key);
    }
    const last = lengthOf(arena, slot) - 1;
    if (last >= FEW) this.index().remove(arena.raw(), slot >>> 2, position);
    else endIndex(arena, slot);
    this.endLives(arena, slot, position, position + 1);
    this.exchange(arena, slot, position, last);
    setLength(arena, slot, last);
    return true;
  }

  /** The new element is in no table yet, so a store to its key ends none. */
  override prepare(arena: Arena, slot: number): number {
    const element = super.prepare(arena, slot);
    arena.raw().u32[element >>> 2] = 0;
    return element;
  }

  override set(arena: Arena, slot: number, index: number, value: unknown): void {
    super.set(arena, slot, index, value);
    endIndex(arena, slot);
  }

  override pop(arena: Arena, slot: number): unknown {
    endIndex(arena, slot);
    return super.pop(arena, slot);
  }

  override insert(arena: Arena, slot: number, index: number, value: unknown): void {
    super.insert(arena, slot, index, value);
    endIndex(arena, slot);
  }

  override remove(arena: Arena, slot: number, index: number): void {
    endIndex(arena, slot);
    super.remove(arena, slot, index);
  }

  override swap(arena: Arena, slot: number, first: number, second: number): void {
    endIndex(arena, slot);
    super.swap(arena, slot, first, second);
  }

  override sort(arena: Arena, slot: number, compare: (a: unknown, b: unknown) => number): void {
    super.sort(arena, slot, compare);
    endIndex(arena, slot);
  }

  override resize(arena: Arena, slot: number, length: number): void {
    endIndex(arena, slot);
    super.resize(arena, slot, length);
  }

  override fill(arena: Arena, slot: number, input: unknown, depth: number): void {
    if (typeof input === "object" && input !== null && !(Symbol.iterator in input)) {
      const what = `The input for ${(this.element() as MessageCodec).name}`;
      throw wrongType(what, "a list of { key, value }, or a member of a whole protobuf-es message", input);
    }
    super.fill(arena, slot, input, depth);
  }

  protected override isKeyed(): boolean {
    return true;
  }

  protected override quickMethods(source: ViewSource): QuickMethods {
    return { get: super.quickMethods(source).get };
  }

  /** The table is part of the capacity, so a look-up never allocates. */
  protected override grow(arena: Arena, slot: number, capacity: number): void {
    const table = capacity > FEW ? arena.take(8 * placesFor(capacity)) : 0;
    super.grow(arena, slot, capacity);
    arena.raw().u32[(slot >>> 2) + TABLE] = table;
    endIndex(arena, slot);
  }

  protected override bytesFor(count: number): number {
    return super.bytesFor(count) + 8 * placesFor(count);
  }

  private index(): Index {
    this.known ??= new Index((this.element() as MessageCodec).member("key").codec as unknown as KeyCodec);
    return this.known;
  }

  private find(arena: Arena, slot: number, key: unknown): number {
    return this.index().find(arena.raw(), slot >>> 2, key);
  }

  private exchange(arena: Arena, slot: number, first: number, second: number): void {
    const { u32 } = arena.raw();
    const run = u32[(slot >>> 2) + DATA] >>> 2;
    const entry = u32[run + first];
    u32[run + first] = u32[run + second];
    u32[run + second] = entry;
  }

  /** Removes the entries that a later one hides, which a delete would bring back. Returns whether there were any. */
  private dropHidden(arena: Arena, slot: number): boolean {
    const length = lengthOf(arena, slot);
    let hidden: Set<number> | undefined;
    for (let position = 0; position < length; position++) {
      if (!this.index().isHidden(arena.raw(), slot >>> 2, position)) continue;
      hidden ??= new Set();
      hidden.add(position);
    }
    if (hidden === undefined) return false;
    let kept = 0;
    for (let position = 0; position < length; position++)
      if (!hidden.has(position)) this.exchange(arena, slot, kept++, position);
    this.resize(arena, slot, kept);
    return true;
  }
}
