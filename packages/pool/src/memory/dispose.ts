import { checkStackRoom } from "../call-stack.js";
import { createErrorChain } from "../error-chain.js";
import type { Account } from "../pages/accounts.js";
import type { PageOwner } from "../pages/owner.js";
import type { Space } from "../pages/space.js";

/** Runs every destructor while all the allocators still work, and then disposes them, newest first. */
export function disposeSpace(space: Space): void {
  if (space.state !== "open") return;
  const newestFirst = (): Account[] => space.accounts.list().reverse();
  const outermost = (): Set<PageOwner> => new Set(newestFirst().map((account) => account.outer));
  checkStackRoom();
  for (const owner of outermost()) owner.checkDispose?.();

  space.state = "disposing";
  const errors = createErrorChain();
  errors.tryEach(outermost(), (owner) => owner.runDestructors?.());
  const disposed = outermost();
  errors.tryEach(disposed, (owner) => owner.dispose());
  // What is left is an inner allocator that its owner forgot, or one that a destructor made.
  errors.tryEach(newestFirst(), ({ owner }) => disposed.has(owner) || owner.dispose());
  for (const account of newestFirst()) space.close(account);
  space.state = "disposed";
  errors.throwIfAny();
}
