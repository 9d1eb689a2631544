import type { Memory } from "@offheap/pool";
import type { ScopeStack } from "./api.js";
import { OpenFrame } from "./scopes/frame.js";
import { BY_HAND } from "./scopes/scope.js";
import type { Scopes } from "./scopes/scopes.js";
import { scopesIn, stackOver } from "./stack.js";

const scratches = /* @__PURE__ */ new WeakMap<Memory, { scopes: Scopes; stack: ScopeStack }>();

/**
 * Makes `open` and `enter` queue a microtask. It runs before the code after any `await` in their scope, so a scope that
 * it finds open has spanned one.
 */
function watchForAwait(scopes: Scopes, stack: ScopeStack): ScopeStack {
  let queued = false;
  const check = (): void => {
    queued = false;
    scopes.markOverdue();
  };
  const queue = (): void => {
    Promise.resolve().then(check);
    queued = true;
  };
  stack.open = () => {
    if (!queued) queue();
    return new OpenFrame(scopes);
  };
  stack.enter = () => {
    if (!queued) queue();
    return scopes.enter(BY_HAND);
  };
  return stack;
}

/** This thread's ready-made stack for `memory`. A scope of it that stays open across an `await` is `ERR_SCOPE`. */
export function scratch(memory: Memory): ScopeStack {
  let entry = scratches.get(memory);
  if (entry === undefined || entry.scopes.disposed) {
    const scopes = scopesIn(memory, { name: "scratch" });
    entry = { scopes, stack: watchForAwait(scopes, stackOver(scopes)) };
    scratches.set(memory, entry);
  }
  return entry.stack;
}
