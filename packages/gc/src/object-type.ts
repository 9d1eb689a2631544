import type { Struct } from "@offheap/pool";

export type Callback = (handle: number) => void;

/** What the collector knows of the objects that one allocator deals. Offsets and sizes here are in words. */
export class ObjectType {
  /** Raw blocks have none. */
  readonly struct: Struct | undefined;
  readonly name: string;
  readonly mark: Callback | undefined;
  readonly finalize: Callback | undefined;
  /** The `ref` and `tagged` words before the tail, and those of one element of it. */
  readonly refs: Int32Array;
  private readonly tailRefs: Int32Array;
  private readonly tailLength: number;
  private readonly tailStart: number;
  private readonly tailStride: number;

  constructor(struct?: Struct, mark?: Callback, finalize?: Callback) {
    const tail = struct?.tail;
    this.struct = struct;
    this.name = struct?.name ?? "bytes";
    this.mark = mark;
    this.finalize = finalize;
    this.refs = Int32Array.from(struct?.refOffsets ?? [], (offset) => offset >>> 2);
    this.tailRefs = Int32Array.from(tail?.refOffsets ?? [], (offset) => offset >>> 2);
    this.tailLength = (tail?.lengthOffset ?? 0) >>> 2;
    this.tailStart = (tail?.offset ?? 0) >>> 2;
    this.tailStride = (tail?.elementSize ?? 0) >>> 2;
  }

  hasTailRefs(): boolean {
    return this.tailRefs.length > 0;
  }

  /** How many `ref` and `tagged` words an object has. A length that was overwritten cannot lead out of its block. */
  slotCount(u32: Uint32Array, handle: number, blockSize: number): number {
    const each = this.tailRefs.length;
    if (each === 0) return this.refs.length;
    const room = Math.floor((blockSize / 4 - this.tailStart) / this.tailStride);
    return this.refs.length + each * Math.min(u32[(handle >>> 2) + this.tailLength], room);
  }

  /** What the object's `index`th such word holds. */
  slot(u32: Uint32Array, handle: number, index: number): number {
    const { refs, tailRefs } = this;
    if (index < refs.length) return u32[(handle >>> 2) + refs[index]];
    const rest = index - refs.length;
    const element = tailRefs.length === 1 ? rest : Math.floor(rest / tailRefs.length);
    const offset = this.tailStart + element * this.tailStride + tailRefs[rest - element * tailRefs.length];
    return u32[(handle >>> 2) + offset];
  }
}
