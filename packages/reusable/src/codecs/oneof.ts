import { checkValues, wrongType } from "@offheap/pool";
import type { Arena } from "../arena/arena.js";
import { LIFE_BYTES } from "../arena/lives.js";
import { LENGTH, LIFE } from "../arena/slot.js";
import { type OneofOperations, OneofView } from "../views/oneof.js";
import { accessAs } from "../views/view.js";
import { CLEAR_FIRST_WORD } from "./codec.js";
import type { OptionalCodec } from "./optional.js";
import { layOut, type Member, RecordCodec } from "./record.js";

const KEYS = ["case", "value"];

/**
 * Optionals side by side, so that each case keeps its storage. `case` is the current one's index plus 1. The current
 * case's life is recorded in the header, and its `parent` doubles as the oneof's own `life` word.
 *
 *     | case | parent | ended, low half | ended, high half | first optional | second optional | ...
 */
export class OneofCodec extends RecordCodec<OptionalCodec> implements OneofOperations {
  override readonly hasElements = true;

  constructor(entries: readonly (readonly [string, OptionalCodec])[]) {
    const headerBytes = LIFE * 4 + LIFE_BYTES;
    // A case is cleared when it is chosen.
    super("this oneof", layOut(entries, headerBytes), CLEAR_FIRST_WORD, headerBytes);
  }

  current(arena: Arena, slot: number): Member<OptionalCodec> | undefined {
    const chosen = arena.raw().u32[(slot >>> 2) + LENGTH];
    return chosen === 0 ? undefined : this.members[chosen - 1];
  }

  override endElements(arena: Arena, slot: number): void {
    if (arena.raw().u32[(slot >>> 2) + LENGTH] !== 0) arena.endLife(this.lifeOfMembers(slot));
  }

  read(arena: Arena, slot: number): OneofView {
    return new OneofView(slot >>> 2, arena.now(), this);
  }

  readCurrent(arena: Arena, slot: number): unknown {
    const member = this.current(arena, slot);
    return member?.codec.read(arena, slot + member.offset);
  }

  toPlain(arena: Arena, slot: number): object {
    const member = this.current(arena, slot);
    return { case: member?.key, value: member?.codec.toPlain(arena, slot + member.offset) };
  }

  /** Makes it the case of that index, empty unless it already was. Returns the value's address. */
  append(arena: Arena, slot: number, index: number): number {
    const member = this.members[index];
    const value = member.codec.append(arena, this.prepare(arena, slot, member));
    this.choose(arena, slot, member);
    return value;
  }

  at(arena: Arena, slot: number, index: number): number {
    const { codec, offset } = this.members[index];
    return codec.at(arena, slot + offset);
  }

  select(arena: Arena, slot: number, key: unknown): unknown {
    const { codec, offset, index } = this.member(key);
    codec.inner.checkOpens();
    this.append(arena, slot, index);
    return codec.ensure(arena, slot + offset);
  }

  /** With a `depth`, the oneof is empty and is being filled. */
  set(arena: Arena, slot: number, key: unknown, value: unknown, depth?: number): void {
    const member = this.member(key);
    if (value === undefined || value === null) throw wrongType(`The value for case ${member.key}`, "given", value);
    const place = this.prepare(arena, slot, member);
    if (depth === undefined) member.codec.write(arena, place, value);
    else member.codec.fill(arena, place, value, depth);
    this.choose(arena, slot, member);
  }

  fill(arena: Arena, slot: number, input: unknown, depth: number): void {
    const same = accessAs(this, input);
    if (same) {
      this.copy(arena, slot, same.arenaOf(input as object), same.slotOf(input as object), depth);
      return;
    }
    const { stamp } = arena;
    const choice = input as Record<string, unknown>;
    if ((choice?.constructor as unknown) !== Object || choice.toJSON !== undefined) checkValues("Oneof", KEYS, input);
    if (!("case" in choice)) throw wrongType("The value for a oneof", "an object with a case and a value", input);
    const { case: key, value } = choice;
    arena.checkSince(slot, stamp);
    if (key !== undefined) this.set(arena, slot, key, value, depth);
  }

  copy(arena: Arena, slot: number, source: Arena, from: number, depth: number): void {
    const member = this.current(source, from);
    if (member === undefined) return;
    member.codec.copy(arena, this.prepare(arena, slot, member), source, from + member.offset, depth);
    this.choose(arena, slot, member);
  }

  protected lifeOfMembers(slot: number): number {
    return (slot >>> 2) + LIFE;
  }

  /** Returns the slot of the case, which it empties unless that is the current one. */
  private prepare(arena: Arena, slot: number, member: Member<OptionalCodec>): number {
    const place = slot + member.offset;
    if (this.current(arena, slot) !== member) member.codec.clear(arena, place);
    return place;
  }

  private choose(arena: Arena, slot: number, member: Member<OptionalCodec>): void {
    const { u32 } = arena.raw();
    const chosen = u32[(slot >>> 2) + LENGTH];
    if (chosen !== 0 && chosen !== member.index + 1) arena.endLife(this.lifeOfMembers(slot));
    u32[(slot >>> 2) + LENGTH] = member.index + 1;
  }
}
