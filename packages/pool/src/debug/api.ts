import type { PageOwner } from "../pages/owner.js";

/** A broken invariant, or a write that the sanitizer caught. */
export interface Problem {
  /** The `name` of the outermost owner. */
  readonly allocator: string;
  readonly address: number;
  /** The whole report, with the allocator and the address. */
  readonly message: string;
}

/** What an allocator tells the tools about its own pages. Neither function may change anything. */
export interface OwnerChecks {
  /** Reports each broken invariant. `what` follows the address, as in "has a count of 0". */
  verify?: (report: (address: number, what: string) => void) => void;
  /** Visits the bytes in use. Without it, how full the pages are is unknown. */
  forEachBlock?: (visit: (address: number, bytes: number) => void) => void;
}

/** A function that `traced` made. The caller of its newest call on the stack is the user's code. */
export type EntryPoint = (...args: never[]) => unknown;

/** A tool that follows a Memory. It is called inside allocators, so it must not throw. */
export interface Observer {
  /** Keeps the sanitizer on for as long as it observes. */
  readonly sanitize?: boolean;
  onAlloc(address: number, bytes: number, name: string, entry: EntryPoint | undefined): void;
  /** Every block that starts from `start` up to, but not including, `end` is free. There may be none. */
  onFree(start: number, end: number, entry: EntryPoint | undefined): void;
  /** Lines to add to a report about the block that starts in that range, or "" if it knows of none. */
  history(start: number, end: number): string;
}

interface PageRun {
  readonly address: number;
  readonly bytes: number;
  /** Whether `forEachBlock` covers it. */
  readonly surveyed: boolean;
}

/** An outermost allocator, with its own pages and those of the allocators that it is built on. */
export interface OwnerSurvey {
  readonly owner: PageOwner;
  readonly runs: readonly PageRun[];
  forEachBlock(visit: (address: number, bytes: number) => void): void;
}
