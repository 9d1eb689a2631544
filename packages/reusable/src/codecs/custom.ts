import type { Capacity, Reusable } from "../api.js";
import type { Arena } from "../arena/arena.js";
import { resourceOf } from "../arena/resource.js";
import { Codec } from "./codec.js";

/** The slot is one word, the index of the value in the arena's `customValues`. */
function valueIn(arena: Arena, slot: number): unknown {
  return arena.customValues[arena.raw().u32[slot >>> 2]];
}

/** A value of the user's own type. It is made when it is first read, or when there is a capacity for it. */
export class CustomCodec extends Codec {
  private readonly traits: Reusable<unknown>;

  constructor(traits: Reusable<unknown>) {
    function clear(arena: Arena, slot: number): void {
      const value = valueIn(arena, slot);
      if (value !== undefined) traits.clear(value);
    }
    super(4, 4, true, { zeros: [], calls: [[0, clear]] });
    this.traits = traits;
  }

  override link(): void {}

  read(arena: Arena, slot: number): unknown {
    return valueIn(arena, slot) ?? this.create(arena, slot, undefined);
  }

  /** The value itself would be no copy, and would show the next lease's data. */
  toPlain(): never {
    throw new TypeError("toObject cannot copy a value from defineReusable. Copy the other members one by one");
  }

  override write(): never {
    return this.fill();
  }

  fill(): never {
    throw new TypeError("A value from defineReusable cannot be copied or assigned. Fill it in place");
  }

  /** It refuses even a value that has not been made, so that the first lease is like the rest. Staging holds none. */
  copy(_arena: Arena, _slot: number, source: Arena): void {
    if (!source.isStaging) this.fill();
  }

  override measure(arena: Arena, slot: number, previous: Capacity): Capacity {
    const value = valueIn(arena, slot);
    return value === undefined ? previous : (this.traits.measure(value, previous ?? undefined) ?? null);
  }

  /** The type's own `create` checks its capacity. */
  override survey(): void {}

  override build(arena: Arena, slot: number, capacity: Capacity): void {
    this.create(arena, slot, capacity);
  }

  /** Only a rebuild can show whether it needs all that it has. */
  override restartMeasure(arena: Arena, slot: number): number {
    return valueIn(arena, slot) === undefined ? 0 : Number.NEGATIVE_INFINITY;
  }

  private create(arena: Arena, slot: number, capacity: Capacity | undefined): unknown {
    const value = this.traits.create(resourceOf(arena), capacity);
    if (value === undefined || value === null) throw new TypeError(`A reusable type's create() returned ${value}`);
    arena.raw().u32[slot >>> 2] = arena.customValues.push(value) - 1;
    return value;
  }
}
