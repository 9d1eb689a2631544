import { checkOwner, type PageOwner } from "./owner.js";

/** The id of an account that has been closed. No page has it, so every check of a handle then fails. */
export const CLOSED = 0x3fffffff;

/** The pages of one allocator. */
export class Account {
  /** What the page table has for its pages. */
  id: number;
  readonly owner: PageOwner;
  /** The allocator that is built on `owner`, or `owner` itself. */
  readonly outer: PageOwner;
  /** The head of the list of its runs. */
  runs = 0;
  pages = 0;
  /** Whether a block, live or free, starts at this address in its pages. Pools and heaps set it. */
  isBlock: ((address: number) => boolean) | undefined = undefined;
  /** Visits the live blocks of an allocator that has no debug version to tell the tools of them. */
  forEachBlock: ((visit: (address: number, bytes: number) => void) => void) | undefined = undefined;
  /** The bytes of its pages but for the free slots. Unless it is set, the owner's `stats()` are asked. */
  liveBytes: (() => number) | undefined = undefined;

  constructor(id: number, owner: PageOwner, outer: PageOwner) {
    this.id = id;
    this.owner = owner;
    this.outer = outer;
  }
}

/** A Memory's open accounts. */
export class Accounts {
  readonly byOwner = new Map<PageOwner, Account>();
  readonly byId = new Map<number, Account>();
  private lastId = 0;

  add(owner: PageOwner, outer: PageOwner): Account {
    checkOwner(outer);
    // A free page remembers its last account, so an id is not used again until all the others have been.
    do this.lastId = (this.lastId % (CLOSED - 1)) + 1;
    while (this.byId.has(this.lastId));
    const account = new Account(this.lastId, owner, outer);
    this.byId.set(account.id, account);
    this.byOwner.set(owner, account);
    return account;
  }

  remove(account: Account): void {
    this.byOwner.delete(account.owner);
    this.byId.delete(account.id);
    account.id = CLOSED;
  }

  /** Oldest first. */
  list(): Account[] {
    return [...this.byOwner.values()];
  }

  /** Oldest first. */
  outermost(): PageOwner[] {
    return [...new Set(this.list().map((account) => account.outer))];
  }
}
