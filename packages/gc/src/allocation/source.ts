import type { BlockSource } from "@offheap/pool";
import { guardBlock, guardBytes, noteReuse } from "@offheap/pool/debug";
import type { Bin } from "../heap/bin.js";
import type { ObjectType } from "../heap/object-type.js";
import type { Allocation } from "./allocation.js";

/** Sizes go up by 8 to 128, and then by four steps to each doubling. */
function roundSize(bytes: number): number {
  const step = bytes <= 128 ? 8 : 1 << (29 - Math.clz32(bytes - 1));
  return (bytes + step - 1) & -step;
}

/** Called with each new object and its size. Only the debug build has one. */
export type OnAlloc = (handle: number, bytes: number, type: ObjectType) => void;

/** The collector's blocks of one type. */
export class ObjectSource implements BlockSource {
  /** The size of every object, if they are all alike. */
  readonly blockSize: number | undefined;
  private readonly allocation: Allocation;
  private readonly type: ObjectType;
  private readonly onNewObject: OnAlloc | undefined;
  /** By block size, in words of 8 bytes. */
  private readonly bins: (Bin | undefined)[] = [];
  /** The bin of every object, if they are all alike. */
  readonly onlyBin: Bin | undefined;
  private readonly hasCallbacks: boolean;
  /** In the debug build: the newest block that has room for the sanitizer's guard. */
  private guarded = 0;

  constructor(allocation: Allocation, type: ObjectType, onNewObject: OnAlloc | undefined) {
    this.allocation = allocation;
    this.type = type;
    this.onNewObject = onNewObject;
    this.blockSize = type.struct?.tail ? undefined : type.struct?.size;
    this.onlyBin = this.blockSize === undefined ? undefined : this.binFor(this.blockSize);
    this.hasCallbacks = type.mark !== undefined || type.finalize !== undefined;
  }

  take(bytes: number): number {
    const guard = DEBUG ? guardBytes(this.allocation.heap.memory) : 0;
    if (DEBUG && guard !== 0) return this.takeUnderSanitizer(bytes, guard);
    return this.onlyBin !== undefined
      ? this.allocation.take(this.onlyBin, bytes)
      : this.emptied(this.takeAnySize(bytes));
  }

  commit(handle: number, bytes: number): void {
    this.allocation.finish();
    if (this.hasCallbacks) this.addCallbacks(handle);
    if (DEBUG) {
      if (this.guarded === handle) guardBlock(this.allocation.heap.memory, handle, bytes);
      this.guarded = 0;
      this.onNewObject?.(handle, bytes, this.type);
    }
  }

  undo(handle: number): void {
    if (DEBUG) this.guarded = 0;
    this.allocation.takeBack(handle);
  }

  makeRoom(handles: readonly number[], retry: () => number): number {
    this.allocation.collectKeeping(handles);
    return retry();
  }

  full(bytes: number): Error {
    return this.allocation.full(bytes);
  }

  private binFor(bytes: number): Bin {
    const { blocks, memory } = this.allocation.heap;
    const exact = (bytes + 7) & -8 || 8;
    const size = bytes > memory.pageSize / 2 ? 0 : this.blockSize === undefined ? roundSize(exact) : exact;
    this.bins[size >>> 3] ??= blocks.addBin(this.type, size);
    return this.bins[size >>> 3] as Bin;
  }

  private takeAnySize(bytes: number): number {
    const { allocation } = this;
    const bin = this.binFor(bytes);
    // A run that an overflow of the call stack left in the bin may be too short for this object.
    if (bin.size === 0 && bin.free !== 0) allocation.heap.blocks.dropLarge(bin);
    return allocation.take(bin, bytes);
  }

  /** An object is live once it is taken, and must be safe to scan even if it is never filled. */
  private emptied(handle: number): number {
    const tail = this.type.struct?.tail;
    if (handle !== 0 && tail) this.allocation.heap.memory.raw().u32[(handle + tail.lengthOffset) >>> 2] = 0;
    return handle;
  }

  /** The sanitizer never costs an object, so one with no room for its guard goes without. */
  private takeUnderSanitizer(bytes: number, guard: number): number {
    const { memory, blocks } = this.allocation.heap;
    this.guarded = this.takeAnySize(bytes + guard);
    const handle = this.guarded || this.takeAnySize(bytes);
    if (DEBUG && handle !== 0) noteReuse(memory, handle, handle + blocks.sizeOf(handle));
    return this.emptied(handle);
  }

  /** It comes last, so a type's functions never see an object whose handle the program has not had. */
  private addCallbacks(handle: number): void {
    const { heap, cycles } = this.allocation;
    if (this.type.finalize) heap.withFinalizer.set(handle, true);
    if (this.type.mark) cycles.marking.addMarker(handle);
  }
}
