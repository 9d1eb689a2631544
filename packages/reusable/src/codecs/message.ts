import { wrongType } from "@offheap/pool";
import type { Arena } from "../arena.js";
import { generateMessage } from "../generate.js";
import type { Guard } from "../guard.js";
import { ARENA, Facade, facadeOf, facadesOf, SLOT } from "../values/facade.js";
import { MessageFacade, messageClass } from "../values/message.js";
import { type Codec, clearingOf } from "./codec.js";
import { layOut, RecordCodec } from "./record.js";

/** A collection has none, and would be copied as an empty message. */
function hasMembers(input: unknown): input is object {
  if (typeof input !== "object" || input === null) return false;
  return input instanceof Facade ? input instanceof MessageFacade : !(Symbol.iterator in input);
}

export class MessageCodec extends RecordCodec {
  private readonly facade = facadesOf(this, (memory) => {
    const Base = messageClass(this.members);
    return DEBUG ? Base : generateMessage(memory, Base, this.members);
  });

  constructor(name: string, entries: readonly (readonly [string, Codec])[]) {
    const members = layOut(entries);
    super(name, members, clearingOf(members));
  }

  fill(arena: Arena, slot: number, input: unknown, depth: number): void {
    const same = facadeOf(this, input);
    if (same) {
      this.copy(arena, slot, same[ARENA], same[SLOT], depth);
      return;
    }
    if (!hasMembers(input)) throw wrongType(`The values for ${this.name}`, "an object with its members", input);
    if (!(input instanceof Facade) && ARENA in input) {
      throw new TypeError(`The values for ${this.name} were spread from a message, which copies none of its members`);
    }
    for (const { key, codec, offset } of this.members) {
      // What every object inherits, such as `toString`, is no value for a member of that name.
      const value = key in Object.prototype && !Object.hasOwn(input, key) ? undefined : Reflect.get(input, key);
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

  protected override make(arena: Arena, slot: number, guard: Guard | undefined): unknown {
    return this.facade(arena, slot, guard);
  }
}
