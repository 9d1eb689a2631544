import type { Capacity, Reusable } from "../api.js";
import type { Arena } from "../arena.js";
import { resourceOf } from "../resource.js";
import { HEADER_BYTES, OBJECT } from "../slot.js";
import { Codec } from "./codec.js";

function objectIn(arena: Arena, slot: number): unknown {
  return arena.objects[arena.raw().u32[(slot >>> 2) + OBJECT]];
}

/** A value of the user's own type. It is made when it is first read, or when there is a capacity for it. */
export class CustomCodec extends Codec {
  private readonly traits: Reusable<unknown>;

  constructor(traits: Reusable<unknown>) {
    function clear(arena: Arena, slot: number): void {
      const value = objectIn(arena, slot);
      if (value !== undefined) traits.clear(value);
    }
    super(HEADER_BYTES, 4, true, { zeros: [], calls: [[0, clear]] });
    this.traits = traits;
  }

  override open(arena: Arena, slot: number): unknown {
    return objectIn(arena, slot) ?? this.keep(arena, slot, this.create(arena, undefined));
  }

  fill(): never {
    throw new TypeError("A value from defineReusable cannot be copied or assigned. Fill it in place");
  }

  /** It refuses even a value that has not been made, so that the first lease is like the rest. A spare holds none. */
  copy(_arena: Arena, _slot: number, source: Arena): void {
    if (!source.isSpare) this.fill();
  }

  override measure(arena: Arena, slot: number, previous: Capacity): Capacity {
    const value = objectIn(arena, slot);
    return value === undefined ? previous : (this.traits.measure(value, previous ?? undefined) ?? null);
  }

  /** Its own `create` is the judge. */
  override survey(): void {}

  override build(arena: Arena, slot: number, capacity: Capacity): void {
    this.keep(arena, slot, this.create(arena, capacity));
  }

  /** Only a rebuild can show whether it needs all that it has. */
  override age(arena: Arena, slot: number): number {
    return objectIn(arena, slot) === undefined ? 0 : Number.NEGATIVE_INFINITY;
  }

  private create(arena: Arena, capacity: Capacity | undefined): unknown {
    const value = this.traits.create(resourceOf(arena), capacity);
    if (value === undefined || value === null) throw new TypeError(`A reusable type's create() returned ${value}`);
    return value;
  }
}
