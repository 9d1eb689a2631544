import { checkObject, checkOptional, checkOptions } from "../arguments.js";
import { showAddress } from "../errors.js";
import type { Memory } from "../memory/api.js";
import type { Account } from "../pages/accounts.js";
import { PAGE_SIZE } from "../pages/layout.js";
import { type PageOwner, publicOwner } from "../pages/owner.js";
import { spaceOf } from "../pages/registry.js";
import type { Space } from "../pages/space.js";
import type { OwnerChecks, OwnerSurvey, Problem } from "./api.js";
import { checkPages, runsFrom } from "./check-pages.js";
import type { Report } from "./report.js";
import { watchIn } from "./watch.js";

const checksByOwner = /* @__PURE__ */ new WeakMap<PageOwner, OwnerChecks>();

/** Registers how the tools check and survey an owner's own pages. */
export function addChecks(owner: PageOwner, checks: OwnerChecks): void {
  checkObject("owner", owner);
  checkOptions(checks, ["verify", "forEachBlock"]);
  checkOptional("verify", checks.verify, "function");
  checkOptional("forEachBlock", checks.forEachBlock, "function");
  checksByOwner.set(owner, checks);
}

/** The accounts of each outermost owner, oldest first. */
function accountsByOuter(space: Space): Map<PageOwner, Account[]> {
  space.checkOpen();
  const groups = new Map<PageOwner, Account[]>();
  for (const account of space.accounts.list()) {
    groups.set(account.outer, [...(groups.get(account.outer) ?? []), account]);
  }
  return groups;
}

function checksOf(outer: PageOwner, accounts: readonly Account[]): OwnerChecks[] {
  return [...new Set([...accounts.map(({ owner }) => owner), outer])].flatMap(
    (owner) => checksByOwner.get(owner) ?? [],
  );
}

/** Checks the pages, every owner that has registered checks, and all that the sanitizer guards. */
export function findProblems(memory: Memory): Problem[] {
  const space = spaceOf(memory);
  const watch = watchIn(space);
  const problems: Problem[] = [];
  const reportFor =
    (allocator: string): Report =>
    (address, what) => {
      const subject = address === 0 ? allocator : `${allocator}: ${showAddress(address)}`;
      problems.push({ allocator, address, message: `${subject} ${what}${watch?.history(address, address + 1) ?? ""}` });
    };

  checkPages(space, reportFor("The Memory"));
  for (const [outer, accounts] of accountsByOuter(space)) {
    const report = reportFor(outer.name);
    for (const checks of checksOf(outer, accounts)) {
      try {
        checks.verify?.(report);
      } catch (error) {
        report(0, `could not be checked: ${error}`);
      }
    }
  }
  return problems.concat(watch?.problems() ?? []);
}

/** Who holds which pages, and what is in them. */
export function survey(memory: Memory): OwnerSurvey[] {
  const space = spaceOf(memory);
  return Array.from(accountsByOuter(space), ([owner, accounts]) => ({
    owner: publicOwner(owner),
    runs: accounts
      .flatMap((account) =>
        Array.from(runsFrom(space.table, account.runs, 0), (run) => ({
          address: run * PAGE_SIZE,
          bytes: space.table.length[run] * PAGE_SIZE,
          surveyed: (account.forEachBlock ?? checksByOwner.get(account.owner)?.forEachBlock) !== undefined,
        })),
      )
      .sort((a, b) => a.address - b.address),
    forEachBlock(visit) {
      for (const account of accounts) account.forEachBlock?.(visit);
      for (const checks of checksOf(owner, accounts)) checks.forEachBlock?.(visit);
    },
  }));
}
