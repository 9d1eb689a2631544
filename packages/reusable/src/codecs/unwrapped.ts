import type { Arena } from "../arena/arena.js";
import type { ViewSource } from "../views/source.js";
import type { MessageCodec } from "./message.js";
import { BoxedOptional } from "./optional.js";
import type { Member } from "./record.js";

/** An optional message that is read and written as its one member, `value`. It is stored, and measured, as the message. */
export class UnwrappedOptional extends BoxedOptional {
  member(): Member {
    return (this.inner.element() as MessageCodec).member("value");
  }

  override read(arena: Arena, slot: number): unknown {
    const { codec, offset } = this.member();
    return this.isSet(arena, slot) ? codec.read(arena, this.at(arena, slot) + offset) : undefined;
  }

  override toPlain(arena: Arena, slot: number): unknown {
    const { codec, offset } = this.member();
    return this.isSet(arena, slot) ? codec.toPlain(arena, this.at(arena, slot) + offset) : undefined;
  }

  override write(arena: Arena, slot: number, input: unknown): void {
    const { codec, offset } = this.member();
    if (input === undefined || input === null) this.reset(arena, slot);
    else if (this.isSet(arena, slot)) codec.write(arena, this.at(arena, slot) + offset, input);
    else super.write(arena, slot, { value: input });
  }

  override fill(arena: Arena, slot: number, input: unknown, depth: number): void {
    if (input !== undefined && input !== null) super.fill(arena, slot, { value: input }, depth);
  }

  override ensure(arena: Arena, slot: number): unknown {
    const { codec, offset } = this.member();
    return codec.open(arena, this.append(arena, slot) + offset);
  }

  override getterSource(source: ViewSource, offset: number): string {
    return `return ${source.delegate(this, "read", offset)}`;
  }
}
