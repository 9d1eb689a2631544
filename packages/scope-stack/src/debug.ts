import { OffheapError, showAddress } from "@offheap/pool";
import { addChecks, noteFree } from "@offheap/pool/debug";
import type { Chunk } from "./bump.js";
import type { Scope, Scopes } from "./scopes.js";

/** Visits the part of each chunk that is in use, from the top down to `bottom`. */
function forEachPart({ bump }: Scopes, bottom: Chunk | null, visit: (chunk: Chunk, used: number) => void): void {
  let end = bump.position();
  for (let chunk: Chunk = bump.chunk; chunk.previous !== null; chunk = chunk.previous) {
    visit(chunk, end - chunk.below);
    if (chunk === bottom) return;
    end = chunk.below;
  }
}

export function noteRewind(scopes: Scopes, scope: Scope): void {
  forEachPart(scopes, scope.chunk, (chunk, used) => {
    const from = chunk === scope.chunk ? scope.offset : 0;
    if (used > from) noteFree(scopes.memory, chunk.start + from, chunk.start + used);
  });
}

/** The serial of the scope that holds `address`. It is the `checkLive` hook of the stack's views. */
export function lifeOf(scopes: Scopes, address: number): number {
  scopes.checkOpen();
  const { bump, memory, name } = scopes;
  let end = bump.position();
  for (let chunk: Chunk = bump.chunk; chunk.previous !== null; chunk = chunk.previous) {
    const position = chunk.below + address - chunk.start;
    if (position >= chunk.below && position < end) return scopeAt(scopes, position).serial;
    end = chunk.below;
  }

  const owner = memory.ownerOf(address);
  if (!(address > 0) || (owner !== undefined && owner !== scopes)) {
    const whose = owner === undefined ? "no block" : `in pages that belong to ${owner.name}`;
    throw new OffheapError("ERR_INVALID_HANDLE", `${name}: ${address} is ${whose}. Pass a block of an open scope.`);
  }
  throw afterScope(scopes, address);
}

export function afterScope({ name }: Scopes, address: number): Error {
  return new OffheapError(
    "ERR_USE_AFTER_FREE",
    `${name}: the scope of ${showAddress(address)} has ended. Copy out what must outlive it.`,
  );
}

function startOf({ chunk, offset }: Scope): number {
  return chunk.below + offset;
}

/** The innermost scope that began at or below `position`. */
function scopeAt({ scopes, depth }: Scopes, position: number): Scope {
  let low = 0;
  for (let high = depth - 1; low < high; ) {
    const middle = (low + high + 1) >> 1;
    if (startOf(scopes[middle]) <= position) low = middle;
    else high = middle - 1;
  }
  return scopes[low];
}

export function enrol(scopes: Scopes): void {
  addChecks(scopes, {
    forEachBlock: (visit) => forEachPart(scopes, null, (chunk, used) => used > 0 && visit(chunk.start, used)),
    verify(report) {
      const { bump, memory, cleanups } = scopes;
      let reserved = bump.spare?.size ?? 0;
      forEachPart(scopes, null, ({ start, size }, used) => {
        reserved += size;
        if (used < 0 || used > size) report(start, `starts a chunk of ${size} bytes that has ${used} in use`);
        if (size > 0 && memory.ownerOf(start) !== scopes)
          report(start, "starts a chunk whose pages are not the stack's");
      });
      if (reserved !== bump.reservedBytes)
        report(0, `counts ${bump.reservedBytes} reserved bytes, but has ${reserved}`);

      let above = { start: bump.position(), cleanups: cleanups.length };
      for (const scope of scopes.scopes.slice(0, scopes.depth).reverse()) {
        const start = startOf(scope);
        if (start > above.start || scope.cleanups > above.cleanups) {
          report(scope.chunk.start + scope.offset, "starts a scope that lies above the next one");
        }
        above = { start, cleanups: scope.cleanups };
      }
    },
  });
}
