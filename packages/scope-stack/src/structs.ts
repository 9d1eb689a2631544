import { checkOptional, checkOptions, type Init, type Struct, type StructAccess } from "@offheap/pool";
import { traceMembers } from "@offheap/pool/debug";
import { MIN_ALIGN, noted, orFull } from "./blocks.js";
import { DESTROY } from "./cleanups.js";
import { lifeOf } from "./debug.js";
import type { Scopes } from "./scopes.js";

type Values = Init<Struct> | undefined;

export function accessOf<S extends Struct>(scopes: Scopes, struct: S): StructAccess<S> {
  scopes.checkOpen();
  return scopes.memory.of(struct, DEBUG ? { checkLive: (address) => lifeOf(scopes, address) } : {});
}

/** The stack's `Allocator` for one struct. */
export function structAllocator(
  scopes: Scopes,
  struct: Struct,
  options: { destroy?: (view: never, handle: never) => void } = {},
): object {
  const { view, init, capture, mustCapture } = accessOf(scopes, struct);
  checkOptions(options, ["destroy"]);
  const { destroy } = options;
  checkOptional("destroy", destroy, "function");
  const destructor = destroy && ((block: number): void => destroy(view(block) as never, block as never));
  const { bump } = scopes;
  const { size, name } = struct;
  const align = Math.max(struct.align, MIN_ALIGN);

  function place(values: Values, tailLength: number | undefined): number {
    const bytes = tailLength === undefined ? size : struct.sizeWith(tailLength);
    const { chunk, offset } = bump;
    const block = scopes.take(bytes, align);
    if (block === 0) return 0;
    try {
      init(block, values, tailLength);
    } catch (error) {
      // A getter among the values may have allocated above the block, which then stays until the scope ends.
      if (bump.chunk.start + bump.offset === block + (bytes || 1)) {
        scopes.live--;
        bump.undo(chunk, offset);
      }
      throw error;
    }
    return DEBUG ? noted(scopes, block, bytes, name) : block;
  }

  function placeWithCare(values: Values, tailLength: number | undefined): number {
    if (destructor) scopes.checkTakesCleanups();
    const block = place(mustCapture ? capture(values, tailLength) : values, tailLength);
    if (destructor && block !== 0) scopes.add(DESTROY, destructor, block);
    return block;
  }

  const tryAlloc = destructor || mustCapture ? placeWithCare : place;
  const alloc = (values: Values, tailLength: number | undefined): number =>
    tryAlloc(values, tailLength) || orFull(scopes, 0, struct.sizeWith(tailLength));
  const allocator = { memory: scopes.memory, alloc, tryAlloc, view };
  if (DEBUG) traceMembers(allocator, ["alloc", "tryAlloc"]);
  return allocator;
}
