import { checkInteger } from "../arguments.js";
import { OffheapError, showAddress } from "../errors.js";
import type { Memory } from "../memory/api.js";
import type { Account } from "../pages/accounts.js";
import { MAX_BYTES, PAGE_SIZE } from "../pages/layout.js";
import type { PageOwner } from "../pages/owner.js";
import { spaceOf } from "../pages/registry.js";
import type { Space } from "../pages/space.js";

export function claim(space: Space, account: Account, address: number, count: number): void {
  const { table } = space;
  const page = checkInteger("address, in pages,", address / PAGE_SIZE, 1);
  const end = page + checkInteger("count", count, 1, MAX_BYTES / PAGE_SIZE);
  const refusal = (why: string): Error =>
    new OffheapError(
      "ERR_SNAPSHOT",
      `${account.outer.name} needs its old place at ${showAddress(address)}, but ${why}.`,
    );
  if (!space.backing.fixed) throw refusal("a wrapped Memory's pages are its module's. Use createMemory");
  if (end > space.totalPages + 1)
    throw refusal(`the Memory ends at ${space.maxBytes}. Raise maxBytes to the old value`);
  if (table.takeAt(account, page, count)) return;

  const holderOf = (): Account | undefined =>
    space.accounts.byId.get(table.accountIds.subarray(page, end).find((id) => id > 0) ?? 0);
  // An allocator with no live blocks may still hold a spare page.
  for (let holder = holderOf(), last: Account | undefined; holder !== undefined; last = holder, holder = holderOf()) {
    if (holder === last)
      throw refusal(`${holder.outer.name} holds it. Make that a part too, or create it after the restore`);
    holder.outer.releaseSpare?.();
    holder.owner.releaseSpare?.();
  }
  table.takeAt(account, page, count);
}

/** As `allocPages`, but it takes the run at `address`. It is `ERR_SNAPSHOT` if those pages are in use, or are not there. */
export function claimPages(memory: Memory, owner: PageOwner, address: number, count: number): void {
  const space = spaceOf(memory);
  claim(space, space.open(owner), address, count);
}
