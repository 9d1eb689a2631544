import { checkValues, type Memory, wrongType } from "@offheap/pool";
import type { Arena } from "../arena/arena.js";
import { HEADER_BYTES, LENGTH, LIFE, POPPED } from "../arena/slot.js";
import { messageClass } from "../views/message.js";
import { accessAs, type ViewClass } from "../views/view.js";
import { type Codec, clearingOf, oncePerMemory } from "./codec.js";
import { layOut, type Member, RecordCodec } from "./record.js";

/** Turns an input into a plain object of the members' values, or refuses it. */
export type Prepare = (input: unknown) => unknown;

export class MessageCodec extends RecordCodec {
  override readonly hasElements: boolean;
  override readonly classIn: (memory: Memory) => ViewClass = oncePerMemory((memory) => messageClass(memory, this));
  private readonly prepare: Prepare | undefined;
  private readonly keys: readonly string[];
  /** Its lists, boxed optionals and oneofs, with those of the messages that are its members. */
  private readonly containers: readonly Pick<Member, "codec" | "offset">[];

  constructor(name: string, entries: readonly (readonly [string, Codec])[], prepare?: Prepare) {
    const members = layOut(entries, HEADER_BYTES);
    super(name, members, clearingOf(members), HEADER_BYTES);
    this.prepare = prepare;
    this.keys = members.map(({ key }) => key);
    this.containers = members.flatMap(({ codec, offset }) => {
      if (!(codec instanceof MessageCodec)) return codec.hasElements ? [{ codec, offset }] : [];
      return codec.containers.map((inner) => ({ codec: inner.codec, offset: offset + inner.offset }));
    });
    this.hasElements = this.containers.length > 0;
  }

  override endElements(arena: Arena, slot: number): void {
    const { containers } = this;
    const { u32 } = arena.raw();
    for (let index = 0; index < containers.length; index++) {
      const { codec, offset } = containers[index];
      const at = (slot + offset) >>> 2;
      // A decoder resets a message that is nearly always empty, so this saves it the call.
      if (u32[at + LENGTH] !== 0 || (u32[at + LIFE] & POPPED) !== 0) codec.endElements(arena, slot + offset);
    }
  }

  read(arena: Arena, slot: number): object {
    return new (this.classIn(arena.memory))(slot >>> 2, arena.now());
  }

  toPlain(arena: Arena, slot: number): object {
    return Object.fromEntries(this.members.map(({ key, codec, offset }) => [key, codec.toPlain(arena, slot + offset)]));
  }

  fill(arena: Arena, slot: number, input: unknown, depth: number): void {
    const same = accessAs(this, input);
    if (same) {
      this.copy(arena, slot, same.arenaOf(input as object), same.slotOf(input as object), depth);
      return;
    }
    const { stamp } = arena;
    const values = (this.prepare ? this.prepare(input) : input) as Record<string, unknown>;
    if ((values?.constructor as unknown) !== Object || values.toJSON !== undefined) this.checkInput(values);
    for (const { key, codec, offset } of this.members) {
      // What every object inherits, such as `toString`, is no value for a member of that name.
      const value = key in Object.prototype && !Object.hasOwn(values, key) ? undefined : values[key];
      arena.checkSince(slot, stamp);
      if (value !== undefined) codec.fill(arena, slot + offset, value, depth);
    }
  }

  copy(arena: Arena, slot: number, source: Arena, from: number, depth: number): void {
    const { members } = this;
    for (let index = 0; index < members.length; index++) {
      const { codec, offset } = members[index];
      codec.copy(arena, slot + offset, source, from + offset, depth);
    }
  }

  protected lifeOfMembers(_slot: number, life: number): number {
    return life;
  }

  /** A collection of the user's own has no members either, and would be copied as an empty message. */
  private checkInput(input: unknown): void {
    checkValues(this.name, this.keys, input);
    if (Symbol.iterator in input) throw wrongType(`The values for ${this.name}`, "an object with its members", input);
  }
}
