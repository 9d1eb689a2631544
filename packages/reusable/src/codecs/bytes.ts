import { checkInteger, utf8Length, wrongType } from "@offheap/pool";
import type { Arena } from "../arena.js";
import type { Guard } from "../guard.js";
import { DATA, LENGTH, ROOM } from "../slot.js";
import { BytesFacade } from "../values/bytes.js";
import { safeFromGrowth } from "./input.js";
import { RunCodec } from "./run.js";

/** Up to this length a loop is as quick as a call into the platform, and makes no garbage. */
const SHORT = 128;

/** Text, which reads as a string, or a blob. */
export class BytesCodec extends RunCodec {
  constructor(isText: boolean) {
    super(1, !isText);
  }

  override read(arena: Arena, slot: number, guard: Guard | undefined): unknown {
    return this.isObject ? this.open(arena, slot, guard) : readText(arena, slot);
  }

  override write(arena: Arena, slot: number, input: unknown): void {
    if (typeof input === "string" && !this.isObject) this.writeText(arena, slot, input);
    else this.writeBytes(arena, slot, input);
  }

  fill(arena: Arena, slot: number, input: unknown): void {
    this.write(arena, slot, input);
  }

  writeText(arena: Arena, slot: number, text: string): void {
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

  writeBytes(arena: Arena, slot: number, input: unknown, start = 0, end?: number): void {
    let source = input instanceof BytesFacade ? input.view() : input;
    if (!(source instanceof Uint8Array)) {
      throw wrongType(
        this.isObject ? "A blob" : "A text",
        `${this.isObject ? "" : "a string, "}a Uint8Array or Bytes`,
        input,
      );
    }
    const stop = end === undefined ? source.length : checkInteger("end", end, 0, source.length);
    let first = checkInteger("start", start, 0, stop);
    const length = stop - first;
    let { u8, u32 } = arena.raw();
    const at = slot >>> 2;
    if (length > u32[at + ROOM]) {
      source = safeFromGrowth(arena, source.subarray(first, stop));
      first = 0;
      this.reserve(arena, slot, length);
      ({ u8, u32 } = arena.raw());
    }
    copyRange(source as Uint8Array, first, length, u8, u32[at + DATA]);
    u32[at + LENGTH] = length;
  }

  protected override make(arena: Arena, slot: number, guard: Guard | undefined): unknown {
    return new BytesFacade(this, arena, slot, guard);
  }

  private writeAnyText(arena: Arena, slot: number, text: string): void {
    const length = utf8Length(text);
    const data = this.reserve(arena, slot, length);
    arena.raw().u32[(slot >>> 2) + LENGTH] = 0;
    if (length === text.length && length <= SHORT) this.writeText(arena, slot, text);
    else arena.raw().u32[(slot >>> 2) + LENGTH] = arena.memory.writeString(data, text, length);
  }
}

function copyRange(source: Uint8Array, start: number, length: number, u8: Uint8Array, data: number): void {
  // The source may be these very bytes, but then it starts no lower, so a loop upwards is right.
  // `set` refuses an array that is empty because it has been detached.
  if (length === source.length && (length > 16 || length === 0)) u8.set(source, data);
  else if (length > SHORT) u8.set(source.subarray(start, start + length), data);
  else for (let index = 0; index < length; index++) u8[data + index] = source[start + index];
}

function readText(arena: Arena, slot: number): string {
  const { u32 } = arena.raw();
  const length = u32[(slot >>> 2) + LENGTH];
  return length === 0 ? "" : arena.memory.readString(u32[(slot >>> 2) + DATA], length);
}
