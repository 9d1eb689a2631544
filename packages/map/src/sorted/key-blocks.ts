import { createHeap, type Handle, type Heap, type Memory, type PageOwner } from "@offheap/pool";
import { overwritten } from "../errors.js";
import { BYTES, LENGTH, LENGTH_MASK, REFERENCES, SEAL_MASK } from "./layout.js";
import type { Probe } from "./probe.js";

const bytesFor = (length: number): number => 4 * (BYTES + ((length + 3) >>> 2));

/** It is negative, so that zeros never pass for it. */
function sealedLength(block: number, length: number): number {
  return (Math.imul(block + length, SEAL_MASK) & ~LENGTH_MASK) | length | (1 << 31);
}

/** The blocks of string and byte keys. Slots with equal keys share one, and it is freed with the last of them. */
export class KeyBlocks {
  private heap: Heap | undefined = undefined;
  private readonly memory: Memory;
  private readonly owner: PageOwner;

  constructor(memory: Memory, owner: PageOwner) {
    this.memory = memory;
    this.owner = owner;
  }

  /** A block of the probe's key, with one reference. */
  create({ words, length }: Probe): number {
    this.heap ??= createHeap(this.memory, { owner: this.owner });
    const block = this.heap.allocUnsafe(bytesFor(length)) >>> 2;
    const { u32 } = this.memory.raw();
    u32[block + REFERENCES] = 1;
    u32[block + LENGTH] = sealedLength(block, length);
    for (let word = 0; 4 * word < length; word++) u32[block + BYTES + word] = words[word];
    return block;
  }

  retain(block: number): number {
    this.memory.raw().u32[this.check(block) + REFERENCES]++;
    return block;
  }

  release(block: number): void {
    if (--this.memory.raw().u32[this.check(block) + REFERENCES] === 0) this.heap?.free((4 * block) as Handle<"bytes">);
  }

  /** Returns `block` if it is a key's, and has the length that it was made with. */
  check(block: number): number {
    const word = this.memory.raw().i32[block + LENGTH];
    if (word === sealedLength(block, word & LENGTH_MASK)) return block;
    throw overwritten(this.owner.name, "a key");
  }

  stats(): { live: number; reservedBytes: number } {
    return this.heap?.stats() ?? { live: 0, reservedBytes: 0 };
  }

  clear(): void {
    this.heap?.dispose();
    this.heap = undefined;
  }
}
