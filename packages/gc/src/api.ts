import type { Allocator, Handle, Memory, Null, Struct, View, Weak } from "@offheap/pool";

/** A collected block: it is freed once no root reaches it. */
export type Gc<Name extends string = string> = Handle<Name, "collected">;

/**
 * What a `ref` or `tagged` field holds: a collected handle, `NULL` or an odd signed 32-bit number. Whatever takes one ignores
 * the last two. A plain number fits the type, and a handle of another kind does not.
 */
type Traced = number & Partial<Pick<Gc, Extract<keyof Gc, symbol>>>;

export interface CollectorOptions {
  /** What errors and reports call it. */
  name?: string;
  /** Allows allocation outside a scope. Such an object is safe until the next allocation, `step` or `collect`. */
  manualRoots?: boolean;
  /** Collects in full at every allocation, so that a missing root shows at once. */
  stress?: boolean;
  /** Has `dump()` name the line that allocated each object. The release build ignores it. */
  sites?: boolean;
  /** Takes what a finalizer throws. Without it, that comes out of the allocation, `step`, `collect` or `dispose` that ran it. */
  onError?: (error: unknown) => void;
}

export interface CollectorStats {
  /** Objects not yet freed, garbage included. */
  live: number;
  /** Their bytes, each rounded up to its block's size, and those that their fields own. */
  liveBytes: number;
  reservedBytes: number;
  /** Collections completed. */
  cycles: number;
  /** The longest that the collector has run without a break, in an allocation, `step` or `collect`. */
  longestPauseMs: number;
}

/** Keeps its value alive until it is given another, or disposed. */
export interface Root<T> extends Disposable {
  value: T;
  dispose: () => void;
}

/**
 * Mark and sweep, in short steps that allocation drives. Objects never move. A handle in a JS variable is not a root.
 * A foreign or dead handle throws, in both builds. You can destructure the members.
 */
export interface Collector extends Disposable {
  readonly memory: Memory;
  /**
   * `ref` and `tagged` fields are traced. `mark` and `finalize` are a marker and a finalizer for every object of this
   * allocator, from the moment that `alloc` has returned it.
   */
  of: <S extends Struct>(
    struct: S,
    options?: {
      mark?: (view: View<S, "collected">, handle: Gc<S["name"]>) => void;
      finalize?: (view: View<S, "collected">, handle: Gc<S["name"]>) => void;
    },
  ) => Allocator<S, "collected">;
  /** Zeroed bytes, aligned to 8. Nothing in them is traced, unless a marker does it. */
  alloc: (bytes: number) => Gc<"bytes">;
  /** As `alloc`, but `NULL` when there is no room even after a full collection. */
  tryAlloc: (bytes: number) => Gc<"bytes"> | Null;
  /** Whether `value` is a live object of this collector, made from `struct`. It takes any value. */
  is: <S extends Struct>(value: unknown, struct: S) => value is Gc<S["name"]>;

  /**
   * Runs `body`. All that it allocates is rooted until it ends, and if it returns one of those handles, the enclosing
   * scope keeps that. It refuses a result that is a promise, a generator, or a view of an object that it alone roots.
   */
  scope: <T>(body: () => T) => T;
  /** Roots a value until this scope ends, and returns it. */
  protect: <T extends Traced>(value: T) => T;
  /** Roots a value until the enclosing scope ends, and returns it. */
  keep: <T extends Traced>(value: T) => T;
  /** Roots a value until it has been released as often as retained, and returns it. */
  retain: <T extends Traced>(value: T) => T;
  release: (value: Traced) => void;
  /** A cell that roots its `value`, which starts as `initial` or `NULL`. */
  root: {
    <Name extends string>(initial: Gc<Name> | Null): Root<Gc<Name> | Null>;
    <T extends Traced = Traced>(initial?: NoInfer<T>): Root<T | Null>;
  };
  /** Has every cycle call `markRoots`, which calls `mark` on values held in JS. Returns its undo. */
  addRoots: (markRoots: () => void) => () => void;

  /** Reports a reachable value. Only a marker or a root function may call it. */
  mark: (value: Traced) => void;
  /** Gives an object a marker, beside its fields and its type's marker. It replaces the last; `null` removes it. */
  setMarker: <T extends Gc>(handle: T, marker: ((handle: T) => void) | null) => void;
  /** The same for a finalizer, which runs before its type's. */
  setFinalizer: <T extends Gc>(handle: T, finalizer: ((handle: T) => void) | null) => void;

  weak: <Name extends string>(handle: Gc<Name> | Null) => Weak<Name> | Null;
  /** The object, or `NULL` for ever once a cycle has found it unreachable. An open scope roots it. */
  upgrade: <Name extends string>(weak: Weak<Name> | Null) => Gc<Name> | Null;

  /**
   * Works for about that long, starting a cycle if none is under way. With 0 it does the least that it can. It stops
   * early, and returns true, when the cycle ends.
   */
  step: (milliseconds: number) => boolean;
  /** Frees all that is unreachable now. */
  collect: () => void;
  /** Lists the roots, and the garbage not yet collected. It is empty when there are neither. It runs the markers. */
  dump: () => string;
  stats: () => CollectorStats;
  /** Runs the finalizers of all objects, in no set order, and gives the pages back. */
  dispose: () => void;
}
