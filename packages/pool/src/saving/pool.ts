import { maskLink, PAGE_SIZE, pagesFor } from "../pages/layout.js";
import { publicOwner } from "../pages/owner.js";
import type { PoolCore } from "../pool/core.js";
import type { Chunk, Slots } from "../pool/slots.js";
import type { Struct } from "../struct/api.js";
import type { Savable, SnapshotReader, SnapshotWriter } from "./api.js";
import { claim } from "./claim.js";
import { Shapes } from "./shape.js";

export interface PoolInside {
  readonly core: PoolCore;
  readonly struct: Struct | undefined;
  readonly size: number;
  readonly capacity: number | undefined;
}

function saveChunk(slots: Slots, { start, end }: Chunk, capacity: number | undefined, writer: SnapshotWriter): void {
  const { blockSize } = slots;
  const { i32 } = slots.space.backing.raw();
  /** The sanitizer keeps slots marked that are not the user's. */
  function nextLive(from: number): number {
    let block = slots.nextLive(from, end);
    while (block !== 0 && !slots.isLive(block)) block = slots.nextLive(block + blockSize, end);
    return block;
  }

  let first = nextLive(start);
  // A fixed pool keeps its place even when empty, as the rebuilt indexes might leave no run so long.
  if (first === 0 && capacity === undefined) return;
  // The sanitizer gives a fixed pool more slots, which are left out where no block needs them.
  const usualEnd = capacity === undefined ? end : start + capacity * blockSize;
  writer.word(start);
  writer.word(((nextLive(usualEnd) === 0 ? usualEnd : end) - start) / blockSize);
  for (let after = start; first !== 0; first = nextLive(after)) {
    const skipped = first - after;
    for (after = first + blockSize; after < end && slots.isLive(after); ) after += blockSize;
    writer.word((after - first) / blockSize);
    writer.word(skipped / blockSize);
    writer.words(i32, first >>> 2, (after - first) / 4);
  }
  writer.word(0);
}

function listFree(slots: Slots, start: number, end: number): void {
  const { i32 } = slots.space.backing.raw();
  for (let slot = end - slots.blockSize; slot >= start; slot -= slots.blockSize) {
    i32[slot >>> 2] = maskLink(slots.head, slot);
    slots.head = slot | 0;
  }
}

/** Returns the address after its last live block. */
function restoreBlocksOf(slots: Slots, { start, end }: Chunk, reader: SnapshotReader): number {
  const { blockSize, bits, shift } = slots;
  let after = start;
  for (let count = reader.word(); count !== 0; count = reader.word()) {
    const first = after + reader.word() * blockSize;
    reader.check(first + count * blockSize <= end);
    listFree(slots, after, first);
    after = first + count * blockSize;
    for (let block = first; block < after; block += blockSize) bits[block >>> (shift + 5)] |= 1 << (block >>> shift);
    slots.live += count;
    reader.words(slots.space.backing.raw().i32, first >>> 2, (after - first) / 4);
  }
  return after;
}

function restoreChunks(slots: Slots, reader: SnapshotReader): void {
  const { space, blockSize } = slots;
  const chunks: Chunk[] = [];
  slots.chunks = chunks;
  for (let start = reader.word(), after = 0; start !== 0; start = reader.word()) {
    const blocks = reader.word();
    const chunk = { start, end: start + blocks * blockSize };
    const lastEnd = chunks.at(-1)?.end ?? 0;
    reader.check(start % PAGE_SIZE === 0 && start >= lastEnd && blocks > 0 && chunk.end <= 2 ** 32);
    claim(space, slots.account, start, pagesFor(chunk.end - start));
    chunks.push(chunk);
    space.tags[start / PAGE_SIZE] = chunk.end - start;
    slots.capacity += blocks;
    slots.opened += blocks;
    listFree(slots, after, lastEnd);
    after = restoreBlocksOf(slots, chunk, reader);
    // The end of the last chunk stays untouched, so a large fixed pool costs only the RAM that it uses.
    slots.cursor = after | 0;
    slots.limit = chunk.end | 0;
  }
}

export function savablePool(inside: PoolInside, savableOf: (storage: object) => Savable | undefined): Savable {
  const { core, struct, size, capacity } = inside;
  const { slots } = core;
  const { space, account } = slots;
  const storage = core.storage && savableOf(core.storage);
  return {
    kind: "pool",
    version: 1,
    memory: space.memory,
    owner: publicOwner(account.outer),
    shape() {
      core.checkOpen();
      const shapes = new Shapes();
      return {
        "the type": struct ? shapes.labelOf(struct) : `${size} bytes`,
        ...shapes.shape,
        "the block size": String(slots.blockSize),
        "the capacity": String(capacity ?? "not fixed"),
      };
    },
    isEmpty: () => slots.inUse() === 0,
    saveBlocks(writer) {
      for (const chunk of slots.chunks) saveChunk(slots, chunk, capacity, writer);
      writer.word(0);
      storage?.saveBlocks?.(writer);
    },
    release() {
      // In the debug build this empties the sanitizer's quarantine.
      if (slots.inUse() === 0) slots.trim();
      slots.reset();
      space.giveAll(account);
      slots.chunks = [];
      slots.unopened = [];
      slots.capacity = slots.firstPage = 0;
      storage?.release();
    },
    restoreBlocks(reader) {
      restoreChunks(slots, reader);
      reader.check(capacity === undefined || slots.chunks.length <= 1);
      storage?.restoreBlocks?.(reader);
    },
    resume() {
      if (capacity === undefined || slots.capacity > 0 || slots.reserve(capacity)) return;
      throw space.memory.outOfMemory(account.outer, capacity * slots.blockSize);
    },
  };
}
