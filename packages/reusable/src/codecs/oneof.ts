import { wrongType } from "@offheap/pool";
import type { Arena } from "../arena.js";
import type { Guard } from "../guard.js";
import { LENGTH } from "../slot.js";
import { ARENA, facadeOf, SLOT } from "../values/facade.js";
import { OneofFacade } from "../values/oneof.js";
import { CLEAR_FIRST_WORD } from "./codec.js";
import type { OptionalCodec } from "./optional.js";
import { layOut, type Member, RecordCodec } from "./record.js";

/** Optionals side by side, so that each case keeps its storage. The first word is the case's index plus 1. */
export class OneofCodec extends RecordCodec<OptionalCodec> {
  constructor(entries: readonly (readonly [string, OptionalCodec])[]) {
    // A case is cleared when it is chosen.
    super("this oneof", layOut(entries), CLEAR_FIRST_WORD);
  }

  current(arena: Arena, slot: number): Member<OptionalCodec> | undefined {
    const chosen = arena.raw().u32[(slot >>> 2) + LENGTH];
    return chosen === 0 ? undefined : this.members[chosen - 1];
  }

  /** Makes it the case of that index, empty unless it already was. Returns the value's address. */
  add(arena: Arena, slot: number, index: number): number {
    const member = this.members[index];
    const value = member.codec.add(arena, this.prepare(arena, slot, member));
    this.choose(arena, slot, member);
    return value;
  }

  at(arena: Arena, slot: number, index: number): number {
    const { codec, offset } = this.members[index];
    return codec.at(arena, slot + offset);
  }

  set(arena: Arena, slot: number, key: unknown, value: unknown, depth?: number): void {
    const member = this.member(key);
    if (value === undefined) throw wrongType(`The value for case ${member.key}`, "given", value);
    const place = this.prepare(arena, slot, member);
    if (depth === undefined) member.codec.write(arena, place, value);
    else member.codec.fill(arena, place, value, depth);
    this.choose(arena, slot, member);
  }

  fill(arena: Arena, slot: number, input: unknown, depth: number): void {
    const same = facadeOf(this, input);
    if (same) this.copy(arena, slot, same[ARENA], same[SLOT], depth);
    else if (typeof input !== "object" || input === null || !("case" in input)) {
      throw wrongType("The value for a oneof", "an object with a case and a value", input);
    } else if (input.case !== undefined) this.set(arena, slot, input.case, Reflect.get(input, "value"), depth);
  }

  copy(arena: Arena, slot: number, source: Arena, from: number, depth: number): void {
    const member = this.current(source, from);
    if (member === undefined) return;
    member.codec.copy(arena, this.prepare(arena, slot, member), source, from + member.offset, depth);
    this.choose(arena, slot, member);
  }

  /** For the debug build. */
  guardAt(arena: Arena, slot: number, member: Member<OptionalCodec>, parent: Guard | undefined): Guard {
    const guard = arena.guards.of(slot + member.offset, parent);
    guard.isHeld = () => this.current(arena, slot) === member;
    return guard;
  }

  protected override make(arena: Arena, slot: number, guard: Guard | undefined): unknown {
    return new OneofFacade(this, arena, slot, guard);
  }

  /** Returns the slot of the case, which it empties unless that is the current one. */
  private prepare(arena: Arena, slot: number, member: Member<OptionalCodec>): number {
    const place = slot + member.offset;
    if (this.current(arena, slot) !== member) {
      if (DEBUG) arena.guards.renew(place);
      member.codec.clear(arena, place);
    }
    return place;
  }

  private choose(arena: Arena, slot: number, member: Member<OptionalCodec>): void {
    arena.raw().u32[(slot >>> 2) + LENGTH] = member.index + 1;
  }
}
