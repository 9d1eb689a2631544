import type { FieldStorage, OwnedParts, Struct } from "@offheap/pool";

/**
 * The blocks whose fields own something, oldest first. That is freed after a scope's last clean-up, since any of them may
 * read it.
 */
export class OwningBlocks {
  readonly storage: FieldStorage;
  private readonly types = new Map<Struct, number>();
  private readonly owned: OwnedParts[] = [];
  /** For each block: its address, its type, and the number of live blocks with it. */
  private entries = new Uint32Array(0);
  private end = 0;

  constructor(storage: FieldStorage) {
    this.storage = storage;
  }

  /** The number that stands for `struct` in `add`. */
  typeFor(struct: Struct, owned: OwnedParts): number {
    const type = this.types.get(struct) ?? this.owned.push(owned) - 1;
    this.types.set(struct, type);
    return type;
  }

  add(block: number, type: number, live: number): void {
    const { end } = this;
    if (end === this.entries.length) {
      const grown = new Uint32Array(2 * end + 48);
      grown.set(this.entries);
      this.entries = grown;
    }
    this.entries[end] = block;
    this.entries[end + 1] = type;
    this.entries[end + 2] = live;
    this.end = end + 3;
  }

  /** Whether `address` is in an element of a block that came after the first `live`. */
  ownedAbove(live: number, address: number): boolean {
    const { entries } = this;
    for (let end = this.end; end > 0 && entries[end - 1] > live; end -= 3) {
      if (this.owned[entries[end - 2]].owns(entries[end - 3], address)) return true;
    }
    return false;
  }

  /** Frees what is owned by the blocks that came after the first `live`. */
  freeAbove(live: number): void {
    for (const { entries } = this; this.end > 0 && entries[this.end - 1] > live; this.end -= 3) {
      this.owned[entries[this.end - 2]].free(entries[this.end - 3]);
    }
  }
}
