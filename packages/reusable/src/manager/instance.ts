import type { Memory, PageOwner } from "@offheap/pool";
import type { Capacity } from "../api.js";
import type { Arena } from "../arena/arena.js";
import { LEASE_LIFE } from "../arena/lives.js";
import { ResourceState } from "../arena/resource.js";
import type { Codec } from "../codecs/codec.js";
import { buildRoot } from "../types/root.js";
import type { ViewClass } from "../views/view.js";

/** A manager's value, in a resource of its own. A rebuild replaces it with another. */
export class Instance {
  readonly state: ResourceState;
  readonly arena: Arena;
  readonly slot: number;
  /** The arena's `usedBytes` when it was built. */
  readonly builtBytes: number;
  /** Tells the current lease from the earlier ones. */
  serial = 0;

  // The sizing policy keeps these.
  /** What it was built with. */
  capacity: Capacity;
  /** What the instance before it had used, so that one quiet spell does not undo what was learnt. */
  recent: Capacity;
  /** The arena's `usedBytes` when the last lease ended. */
  lastBytes: number;
  /** The most bytes that one lease has added, to it or to the instances before it. */
  peak = 0;
  /** Leases since it was built or last reviewed. */
  uses = 0;
  /** Whether it had too much capacity when it was last reviewed. */
  oversized = false;

  private readonly codec: Codec;
  private readonly View: ViewClass | undefined;

  /** If it throws, it has freed all that it took. `bytes` is what to reserve, where the capacity does not tell. */
  constructor(memory: Memory, owner: PageOwner, codec: Codec, capacity: Capacity, bytes = 0) {
    this.state = new ResourceState(memory, owner);
    this.arena = this.state.arena();
    this.codec = codec;
    this.View = codec.classIn?.(memory);
    this.capacity = this.recent = capacity;
    try {
      if (bytes > 0) this.arena.reserve(bytes);
      this.slot = buildRoot(codec, this.arena, capacity, LEASE_LIFE);
      // A value of the user's own type is made when it is first read, and its bytes belong in `builtBytes`.
      this.open();
    } catch (error) {
      this.state.dispose();
      throw error;
    }
    this.lastBytes = this.builtBytes = this.arena.usedBytes;
  }

  /** The value, for the current lease. */
  open(): unknown {
    const { View, arena, slot } = this;
    return View === undefined ? this.codec.read(arena, slot) : new View(slot >>> 2, arena.now());
  }
}
