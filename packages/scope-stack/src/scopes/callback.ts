import { checkStackRoom, checkSynchronous, createErrorChain } from "@offheap/pool";
import { BY_CALLBACK } from "./scope.js";
import type { Scopes } from "./scopes.js";

const ASYNC_ADVICE = "Give each async task a stack of its own, and use open()";

/**
 * Whether to leave a failed scope for the enclosing `scope()` to end. Just after the call stack has overflowed, its
 * clean-ups would overflow too, and be lost.
 */
function mustWait(scopes: Scopes, outer: number, error: unknown): boolean {
  if (!(error instanceof RangeError) || outer === 0 || outer >= scopes.depth) return false;
  if (scopes.scopes[outer - 1].endedBy !== BY_CALLBACK) return false;
  try {
    checkStackRoom();
    return false;
  } catch {
    return true;
  }
}

function endAfterThrow(scopes: Scopes, outer: number, error: unknown): void {
  if (mustWait(scopes, outer, error)) return;
  const errors = createErrorChain();
  errors.add(error);
  scopes.endAbove(outer, errors);
}

function checkResult(scopes: Scopes, outer: number, result: unknown): void {
  function holds(address: number): boolean {
    if (scopes.depth <= outer) return false;
    const scope = scopes.scopes[outer];
    return scopes.bump.positionOf(address) >= scope.start() || scopes.owning?.ownedAbove(scope.live, address) === true;
  }
  checkSynchronous(scopes.name, result, ASYNC_ADVICE, { memory: scopes.memory, holds });
}

/** Runs `body` in a scope of its own. */
export function runInScope<T, Stack>(scopes: Scopes, body: (stack: Stack) => T, stack: Stack): T {
  const outer = scopes.enter(BY_CALLBACK) - 1;
  try {
    const result = body(stack);
    if (typeof result === "object" || typeof result === "function") checkResult(scopes, outer, result);
    if (scopes.depth !== outer + 1 || !scopes.endQuickly(BY_CALLBACK)) scopes.endAbove(outer, null);
    return result;
  } catch (error) {
    try {
      endAfterThrow(scopes, outer, error);
    } finally {
      // With no room left for any call, a scope that has no clean-ups still ends here. Bytes that it has in a later
      // chunk become the enclosing scope's.
      const { bump } = scopes;
      const scope = scopes.scopes[outer];
      if (
        scopes.depth > outer &&
        scope.cleanups === scopes.cleanups.length &&
        (outer > 0 || scope.chunk === bump.chunk)
      ) {
        if (scope.chunk === bump.chunk) bump.offset = scope.offset;
        bump.zeroed = 0;
        scopes.live = scope.live;
        scopes.stamp = scope.outerStamp;
        scopes.depth = outer;
      }
    }
    throw error;
  }
}
