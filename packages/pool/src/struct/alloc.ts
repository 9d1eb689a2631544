import { wrongType } from "../arguments.js";
import type { Backing } from "../bytes/backing.js";
import { zeroWords } from "../bytes/zero.js";
import type { BlockSource, Field, Struct } from "./api.js";
import type { StructCode, StructOwning } from "./codec.js";
import { detach } from "./replace.js";

export type Alloc = (values?: unknown, tailLength?: number) => number;
export type Fill = (address: number, values?: unknown, tailLength?: number) => void;

/** A plain copy of the values for a new block. */
export function capture(struct: Struct, values: unknown, tailLength = 0): unknown {
  struct.sizeWith(tailLength);
  return detach(struct.name, struct, values, tailLength);
}

/** Whether taking a block may empty a typed array among the values, by growing the memory that it is in. */
export function mustCapture(backing: Backing, struct: Struct, seen = new Set<Struct>()): boolean {
  if (backing.fixed) return false;
  seen.add(struct);
  return Object.values(struct.fields).some((field) =>
    field.kind === "struct" ? !seen.has(field) && mustCapture(backing, field, seen) : "element" in field,
  );
}

/** Adds the handles in what `capture` made to `handles`. A value of the wrong type is left for the store to refuse. */
function collectHandles(field: Field, value: unknown, handles: number[]): number[] {
  if (field.kind === "ref" || field.kind === "tagged") {
    if (typeof value === "number" && value !== 0 && (value & 1) === 0) handles.push(value);
  } else if (typeof value === "object" && value !== null) {
    if (field.kind === "struct") {
      for (const [key, of] of Object.entries(field.fields)) collectHandles(of, Reflect.get(value, key), handles);
    } else if ("element" in field) {
      for (const element of value as Iterable<unknown>) collectHandles(field.element, element, handles);
    }
  }
  return handles;
}

/** Zeroes a block's padding, so that nothing of its last owner can be read. */
function padder(backing: Backing, { size }: Struct, blockSize: number): (block: number) => void {
  const wholeWords = size - (size % 4);
  return (block) => zeroWords(backing.raw().i32, block + wholeWords, blockSize - wholeWords);
}

/** How one struct's blocks are filled. */
export interface Filling {
  /** It keeps nothing retained if it throws. */
  readonly init: Fill;
  readonly allocator: StructCode["allocator"];
  /** Releases the references that a part-filled block holds, where they are counted. */
  readonly releaseRefs: ((block: number) => void) | undefined;
  readonly owning: StructOwning | undefined;
}

function allocSameSize(
  backing: Backing,
  struct: Struct,
  filling: Filling,
  source: BlockSource,
  whenFull: Alloc,
): Alloc {
  const { init, allocator, releaseRefs } = filling;
  const bytes = source.blockSize as number;
  const pad = bytes > struct.size ? padder(backing, struct, bytes) : undefined;
  if (allocator === undefined) {
    const fill: Fill = (block, values) => {
      pad?.(block);
      init(block, values);
    };
    return allocAnySize(source, () => bytes, fill, filling.owning?.undo, whenFull);
  }
  const undo = (block: number, mark: number): void => {
    try {
      releaseRefs?.(block);
    } finally {
      source.undo(block, mark, bytes);
    }
  };
  return allocator(source, bytes, pad, undo, whenFull);
}

/** `alloc` and `tryAlloc`: take a block from `source`, fill it, and give it back if that throws. */
export function allocWith(
  backing: Backing,
  struct: Struct,
  filling: Filling,
  source: BlockSource,
): { alloc: Alloc; tryAlloc: Alloc } {
  if (![source?.take, source?.undo, source?.full].every((member) => typeof member === "function")) {
    throw wrongType("source", "an object with take(), undo() and full()", source);
  }
  const { blockSize } = source;
  if (blockSize !== undefined && (struct.tail || blockSize < struct.size)) {
    throw new RangeError(`A block of ${blockSize} bytes cannot hold every ${struct.name}`);
  }
  const orElse = (whenFull: Alloc): Alloc =>
    blockSize === undefined
      ? allocAnySize(source, struct.sizeWith, filling.init, filling.owning?.undo, whenFull)
      : allocSameSize(backing, struct, filling, source, whenFull);
  const once = orElse(() => 0);
  if (filling.owning) return filling.owning.allocWith(once, source);
  const lengthOf = (tailLength?: number): number | undefined => (struct.tail ? tailLength : undefined);

  const retry: Alloc = (values, tailLength) => {
    if (source.makeRoom === undefined) return 0;
    // Making room frees blocks, so the values must not be views of them, or their only references.
    const copy = capture(struct, values, lengthOf(tailLength));
    return source.makeRoom(collectHandles(struct, copy, []), () => once(copy, tailLength));
  };
  const retryOrThrow: Alloc = (values, tailLength) => {
    const block = retry(values, tailLength);
    if (block === 0) throw source.full(blockSize ?? struct.sizeWith(tailLength));
    return block;
  };
  const capturing = (alloc: Alloc): Alloc =>
    mustCapture(backing, struct)
      ? (values, tailLength) => alloc(capture(struct, values, lengthOf(tailLength)), tailLength)
      : alloc;
  return { alloc: capturing(orElse(retryOrThrow)), tryAlloc: capturing(orElse(retry)) };
}

/** It closes over parameters, which unlike `const`s cost no check for use before assignment. */
function allocAnySize(
  source: BlockSource,
  sizeWith: Struct["sizeWith"],
  fill: Fill,
  empty: StructOwning["undo"] | undefined,
  whenFull: Alloc,
): Alloc {
  return (values, tailLength) => {
    const bytes = sizeWith(tailLength);
    const mark = source.mark;
    const block = source.take(bytes);
    if (block === 0) return whenFull(values, tailLength);
    try {
      fill(block, values, tailLength);
      source.commit?.(block, bytes);
    } catch (error) {
      empty?.(block);
      source.undo(block, mark as number, bytes);
      throw error;
    }
    return block;
  };
}
