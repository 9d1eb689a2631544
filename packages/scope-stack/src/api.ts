import type {
  Allocator,
  ArrayView,
  Field,
  Handle,
  Memory,
  Null,
  PointerView,
  Struct,
  TypedArrayType,
  Value,
  View,
} from "@offheap/pool";

/** A block that is freed when its scope ends. */
export type Scoped<Name extends string = string> = Handle<Name, "scoped">;

export interface ScopeStackOptions {
  /** The most that `usedBytes` may be. Without it only the Memory sets a limit. */
  maxBytes?: number;
  /** What errors and reports call it. */
  name?: string;
}

export interface ScopeStackStats {
  /** Open scopes. */
  depth: number;
  /** In the open scopes' blocks and the padding between them. */
  usedBytes: number;
  peakBytes: number;
  reservedBytes: number;
}

/** An open scope, for `using`. */
export interface Frame extends Disposable {
  /** What `enter` would have returned. */
  readonly index: number;
}

/** Once its scope has ended, `address` and `value` throw. */
export interface ScopedArray<T> extends PointerView<Scoped<"bytes">> {
  /** In elements. */
  readonly length: number;
  /** The elements. For a typed array, read this property again after a module's memory may have grown. */
  readonly value: T;
}

/** An out-parameter. Once its scope has ended, `address` and `value` throw. */
export interface Out<T> extends PointerView<Scoped<"bytes">> {
  value: T;
}

/**
 * A bump allocator whose blocks and clean-ups belong to the top scope. When a scope ends, its clean-ups run once,
 * newest first, and then its blocks are freed. A clean-up may allocate and may open scopes of its own; it may not
 * add a clean-up to the scope that is ending, or end that scope or an outer one. You can destructure the members.
 */
export interface ScopeStack extends Disposable {
  readonly memory: Memory;

  /**
   * Runs `body` in a new scope, which ends however `body` does, with any scopes left open in it. It refuses a result
   * that is a promise, a generator, or a view, an `out` or a typed array on that scope's blocks.
   */
  scope: <T>(body: (stack: ScopeStack) => T) => T;
  /** Opens a scope for `using`. */
  open: () => Frame;
  /** Opens a scope by hand, and returns its index: 1 for the outermost. */
  enter: () => number;
  /** Ends the top scope. Given a `frame`, it checks that this is the one. */
  leave: (frame?: number) => void;
  /** Ends every scope above `frame`, or all of them. */
  cleanup: (frame?: number) => void;

  /** Zeroed bytes. `align` is a power of two up to the page size, and 8 by default. */
  alloc: (bytes: number, align?: number) => Scoped<"bytes">;
  /** As `alloc`, but `NULL` when there is no room. */
  tryAlloc: (bytes: number, align?: number) => Scoped<"bytes"> | Null;
  /** As `alloc`, but the bytes are not zeroed: they may be those of an earlier block. */
  allocUnsafe: (bytes: number, align?: number) => Scoped<"bytes">;
  of: <S extends Struct>(
    struct: S,
    options?: { destroy?: (view: View<S, "scoped">, handle: Scoped<S["name"]>) => void },
  ) => Allocator<S, "scoped">;
  /** `text` in UTF-8, and a NUL. It refuses text that holds a NUL or a lone surrogate. */
  cString: (text: string) => Scoped<"bytes">;
  /** A copy of the bytes, aligned to 8. They may be in the same memory. */
  copy: (bytes: ArrayBufferView) => Scoped<"bytes">;
  /** `length` zeroed elements. */
  array: {
    <S extends Struct>(struct: S, length: number): ScopedArray<ArrayView<S, "scoped">>;
    <T>(type: TypedArrayType<T>, length: number): ScopedArray<T>;
  };
  /** One zeroed field, for a function to write to. */
  out: <F extends Field>(field: F) => Out<Value<F, "scoped">>;

  /** Calls `value[Symbol.dispose]()` when the scope ends. `null` and `undefined` are ignored. */
  use: <T extends Disposable | null | undefined>(value: T) => T;
  /** Calls `dispose(value)` when the scope ends. */
  adopt: <T>(value: T, dispose: (value: T) => void) => T;
  /** Calls `action()` when the scope ends. */
  defer: (action: () => void) => void;
  /**
   * Moves the duty to dispose a value of the top scope's `use` or `adopt` to the enclosing scope, or to the
   * caller when there is none. `null` and `undefined` are ignored, as by `use`.
   */
  keep: <T>(value: T) => T;

  stats: () => ScopeStackStats;
  /** Ends every scope and gives the pages back. */
  dispose: () => void;
}
