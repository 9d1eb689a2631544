/**
 * How an allocator keeps its views from outliving their blocks. A view holds a stamp, and each use of it compares
 * that with the guard's. Only when they differ does it call `renew`.
 */
export interface ViewGuard {
  /** Keep it a plain property, which the optimiser can lift out of a loop. */
  readonly stamp: number;
  /** The stamp for a new view. It throws unless `handle`, which may be any value, is a live block. */
  stampOf(handle: number): number;
  /** The view's next stamp. It throws if the block has ended since a view of it got `stamp`. */
  renew(handle: number, stamp: number): number;
  /** The most bytes that this live block can have. With it, a tail's length that was overwritten is `ERR_CORRUPT`. */
  sizeOf?(handle: number): number;
}

/** An allocator's blocks, as its `FreeLog` sees them. */
export interface LoggedBlocks {
  /** What errors call the allocator. */
  readonly name: string;
  /** It may be asked about any value. */
  isLive(handle: number): boolean;
  /** The error for a handle that is not live. */
  badHandle(handle: number): Error;
  /** As a `ViewGuard`'s. */
  sizeOf?(handle: number): number;
}

/** The guard of an allocator that frees its blocks in any order. Tell it of every free. */
export interface FreeLog extends ViewGuard {
  freed(handle: number): void;
  /** For a sweep: the block at `start + 8 * n` is free for each bit `n` that is set. */
  freedAmong(start: number, bits: number): void;
  /** Ends every view that has been made so far. */
  freedAll(): void;
}
