import { checkInteger, isBytes, utf8Length } from "@offheap/pool";
import type { Arena } from "../arena/arena.js";
import { DATA, LENGTH, ROOM } from "../arena/slot.js";
import { type BytesOperations, BytesView } from "../views/bytes.js";
import type { ViewSource } from "../views/source.js";
import { arenaOf, codecOf, slotOf, wrongInput } from "../views/view.js";
import { safeFromGrowth } from "./input.js";
import { RunCodec } from "./run.js";

/** Up to this length a loop is as quick as a call into the platform, and makes no garbage. */
const SHORT = 128;

/** Text, which reads as a string, or a blob. */
export class BytesCodec extends RunCodec implements BytesOperations {
  readonly isText: boolean;

  constructor(isText: boolean) {
    super(1, !isText);
    this.isText = isText;
  }

  read(arena: Arena, slot: number): unknown {
    if (!this.isText) return this.open(arena, slot);
    const { u32 } = arena.raw();
    const length = u32[(slot >>> 2) + LENGTH];
    return length === 0 ? "" : arena.memory.readString(u32[(slot >>> 2) + DATA], length);
  }

  override getterSource(source: ViewSource, offset: number): string {
    if (!this.isText) return super.getterSource(source, offset);
    const [length, data] = [LENGTH, DATA].map((word) => source.u32("w", offset / 4 + word));
    return `return ${source.outOfLine(`const n=${length};return n===0?"":t.arena.memory.readString(${data},n)`)}`;
  }

  override open(arena: Arena, slot: number): BytesView {
    return new BytesView(slot >>> 2, arena.now(), this);
  }

  toPlain(arena: Arena, slot: number): unknown {
    return this.isText ? this.read(arena, slot) : this.typedArray(arena, slot).slice();
  }

  override write(arena: Arena, slot: number, input: unknown): void {
    if (typeof input === "string" && this.isText) this.writeText(arena, slot, input);
    else this.set(arena, slot, input);
  }

  fill(arena: Arena, slot: number, input: unknown): void {
    this.write(arena, slot, input);
  }

  fallbackAt(): undefined {
    return undefined;
  }

  set(arena: Arena, slot: number, input: unknown, start = 0, end?: number): void {
    if (isBytes(input)) {
      this.setRange(arena, slot, input, 0, input.length, start, end);
    } else if (input instanceof BytesView) {
      const source = arenaOf(input);
      const from = slotOf(input);
      const fallback = codecOf(input).fallbackAt(source, from);
      const { u8, u32 } = source.raw();
      this.setRange(arena, slot, fallback ?? u8, fallback ? 0 : u32[(from >>> 2) + DATA], input.length, start, end);
    } else if (this.isText) throw wrongInput("A text", "a string, a Uint8Array or Bytes", input);
    else throw wrongInput("A blob", "a Uint8Array or Bytes", input);
  }

  resize(arena: Arena, slot: number, length: number): void {
    const data = this.reserveItems(arena, slot, length);
    const { u8, u32 } = arena.raw();
    const old = u32[(slot >>> 2) + LENGTH];
    if (length > old) u8.fill(0, data + old, data + length);
    u32[(slot >>> 2) + LENGTH] = length;
  }

  typedArray(arena: Arena, slot: number): Uint8Array {
    const { buffer, u32 } = arena.raw();
    return new Uint8Array(buffer, u32[(slot >>> 2) + DATA], u32[(slot >>> 2) + LENGTH]);
  }

  private writeText(arena: Arena, slot: number, text: string): void {
    const { u8, u32 } = arena.raw();
    const at = slot >>> 2;
    const { length } = text;
    // The usual case is short ASCII into an empty slot, where a wrong guess spoils nothing.
    if (length <= u32[at + ROOM] && length <= SHORT && u32[at + LENGTH] === 0) {
      const data = u32[at + DATA];
      let seen = 0;
      for (let index = 0; index < length; index++) {
        const unit = text.charCodeAt(index);
        u8[data + index] = unit;
        seen |= unit;
      }
      if (seen < 0x80) {
        u32[at + LENGTH] = length;
        return;
      }
    }
    this.writeAnyText(arena, slot, text);
  }

  private writeAnyText(arena: Arena, slot: number, text: string): void {
    const length = utf8Length(text);
    const data = this.reserveItems(arena, slot, length);
    arena.raw().u32[(slot >>> 2) + LENGTH] = 0;
    if (length === text.length && length <= SHORT) this.writeText(arena, slot, text);
    else arena.raw().u32[(slot >>> 2) + LENGTH] = arena.memory.writeString(data, text, length);
  }

  /** The whole source is the `size` bytes at `base` in `array`. `start` and `end` are the user's range in it. */
  private setRange(
    arena: Arena,
    slot: number,
    array: Uint8Array,
    base: number,
    size: number,
    start: number,
    end?: number,
  ): void {
    const stop = end === undefined ? size : checkInteger("end", end, 0, size);
    const length = stop - checkInteger("start", start, 0, stop);
    const at = slot >>> 2;
    let source = array;
    let first = base + start;
    if (length > arena.raw().u32[at + ROOM]) {
      source = safeFromGrowth(arena, array.subarray(first, first + length));
      first = 0;
      this.reserveItems(arena, slot, length);
    }
    const { u8, u32 } = arena.raw();
    copyRange(source, first, length, u8, u32[at + DATA]);
    u32[at + LENGTH] = length;
  }
}

function copyRange(source: Uint8Array, start: number, length: number, u8: Uint8Array, data: number): void {
  // The source may be these very bytes, but then it starts no lower, so a loop upwards is right.
  if (length === source.length && length > 16) u8.set(source, data);
  else if (length > SHORT) u8.set(source.subarray(start, start + length), data);
  else for (let index = 0; index < length; index++) u8[data + index] = source[start + index];
}
