import type { Memory } from "../memory/api.js";
import type { PageOwner } from "../pages/owner.js";

/** A snapshot is a stream of 32-bit words. Any call may report progress to the user. */
export interface SnapshotWriter {
  /** An integer of 32 bits, signed or not. */
  word(value: number): void;
  words(source: Int32Array, start: number, count: number): void;
  text(value: string): void;
}

/** What it gives has passed its checksum. It throws rather than read past the end. */
export interface SnapshotReader {
  /** The `version` of the `Savable` that wrote the words. It is never later than the reader's own. */
  readonly version: number;
  /** Unsigned. */
  word(): number;
  words(target: Int32Array, start: number, count: number): void;
  text(): string;
  /** Throws `ERR_CORRUPT` unless the words just read make sense. */
  check(isSound: boolean): void;
}

/**
 * How an allocator saves and restores itself. All parts' blocks come first, since they must get their old addresses back.
 * Their entries follow, and may take pages anywhere.
 */
export interface Savable {
  /** Such as "pool". A part is restored only into one of its own kind. */
  readonly kind: string;
  /** Of what it writes, from 1. */
  readonly version: number;
  /** Where its pages are, and its owner as that Memory's `owners()` has it. A part with Memories of its own has neither. */
  readonly memory?: Memory;
  readonly owner?: PageOwner;
  /**
   * What must not change: each saved key needs the same text in the part that is restored, which is given the `saved` ones. It
   * throws if the part is disposed.
   */
  shape(saved?: Record<string, string>): Record<string, string>;
  isEmpty(): boolean;
  saveBlocks?(writer: SnapshotWriter): void;
  saveEntries?(writer: SnapshotWriter): void;
  /** Forgets all that it holds, with no destructor, and gives back every page. It begins a restore, and undoes one. */
  release(): void;
  /** It takes its pages with `claimPages`. */
  restoreBlocks?(reader: SnapshotReader): void;
  restoreEntries?(reader: SnapshotReader): void;
  /** Ends a restore, whether that worked or was undone. It takes any pages that it must have even when empty. */
  resume?(): void;
}

/** A heap's, on which an index can be rebuilt. */
export interface SavableHeap extends Savable {
  forEachBlock(visit: (block: number, bytes: number) => void): void;
}
