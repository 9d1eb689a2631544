/// <reference lib="esnext.disposable" preserve="true" />

/** The live blocks of one name that one line allocated. */
export interface Leak {
  /** A path, or a URL in a browser. It is "<unknown>", with line 0, when no code of yours was on the stack. */
  file: string;
  line: number;
  /** What the allocator calls the blocks: as a rule their struct's name, or its own. */
  name: string;
  count: number;
  bytes: number;
}

/** One block, and the line that has just allocated or freed it. */
export interface TrackEvent {
  type: "alloc" | "free";
  address: number;
  bytes: number;
  name: string;
  file: string;
  line: number;
}

export interface TrackOptions {
  /** Poisons freed blocks, delays their reuse and guards their ends, until `stop()`. */
  sanitize?: boolean;
  /**
   * Tracks one block in this many, chosen at random, which is much faster. Counts and bytes are then estimates. A block
   * over 256 bytes is more likely to be chosen, in proportion to its size. Default: 1, which is every block.
   */
  sampleEvery?: number;
  /**
   * Is called for the allocation and the free of each tracked block. It runs inside the allocator, so it must not call that
   * allocator. What it allocates or frees elsewhere is tracked, but not passed to it. `stop()` throws the first error that
   * it threw.
   */
  onEvent?: (event: TrackEvent) => void;
}

export interface HeapProfileNode {
  /** Lines and columns count from 0. */
  callFrame: { functionName: string; scriptId: string; url: string; lineNumber: number; columnNumber: number };
  selfSize: number;
  id: number;
  children: HeapProfileNode[];
}

/** The DevTools protocol's `SamplingHeapProfile`. */
export interface HeapProfile {
  head: HeapProfileNode;
  samples: { size: number; nodeId: number; ordinal: number }[];
}

export interface Tracker extends Disposable {
  /** The blocks allocated since `track` that are live, or were at `stop()`, by line, the most bytes first. */
  leaks(): Leak[];
  /** The same blocks by call stack. Saved as JSON in a `.heapprofile` file, it opens in Chrome DevTools. */
  toHeapProfile(): HeapProfile;
  /** Ends the tracking. A second call does nothing. */
  stop(): void;
}
