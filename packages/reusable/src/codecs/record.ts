import { wrongType } from "@offheap/pool";
import type { Capacity } from "../api.js";
import type { Arena } from "../arena/arena.js";
import { type Clearing, Codec } from "./codec.js";
import type { Survey } from "./survey.js";

export interface Member<C extends Codec = Codec> {
  readonly key: string;
  readonly codec: C;
  readonly offset: number;
  readonly index: number;
}

export function layOut<C extends Codec>(entries: readonly (readonly [string, C])[], start: number): Member<C>[] {
  let end = start;
  return entries.map(([key, codec], index) => {
    const offset = Math.ceil(end / codec.align) * codec.align;
    end = offset + codec.size;
    return { key, codec, offset, index };
  });
}

/** Named members side by side: a message or a oneof. Its capacity has an entry for each member that has any. */
export abstract class RecordCodec<C extends Codec = Codec> extends Codec {
  readonly name: string;
  readonly members: readonly Member<C>[];
  private readonly byKey: Map<unknown, Member<C>>;

  constructor(name: string, members: readonly Member<C>[], clearing: Clearing, headerBytes: number) {
    const last = members.at(-1);
    const align = members.some(({ codec }) => codec.align === 8) ? 8 : 4;
    super(last ? last.offset + last.codec.size : headerBytes, align, true, clearing);
    this.name = name;
    this.members = members;
    this.byKey = new Map(members.map((member) => [member.key, member]));
  }

  member(key: unknown): Member<C> {
    const member = this.byKey.get(key);
    if (member === undefined) throw wrongType("The name", `that of a member of ${this.name}`, key);
    return member;
  }

  override link(u32: Uint32Array, slot: number, life: number): void {
    super.link(u32, slot, life);
    const { members } = this;
    const inner = this.lifeOfMembers(slot, life);
    for (let index = 0; index < members.length; index++)
      members[index].codec.link(u32, slot + members[index].offset, inner);
  }

  /** The life around the members, given the one around the slot. */
  protected abstract lifeOfMembers(slot: number, life: number): number;

  override reserveFor(arena: Arena, slot: number, staging: Arena, from: number): void {
    for (const { codec, offset } of this.members) codec.reserveFor(arena, slot + offset, staging, from + offset);
  }

  override measure(arena: Arena, slot: number, previous: Capacity, depth: number): Capacity {
    const before = previous as Record<string, Capacity> | null;
    const entries = this.members.flatMap(({ key, codec, offset }) => {
      const earlier = before !== null && Object.hasOwn(before, key) ? before[key] : null;
      const own = codec.measure(arena, slot + offset, earlier, depth);
      return own === null ? [] : [[key, own]];
    });
    return entries.length > 0 ? Object.fromEntries(entries) : null;
  }

  override survey(survey: Survey, capacity: Capacity, depth: number): void {
    if (typeof capacity !== "object" || Array.isArray(capacity)) throw survey.wrong("an object", capacity);
    for (const [key, own] of Object.entries(capacity ?? {})) {
      const member = this.byKey.get(key);
      if (member === undefined) throw survey.wrong(`for the members of ${this.name}`, key);
      survey.enter(key);
      if (own !== null) member.codec.survey(survey, own, depth);
      survey.leave();
    }
  }

  override build(arena: Arena, slot: number, capacity: Capacity): void {
    for (const [key, own] of Object.entries(capacity ?? {})) {
      const { codec, offset } = this.member(key);
      if (own !== null) codec.build(arena, slot + offset, own);
    }
  }

  override restartMeasure(arena: Arena, slot: number, depth: number): number {
    const { members } = this;
    let bytes = 0;
    for (let index = 0; index < members.length; index++) {
      bytes += members[index].codec.restartMeasure(arena, slot + members[index].offset, depth);
    }
    return bytes;
  }
}
