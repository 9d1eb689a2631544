import type { Alloc } from "../struct/alloc.js";
import type { BlockSource, Struct } from "../struct/api.js";
import type { Binding, StructOwning } from "../struct/codec.js";
import type { OwnedParts } from "../struct/storage-api.js";
import type { ViewGuard } from "../view/guard-api.js";
import { type Captures, handlesIn } from "./capture.js";
import type { Changes } from "./changes.js";
import { inlineRun, type Part, partsOf } from "./parts.js";
import type { Steps } from "./steps.js";
import { owns, visitRefs } from "./walk.js";

/** A block's parts, with its tail's. A tail whose length was overwritten is cut to the block, to spare its neighbours. */
function blockParts(struct: Struct, guard: ViewGuard, all: boolean): Part[] {
  const { tail } = struct;
  const last = Object.values(struct.fields).at(-1);
  if (tail === undefined || last?.kind !== "tail") return partsOf(struct, all);
  const count = (u32: Uint32Array, address: number): number => {
    const block = address - tail.offset;
    const room = (guard.sizeOf?.(block) ?? Number.POSITIVE_INFINITY) - tail.offset;
    return Math.min(u32[(block + tail.lengthOffset) >>> 2], Math.floor(room / tail.elementSize));
  };
  return partsOf(struct, all).concat(inlineRun(tail.offset, count, last.element, all));
}

interface Tools {
  readonly binding: Binding;
  readonly captures: Captures;
  readonly changes: Changes;
  readonly steps: Steps;
}

/** What an allocator does with whole blocks of a struct that owns something. */
export function recordsOf(
  { binding, captures, changes, steps }: Tools,
  struct: Struct,
  guard: ViewGuard,
): StructOwning {
  const { backing } = binding;
  const owned = blockParts(struct, guard, false);
  const all = blockParts(struct, guard, true);
  const captureValues = captures.of(struct, struct.name);

  function capture(values: unknown, tailLength?: number): unknown {
    if (struct.tail) struct.sizeWith(tailLength);
    return captureValues(values, tailLength);
  }

  function undo(block: number): void {
    if (steps.isBehind) steps.forget(block, guard.sizeOf?.(block) ?? struct.size);
    changes.empty(all, block, 0, 1);
    changes.settle();
  }

  function allocWith(once: Alloc, source: BlockSource): { alloc: Alloc; tryAlloc: Alloc } {
    /** From the last attempt that found no room: the storage's error, or none if the block itself did not fit. */
    let refusal: Error | undefined;

    function attempt(copy: unknown, tailLength: number | undefined): number {
      try {
        const block = once(copy, tailLength);
        refusal = undefined;
        return block;
      } catch (error) {
        if (!changes.isRefusal(error)) throw error;
        refusal = error;
        return 0;
      }
    }

    function retry(copy: unknown, tailLength: number | undefined): number {
      return source.makeRoom?.(handlesIn(struct, copy, []), () => attempt(copy, tailLength)) ?? 0;
    }

    const tryAlloc: Alloc = (values, tailLength) => {
      const copy = capture(values, tailLength);
      return attempt(copy, tailLength) || retry(copy, tailLength);
    };
    const alloc: Alloc = (values, tailLength) => {
      const block = tryAlloc(values, tailLength);
      if (block === 0) throw refusal ?? source.full(source.blockSize ?? struct.sizeWith(tailLength));
      return block;
    };
    return { alloc, tryAlloc };
  }

  return {
    capture,
    undo,
    allocWith,
    owned: Object.freeze<OwnedParts>({
      free: (block, drop) => steps.emptier.empty(owned, block, drop),
      forEachRef: (block, visit) => visitRefs(backing.raw().u32, owned, block, visit),
      owns: (block, address) => owns(backing.raw().u32, owned, block, address),
      traceSome: (block, visit, budget) => steps.walk(owned, block, visit, budget),
      freeSome: (block, budget) => steps.walk(owned, block, undefined, budget),
    }),
  };
}
