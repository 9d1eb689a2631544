import type { Arena } from "../arena/arena.js";
import { FieldCodec } from "./field.js";

/** How a field is shown as a string. */
export interface Conversion {
  readonly toText: (stored: unknown) => string;
  /** It refuses what is no such text. */
  readonly fromText: (text: unknown) => unknown;
}

/** A number that is stored as it is, and read and written as a string. */
export class ConvertedCodec extends FieldCodec {
  readonly toStored: Conversion["fromText"];
  private readonly inner: FieldCodec;
  private readonly toText: Conversion["toText"];

  constructor(inner: FieldCodec, { toText, fromText }: Conversion) {
    super(inner.field, inner.label);
    this.inner = inner;
    this.toText = toText;
    this.toStored = fromText;
  }

  read(arena: Arena, slot: number): string {
    return this.toText(this.inner.read(arena, slot));
  }

  override write(arena: Arena, slot: number, input: unknown): void {
    this.inner.write(arena, slot, this.toStored(input));
  }

  /** TypeScript cannot tell it from text. */
  override checkOpens(): void {
    throw new TypeError(`${this.label} is a number that reads as a string, and has no Bytes. Store a string in it`);
  }
}
