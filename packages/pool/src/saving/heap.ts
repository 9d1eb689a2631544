import type { Chunk } from "../heap/chunk.js";
import { type HeapCore, MIN_ALIGN } from "../heap/core.js";
import { classOf, MAX_CLASS_BYTES, sizeOfClass } from "../heap/size-classes.js";
import { PAGE_SIZE, pagesFor } from "../pages/layout.js";
import { publicOwner } from "../pages/owner.js";
import type { Savable, SavableHeap, SnapshotReader, SnapshotWriter } from "./api.js";
import { claim } from "./claim.js";
import { restoreStructs, saveStructs, shapeToMatch, shapeToSave } from "./heap-structs.js";

/** No chunk of small blocks is longer. */
const MAX_CHUNK_PAGES = 64;

/** Holds one chunk's worth: a u16 for each slot, and the bytes of a run of blocks. */
class Scratch {
  readonly sizes = new Uint16Array((MAX_CHUNK_PAGES * PAGE_SIZE) / MIN_ALIGN);
  readonly sizeWords = new Int32Array(this.sizes.buffer);
  readonly bytes = new Uint8Array(MAX_CHUNK_PAGES * PAGE_SIZE);
  readonly words = new Int32Array(this.bytes.buffer);
}

/** The sanitizer keeps slots marked that are not the user's. */
function isLive(core: HeapCore, chunk: Chunk, slot: number): boolean {
  return chunk.slack[slot] !== 0 && (!DEBUG || core.isLive(chunk.addressOf(slot)));
}

/** The slots up to its last live one. */
function usedSlots(core: HeapCore, chunk: Chunk): number {
  let used = chunk.touched;
  while (used > 0 && !isLive(core, chunk, used - 1)) used--;
  return used;
}

function chunksOf(core: HeapCore): Chunk[] {
  const chunks = core.chunks.filter((chunk) => chunk !== null && usedSlots(core, chunk) > 0) as Chunk[];
  return chunks.sort((a, b) => a.addressOf(0) - b.addressOf(0));
}

/** Calls `visit` for each run of slots whose `sizes` are not 0. */
function forEachRun(sizes: Uint16Array, used: number, visit: (first: number, end: number) => void): void {
  for (let first = 0, end = 0; first < used; first = end + 1) {
    for (end = first; end < used && sizes[end] !== 0; ) end++;
    if (end > first) visit(first, end);
  }
}

function saveLarge(core: HeapCore, chunk: Chunk, writer: SnapshotWriter): void {
  const { i32 } = core.space.backing.raw();
  const bytes = chunk.sizeOf(0);
  const start = chunk.start >>> 2;
  writer.word(bytes);
  writer.word(chunk.types?.[0] ?? 0);
  writer.words(i32, start, bytes >>> 2);
  if (bytes & 3) writer.word(i32[start + (bytes >>> 2)] & ~(-1 << (8 * bytes)));
}

function saveSmall(core: HeapCore, chunk: Chunk, scratch: Scratch, writer: SnapshotWriter): void {
  const { stride, types } = chunk;
  const { sizes, sizeWords, bytes, words } = scratch;
  const used = usedSlots(core, chunk);
  writer.word(core.space.pagesAt(chunk.start));
  writer.word(used);
  writer.word(types === null ? 0 : 1);
  sizes[used] = 0;
  if (types !== null) {
    sizes.set(types.subarray(0, used));
    writer.words(sizeWords, 0, (used + 1) >> 1);
  }
  for (let slot = 0; slot < used; slot++) sizes[slot] = isLive(core, chunk, slot) ? chunk.sizeOf(slot) + 1 : 0;
  writer.words(sizeWords, 0, (used + 1) >> 1);

  const { u8 } = core.space.backing.raw();
  bytes.set(u8.subarray(chunk.addressOf(0), chunk.addressOf(0) + used * stride));
  // What lies between a block's end and its slot's may be a freed block's.
  for (let slot = 0, start = 0; slot < used; slot++, start += stride) {
    for (let at = start + (sizes[slot] || stride + 1) - 1; at < start + stride; at++) bytes[at] = 0;
  }
  forEachRun(sizes, used, (first, end) => writer.words(words, (first * stride) >> 2, ((end - first) * stride) >> 2));
}

/** `types` has the heap's own number for each that the file uses. */
function restoreLarge(core: HeapCore, start: number, align: number, types: number[], reader: SnapshotReader): void {
  const bytes = reader.word();
  const type = types[reader.word()];
  reader.check(type !== undefined);
  claim(core.space, core.account, start, pagesFor(bytes) || 1);
  const chunk = core.adopt(start, 0, align);
  chunk.room = bytes;
  chunk.slack[0] = chunk.touched = 1;
  if (type !== 0) chunk.types = Uint16Array.of(type);
  reader.words(core.space.backing.raw().i32, start >>> 2, Math.ceil(bytes / 4));
  core.admit(chunk);
}

function restoreSmall(
  core: HeapCore,
  [start, stride, align]: number[],
  types: number[],
  { sizes, sizeWords }: Scratch,
  reader: SnapshotReader,
): void {
  const [pages, used, hasTypes] = [reader.word(), reader.word(), reader.word()];
  reader.check(stride <= MAX_CLASS_BYTES && stride % align === 0 && sizeOfClass(classOf(stride)) === stride);
  reader.check(pages <= MAX_CHUNK_PAGES && used > 0 && used * stride <= pages * PAGE_SIZE);
  claim(core.space, core.account, start, pages);
  const chunk = core.adopt(start, stride, align);
  const saved = hasTypes ? new Uint16Array(used + (used & 1)) : undefined;
  if (saved) reader.words(new Int32Array(saved.buffer), 0, saved.length / 2);
  if (saved) chunk.types = new Uint16Array(chunk.capacity);
  reader.words(sizeWords, 0, (used + 1) >> 1);
  let isSound = sizes[used - 1] !== 0;
  for (let slot = 0; slot < used; slot++) {
    if (sizes[slot] === 0) continue;
    isSound &&= sizes[slot] <= stride + 1 && (saved === undefined || types[saved[slot]] !== undefined);
    chunk.slack[slot] = stride + 2 - sizes[slot];
    if (saved) (chunk.types as Uint16Array)[slot] = types[saved[slot]];
  }
  reader.check(isSound);
  chunk.touched = used;
  const { i32 } = core.space.backing.raw();
  forEachRun(sizes, used, (first, end) =>
    reader.words(i32, chunk.addressOf(first) >>> 2, ((end - first) * stride) >> 2),
  );
  core.admit(chunk);
}

export function savableHeap(core: HeapCore, savableOf: (storage: object) => Savable | undefined): SavableHeap {
  const storage = (): Savable | undefined => core.storage && savableOf(core.storage);
  return {
    kind: "heap",
    version: 1,
    memory: core.space.memory,
    owner: publicOwner(core.account.outer),
    shape(saved) {
      core.checkOpen();
      return saved ? shapeToMatch(core, saved) : shapeToSave(core);
    },
    isEmpty: () => core.stats().live === 0,
    saveBlocks(writer) {
      saveStructs(core, writer);
      let scratch: Scratch | undefined;
      for (const chunk of chunksOf(core)) {
        for (const word of [chunk.start, chunk.bin.blockSize, chunk.bin.align]) writer.word(word);
        scratch ??= new Scratch();
        if (chunk.bin.blockSize === 0) saveLarge(core, chunk, writer);
        else saveSmall(core, chunk, scratch, writer);
      }
      writer.word(0);
      writer.word(core.storage?.liveBytes ? 1 : 0);
      if (core.storage?.liveBytes) storage()?.saveBlocks?.(writer);
    },
    release: () => core.releaseAll(),
    restoreBlocks(reader) {
      const types = restoreStructs(core, reader);
      let scratch: Scratch | undefined;
      for (let start = reader.word(); start !== 0; start = reader.word()) {
        const [stride, align] = [reader.word(), reader.word()];
        reader.check(start % PAGE_SIZE === 0 && align >= MIN_ALIGN && PAGE_SIZE % align === 0);
        scratch ??= new Scratch();
        if (stride === 0) restoreLarge(core, start, align, types, reader);
        else restoreSmall(core, [start, stride, align], types, scratch, reader);
      }
      if (reader.word() === 0) return;
      reader.check(core.storage !== undefined);
      storage()?.restoreBlocks?.(reader);
    },
    forEachBlock(visit) {
      for (const chunk of core.chunks) {
        for (let slot = 0; chunk !== null && slot < chunk.touched; slot++) {
          if (isLive(core, chunk, slot)) visit(chunk.addressOf(slot), chunk.sizeOf(slot));
        }
      }
    },
  };
}
