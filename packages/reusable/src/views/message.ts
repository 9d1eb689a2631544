import type { Memory } from "@offheap/pool";
import type { Arena } from "../arena/arena.js";
import { ViewSource } from "./source.js";
import { arenaOf, type BuiltClass, emptyClass, registerView, slotOf, type ViewClass } from "./view.js";

/** What a message's view asks of the codec of a member. */
export interface MemberAccess {
  read(arena: Arena, slot: number): unknown;
  write(arena: Arena, slot: number, input: unknown): void;
  /** The body of a getter that does what `read` does, for the member at `offset`. */
  getterSource(source: ViewSource, offset: number): string;
  /** The body of a setter that does what `write` does with `v`. */
  setterSource(source: ViewSource, offset: number): string;
}

interface MessageShape {
  readonly name: string;
  readonly members: readonly { readonly key: string; readonly offset: number; readonly codec: MemberAccess }[];
}

function generate(memory: Memory, message: MessageShape): BuiltClass | undefined {
  const source = new ViewSource(memory);
  const accessors = message.members.map(({ key, offset, codec }) => {
    const name = JSON.stringify(key);
    return `get[${name}](){${codec.getterSource(source, offset)}}set[${name}](v){${codec.setterSource(source, offset)}}`;
  });
  return source.compile(message, accessors.join("\n"));
}

function closeOver(message: MessageShape): BuiltClass {
  const built = emptyClass(message);
  for (const { key, offset, codec } of message.members) {
    Object.defineProperty(built.Class.prototype, key, {
      get(): unknown {
        return codec.read(arenaOf(this), slotOf(this) + offset);
      },
      set(value: unknown): void {
        codec.write(arenaOf(this), slotOf(this) + offset, value);
      },
    });
  }
  return built;
}

export function messageClass(memory: Memory, message: MessageShape): ViewClass {
  const { Class, access } = generate(memory, message) ?? closeOver(message);
  registerView(Class.prototype, access, { name: message.name, keys: message.members.map(({ key }) => key) });
  return Class;
}
