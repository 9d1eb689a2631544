import { isU32 } from "../arguments.js";
import type { Backing } from "../bytes/backing.js";
import { disposedError } from "../disposal.js";
import type { Memory } from "../memory/api.js";
import { type Account, Accounts, CLOSED } from "./accounts.js";
import { PAGE_SHIFT, PAGE_SIZE, pagesFor } from "./layout.js";
import type { PageOwner } from "./owner.js";
import { PageTable } from "./page-table.js";
import { WeakTable } from "./weak-table.js";

/** How the debug build's tools plug into a Space. */
export interface PageWatcher {
  /** Called just before the pages from `start` up to `end` are given back. */
  pagesFreed(start: number, end: number): void;
  /** Lines to add to an error about the block that starts in that range, or "". */
  history(start: number, end: number): string;
}

/** The inside of a Memory. It hands its pages out to accounts, and takes them back. */
export class Space {
  /** What users have of it. `bindSpace` sets it. */
  declare memory: Memory;
  readonly backing: Backing;
  readonly maxBytes: number;
  readonly table: PageTable;
  /** A word on the first page of each run, for the pool or heap that has it. */
  readonly tags: Int32Array;
  readonly accounts = new Accounts();
  readonly weaks: WeakTable;
  declare watcher: PageWatcher | undefined;
  /** Free or in use. */
  totalPages: number;
  state: "open" | "disposing" | "disposed" = "open";

  /** `totalPages`, from page 1 on, are free from the start. */
  constructor(backing: Backing, maxBytes: number, totalPages: number) {
    const pages = maxBytes / PAGE_SIZE;
    this.backing = backing;
    this.maxBytes = maxBytes;
    this.tags = new Int32Array(pages);
    this.table = new PageTable(pages);
    this.weaks = new WeakTable(maxBytes);
    this.totalPages = totalPages;
    if (totalPages > 0) this.table.add(1, totalPages);
  }

  checkOpen(): void {
    if (this.state === "disposed") throw disposedError("The Memory");
  }

  /** The owner's account, which is opened if it has none. */
  open(owner: PageOwner, outer = owner): Account {
    this.checkOpen();
    return this.accounts.byOwner.get(owner) ?? this.accounts.add(owner, outer);
  }

  close(account: Account): void {
    if (account.id === CLOSED) return;
    this.giveAll(account);
    this.accounts.remove(account);
  }

  /** Gives back every run that the account holds. */
  giveAll(account: Account): void {
    while (account.runs !== 0) this.give(account, account.runs * PAGE_SIZE);
  }

  /** The address of a run of `pages`, or 0. */
  take(account: Account, pages: number): number {
    if (account.id === CLOSED) throw disposedError(account.outer.name);
    const run = this.findRun(account, pages);
    if (run !== 0) return run * PAGE_SIZE;
    for (const { owner, outer } of this.accounts.byOwner.values()) {
      if (outer !== owner) outer.releaseSpare?.();
      owner.releaseSpare?.();
    }
    return this.findRun(account, pages) * PAGE_SIZE;
  }

  /**
   * A run for as many blocks as fit in `pages`, and for one at least. When there is no room it tries for fewer.
   * Returns its address, or 0.
   */
  takeChunk(account: Account, blockSize: number, pages: number): number {
    for (let blocks = Math.floor((pages * PAGE_SIZE) / blockSize) || 1; blocks > 0; blocks >>>= 1) {
      const address = this.take(account, pagesFor(blocks * blockSize));
      if (address !== 0 || blocks * blockSize <= PAGE_SIZE) return address;
    }
    return 0;
  }

  /** The length of the run in use at `address`. */
  pagesAt(address: number): number {
    return this.table.length[address >>> PAGE_SHIFT];
  }

  give(account: Account, address: number): void {
    const { table } = this;
    const run = address >>> PAGE_SHIFT;
    const end = address + table.length[run] * PAGE_SIZE;
    this.weaks.expire(address, end);
    if (DEBUG) this.watcher?.pagesFreed(address, end);
    const merged = table.freeRunBefore(run) || run;
    table.resize(account, run, 0);
    this.freed(merged);
  }

  accountAt(address: number): Account | undefined {
    const id = isU32(address) && address < this.maxBytes ? this.table.accountIds[address >>> PAGE_SHIFT] : 0;
    return id > 0 ? this.accounts.byId.get(id) : undefined;
  }

  protected findRun(account: Account, pages: number): number {
    return this.table.take(account, pages);
  }

  /** Called with the free run that given pages have become part of. */
  protected freed(_run: number): void {}
}
