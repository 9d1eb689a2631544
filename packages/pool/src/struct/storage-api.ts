import type { PageOwner } from "../pages/owner.js";

/** What a struct has if any field in it owns something. */
export interface Owning {
  /** The first such field, for errors: `City.name`. */
  readonly label: string;
  /** Whether there are `ref` or `tagged` words in such fields. A `RefWalker` does not find those. */
  readonly hasRefs: boolean;
}

/** An allocator, as its storage sees it. */
export interface StorageHost {
  /** The storage's pages are in its name, and the blocks in them are not among its `live` ones. */
  readonly owner: PageOwner;
  /** As a `BlockSource`'s, for a store through a view. */
  readonly makeRoom?: (handles: readonly number[], retry: () => number) => number;
  /** Called when the storage has grown by `bytes`. It must not touch any block. A resize is mostly room for later. */
  readonly charge?: (bytes: number, isResize: boolean) => void;
  /** Called before a store through a view, at a moment when a collector may do some of its work. */
  readonly beforeStore?: () => void;
}

/** Where the fields of one allocator's blocks keep what they own. Pass it to `memory.of`. */
export interface FieldStorage {
  readonly liveBytes: number;
  readonly reservedBytes: number;
  /** Whether `traceSome` or `freeSome` has put work off. */
  readonly isBehind: boolean;
  /** Goes on with that work, and returns what is left of `budget`. */
  catchUp(budget: number): number;
  /** Forgets that work. */
  abandon(): void;
  /** Frees all of it at once, and gives the pages back. Call it when every block has ended, and from `dispose`. */
  clear(): void;
}

/** What the fields of one struct's blocks own. */
export interface OwnedParts {
  /**
   * Frees it, after the block's destructor and before the block itself. `drop` is given each handle that it held, once,
   * even if a throw makes you call this again. The `release` hook is not called.
   */
  free(block: number, drop?: (target: number) => void): void;
  /** Whether a view at `address` is of something that it owns. It takes as long as a walk over all of that. */
  owns(block: number, address: number): boolean;
  /** Visits the handles that it holds. */
  forEachRef(block: number, visit: (target: number) => void): void;
  /**
   * As `forEachRef`, for about `budget` words, and returns what is left of that. The rest is put off. Until then the
   * block may change: `visit` will be given every handle that stays in it, and the `retain` hook those that are new.
   */
  traceSome(block: number, visit: (target: number) => void, budget: number): number;
  /** The same for `free`. No view of the block may be good any more, and it must stay until the work is done. */
  freeSome(block: number, budget: number): number;
}
