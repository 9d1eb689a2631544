import type { Arena } from "../arena/arena.js";
import { DATA, LENGTH, ROOM } from "../arena/slot.js";
import type { QuickMethods } from "../views/list.js";
import type { ViewSource } from "../views/source.js";
import { type FieldCodec, ScalarCodec } from "./field.js";
import { indexCheckSource, ListCodec, lengthOf } from "./list.js";

/** A list of fields that have no views, such as numbers. They are stored in the run itself, and have no lives. */
export class PlainListCodec extends ListCodec {
  private readonly codec: FieldCodec;

  constructor(codec: FieldCodec) {
    super(codec.field.size, true);
    this.codec = codec;
  }

  element(): FieldCodec {
    return this.codec;
  }

  at(arena: Arena, slot: number, index: number): number {
    return arena.raw().u32[(slot >>> 2) + DATA] + index * this.itemSize;
  }

  prepare(arena: Arena, slot: number): number {
    const length = lengthOf(arena, slot);
    const element = this.reserveItems(arena, slot, length + 1) + length * this.itemSize;
    const { u8 } = arena.raw();
    for (let index = 0; index < this.itemSize; index++) u8[element + index] = 0;
    return element;
  }

  overwrite(arena: Arena, element: number, input: unknown): void {
    this.codec.write(arena, element, input);
  }

  protected endLives(): void {}

  protected quickMethods(source: ViewSource): QuickMethods {
    const { codec } = this;
    if (!(codec instanceof ScalarCodec)) return {};
    const length = source.u32("w", LENGTH);
    const at = (index: string): string =>
      `${source.code.array(codec.array)}[(${source.u32("w", DATA)}>>>${codec.shift})+${index}]`;
    const grow = source.use((arena: Arena, word: number) =>
      this.reserveItems(arena, word * 4, lengthOf(arena, word * 4) + 1),
    );
    const indexed = `const w=word(this);${indexCheckSource(source)}`;
    return {
      get: `${indexed}return ${codec.loadSource(at("a"))}`,
      set: indexed + codec.checkSource(source, "b") + codec.storeSource(at("a"), "b"),
      push: `const w=word(this),n=${length};${codec.checkSource(source, "a")}
n<${source.u32("w", ROOM)}||${grow}(this.#g,w);${codec.storeSource(at("n"), "a")}${length}=n+1`,
    };
  }
}
