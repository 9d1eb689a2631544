import { addChecks } from "@offheap/pool/debug";
import type { Scopes } from "../scopes/scopes.js";

/** Lets `verify` check the chunks and the order of the scopes, and shows the used bytes to the heap map. */
export function registerChecks(scopes: Scopes): void {
  const { bump, memory, cleanups } = scopes;
  const standIn = memory.addOwner(scopes);
  addChecks(scopes, {
    forEachBlock: (visit) => bump.forEachPart(0, (_, start, end) => start < end && visit(start, end - start)),
    verify(report) {
      let reserved = bump.spare?.size ?? 0;
      bump.forEachPart(0, ({ size }, start, end) => {
        const used = end - start;
        reserved += size;
        if (used < 0 || used > size) report(start, `starts a chunk of ${size} bytes that has ${used} in use`);
        if (size > 0 && memory.ownerOf(start) !== standIn)
          report(start, "starts a chunk whose pages are not the stack's");
      });
      if (reserved !== bump.reservedBytes) {
        report(0, `counts ${bump.reservedBytes} reserved bytes, but has ${reserved}`);
      }

      let above = { start: bump.position(), cleanups: cleanups.length };
      for (const scope of scopes.scopes.slice(0, scopes.depth).reverse()) {
        if (scope.start() > above.start || scope.cleanups > above.cleanups) {
          report(scope.chunk.start + scope.offset, "starts a scope that is above the next one");
        }
        above = { start: scope.start(), cleanups: scope.cleanups };
      }
    },
  });
}
