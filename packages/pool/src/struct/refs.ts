import { OffheapError, showAddress } from "../errors.js";
import type { RefWalker, Struct } from "./api.js";
import { checkStruct } from "./struct.js";

export function overlongTail(name: string, handle: number, length: number): OffheapError {
  return new OffheapError(
    "ERR_CORRUPT",
    `${name}: the tail of ${showAddress(handle)} has a length of ${length}, which its block has no room for. ` +
      "Look for a write after free or past a block's end.",
  );
}

function inWords(offsets: readonly number[]): Int32Array {
  return Int32Array.from(offsets, (offset) => offset >>> 2);
}

/** Offsets and sizes here are in words. */
class Walker implements RefWalker {
  readonly offsets: Int32Array;
  readonly inTail: boolean;
  private readonly name: string;
  private readonly inElement: Int32Array;
  private readonly lengthAt: number;
  private readonly tailStart: number;
  private readonly stride: number;

  constructor({ name, refOffsets, tail }: Struct) {
    this.offsets = inWords(refOffsets);
    this.name = name;
    this.inElement = inWords(tail?.refOffsets ?? []);
    this.inTail = this.inElement.length > 0;
    this.lengthAt = (tail?.lengthOffset ?? 0) >>> 2;
    this.tailStart = (tail?.offset ?? 0) >>> 2;
    this.stride = (tail?.elementSize ?? 0) >>> 2;
  }

  count(u32: Uint32Array, handle: number, blockBytes: number): number {
    if (!this.inTail) return this.offsets.length;
    const length = u32[(handle >>> 2) + this.lengthAt];
    if (4 * (this.tailStart + length * this.stride) > blockBytes) throw overlongTail(this.name, handle, length);
    return this.offsets.length + this.inElement.length * length;
  }

  target(u32: Uint32Array, handle: number, index: number): number {
    const { offsets } = this;
    const word =
      u32[(handle >>> 2) + (index < offsets.length ? offsets[index] : this.tailOffset(index - offsets.length))];
    return word & 1 ? 0 : word;
  }

  private tailOffset(index: number): number {
    const { inElement } = this;
    const element = inElement.length === 1 ? index : Math.floor(index / inElement.length);
    return this.tailStart + element * this.stride + inElement[index - element * inElement.length];
  }
}

/** Finds the references in the blocks of `struct`. */
export function createRefWalker(struct: Struct): RefWalker {
  checkStruct(struct);
  return new Walker(struct);
}
