import type { Handle } from "./handle.js";
import type { Memory } from "./memory/api.js";
import type { Struct, StructAlloc, View } from "./struct/api.js";

/** What every allocator gives for a struct. You can destructure its members. */
export interface Allocator<S extends Struct, Kind = "manual"> extends StructAlloc<S, Kind> {
  readonly memory: Memory;
  /** A new view of the block, or `reuse` aimed at it. It throws unless the block is live, and so does each use. */
  view: (handle: Handle<S["name"], Kind>, reuse?: View<S, Kind>) => View<S, Kind>;
}
