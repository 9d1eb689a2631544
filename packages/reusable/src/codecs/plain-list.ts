import type { Arena } from "../arena/arena.js";
import { DATA, LENGTH, ROOM } from "../arena/slot.js";
import type { QuickMethods } from "../views/list.js";
import { type ViewSource, WORD } from "../views/source.js";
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
    const list = `${WORD}let u=${source.code.array("u32")},n=u[w];`;
    const at = (index: string): string => `${source.code.array(codec.array)}[(u[w+${DATA}]>>>${codec.shift})+${index}]`;
    const grow = source.outOfLine(`${source.use(this)}.reserveItems(t.arena,w*4,${source.u32("w", LENGTH)}+1)`);
    // Growing the list may grow a wrapped memory, which replaces its arrays.
    const makeRoom = source.isFixed ? grow : `(${grow},u=${source.code.array("u32")})`;
    return {
      get: `${list}${indexCheckSource(source)}return ${codec.loadSource(at("a"))}`,
      set: list + indexCheckSource(source) + codec.checkSource(source, "b") + codec.storeSource(at("a"), "b"),
      push: `${list}${codec.checkSource(source, "a")}n<u[w+${ROOM}]||${makeRoom};${codec.storeSource(at("n"), "a")}u[w]=n+1`,
    };
  }
}
