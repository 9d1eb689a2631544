import { checkOptional, isU32, wrongType } from "../arguments.js";
import type { Watch } from "../debug/watch.js";
import { disposedError, OffheapError, throwChained, tryEach } from "../errors.js";
import type { AllocatorOptions, Memory, PageOwner } from "./api.js";
import type { Backing } from "./backing.js";
import { PAGE_SHIFT, PAGE_SIZE, pagesFor } from "./layout.js";
import { Runs } from "./runs.js";
import { checkWeak, WeakTable } from "./weak-table.js";

/** The id of an account that has been closed. No page has it, so every check of a handle then fails. */
export const CLOSED = 0x3fffffff;

/** The pages of one allocator. */
export class Account {
  /** What the page table holds for its pages. */
  id: number;
  readonly owner: PageOwner;
  /** The allocator that is built on `owner`, or `owner` itself. */
  readonly outer: PageOwner;
  /** The head of the list of its runs. */
  runs = 0;
  pages = 0;
  /** Whether a block, live or free, starts at this address in its pages. Pools and heaps set it. */
  isBlock: ((address: number) => boolean) | undefined = undefined;

  constructor(id: number, owner: PageOwner, outer: PageOwner) {
    this.id = id;
    this.owner = owner;
    this.outer = outer;
  }
}

/** What lies behind a Memory: its bytes, its pages and their owners, and the tables that allocators share. */
export class Space {
  /** Its public face, which `bindSpace` sets. */
  declare memory: Memory;
  readonly backing: Backing;
  readonly maxBytes: number;
  readonly runs: Runs;
  /** A word on the first page of each run, for the pool or heap that holds it. */
  readonly tags: Int32Array;
  /** Oldest first. */
  readonly accounts = new Map<PageOwner, Account>();
  private readonly accountsById = new Map<number, Account>();
  private lastId = 0;
  private readonly bitmaps: Int32Array[] = [];
  private weaks: WeakTable | undefined = undefined;
  /** Only the debug build sets it. */
  declare watch: Watch | undefined;
  /** Free or dealt. */
  totalPages: number;
  usedPages = 0;
  peakPages = 0;
  /** No page from here up has ever been dealt, so they are all still zero. */
  untouchedPage = 1;
  state: "open" | "disposing" | "disposed" = "open";

  /** `totalPages`, from page 1 on, are free from the start. */
  constructor(backing: Backing, maxBytes: number, totalPages: number) {
    const pages = maxBytes / PAGE_SIZE;
    this.backing = backing;
    this.maxBytes = maxBytes;
    this.tags = new Int32Array(pages);
    this.runs = new Runs(pages);
    this.totalPages = totalPages;
    if (totalPages > 0) this.runs.give(1, totalPages);
  }

  checkOpen(): void {
    if (this.state === "disposed") throw disposedError("The Memory");
  }

  /** The owner's account, which is opened if it has none. */
  open(owner: PageOwner, outer = owner): Account {
    this.checkOpen();
    let account = this.accounts.get(owner);
    if (account === undefined) {
      checkOwner(outer);
      // Free pages remember their last holder, so an id is not used again until all the others have been.
      do this.lastId = (this.lastId % (CLOSED - 1)) + 1;
      while (this.accountsById.has(this.lastId));
      account = new Account(this.lastId, owner, outer);
      this.accountsById.set(account.id, account);
      this.accounts.set(owner, account);
    }
    return account;
  }

  close(account: Account): void {
    if (account.id === CLOSED) return;
    while (account.runs !== 0) this.give(account, account.runs * PAGE_SIZE);
    this.accounts.delete(account.owner);
    this.accountsById.delete(account.id);
    account.id = CLOSED;
  }

  /** The address of a run of `pages`, or 0. */
  take(account: Account, pages: number): number {
    if (account.id === CLOSED) throw disposedError(account.outer.name);
    let run = this.findRun(pages, account.id);
    if (run === 0) {
      for (const { owner, outer } of this.accounts.values()) {
        if (outer !== owner) outer.releaseSpare?.();
        owner.releaseSpare?.();
      }
      run = this.findRun(pages, account.id);
      if (run === 0) return 0;
    }
    account.runs = this.runs.link(account.runs, run);
    this.count(account, pages, run + pages);
    return run * PAGE_SIZE;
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

  /** Of the dealt run at `address`. */
  pagesAt(address: number): number {
    return this.runs.length[address >>> PAGE_SHIFT];
  }

  resize(account: Account, address: number, pages: number): boolean {
    const run = address >>> PAGE_SHIFT;
    const more = pages - this.runs.length[run];
    if (!this.runs.resize(run, pages)) return false;
    this.count(account, more, run + pages);
    return true;
  }

  private count(account: Account, pages: number, end: number): void {
    account.pages += pages;
    this.usedPages += pages;
    if (this.usedPages > this.peakPages) this.peakPages = this.usedPages;
    if (end > this.untouchedPage) this.untouchedPage = end;
  }

  give(account: Account, address: number): void {
    const run = address >>> PAGE_SHIFT;
    const pages = this.runs.length[run];
    this.weaks?.expire(address, address + pages * PAGE_SIZE);
    account.runs = this.runs.unlink(account.runs, run);
    this.count(account, -pages, 0);
    this.freed(this.runs.give(run, pages));
    if (DEBUG) this.watch?.freed(address, address + pages * PAGE_SIZE);
  }

  protected findRun(pages: number, id: number): number {
    return this.runs.take(pages, id);
  }

  /** Called with the free run that given pages have become part of. */
  protected freed(_run: number): void {}

  accountAt(address: number): Account | undefined {
    const id = isU32(address) && address < this.maxBytes ? this.runs.holder[address >>> PAGE_SHIFT] : 0;
    return id > 0 ? this.accountsById.get(id) : undefined;
  }

  /** One bit for every 2^shift bytes. Pools of one granule share it; the OS commits only the parts in use. */
  bitmap(shift: number): Int32Array {
    this.bitmaps[shift] ??= new Int32Array(this.maxBytes / 2 ** shift / 32);
    return this.bitmaps[shift];
  }

  weak(address: number): number {
    this.weaks ??= new WeakTable(this.maxBytes);
    return this.weaks.weak(address);
  }

  upgrade(weak: unknown): number {
    const checked = checkWeak(weak);
    return this.weaks?.upgrade(checked) ?? 0;
  }

  expire(start: number, end: number): void {
    this.weaks?.expire(start, end);
  }

  dispose(): void {
    if (this.state !== "open") return;
    this.state = "disposing";
    const errors: unknown[] = [];
    const newestFirst = (): Account[] => [...this.accounts.values()].reverse();
    const outermost = (): Set<PageOwner> => new Set(newestFirst().map((account) => account.outer));
    tryEach(outermost(), errors, (owner) => owner.runDestructors?.());
    const disposedOwners = outermost();
    tryEach(disposedOwners, errors, (owner) => owner.dispose());
    // What is left is an inner allocator that its owner forgot, or one that a destructor made.
    tryEach(newestFirst(), errors, ({ owner }) => disposedOwners.has(owner) || owner.dispose());
    for (const account of newestFirst()) this.close(account);
    this.state = "disposed";
    throwChained(errors);
  }

  outOfMemory(name: string, bytes: number): OffheapError {
    const limit = this.backing.fixed ? `maxBytes (${this.maxBytes})` : "the module's memory limit";
    return new OffheapError(
      "ERR_OUT_OF_MEMORY",
      `${name}: no room for ${bytes} contiguous bytes, with ${this.usedPages * PAGE_SIZE} of the Memory in use. ` +
        `Free blocks, trim pools, or raise ${limit}.`,
    );
  }
}

export function checkOwner(owner: PageOwner): void {
  if (typeof owner?.name !== "string" || typeof owner.stats !== "function" || typeof owner.dispose !== "function") {
    throw wrongType("owner", "an object with name, stats() and dispose()", owner);
  }
}

/** What errors call an allocator of this `kind`, such as `pool "Particle"`. It checks the `name` option. */
export function allocatorName(kind: string, options: AllocatorOptions, fallback?: string): string {
  checkOptional("name", options.name, "string");
  const name = options.name ?? fallback;
  return options.owner?.name ?? (name === undefined ? kind : `${kind} "${name}"`);
}

const spaces = new WeakMap<object, Space>();

export function bindSpace(memory: Memory, space: Space): void {
  space.memory = memory;
  spaces.set(memory, space);
}

/** Refuses what is not a Memory made by this copy of the package. */
export function checkMemory(memory: Memory): void {
  spaceOf(memory);
}

export function spaceOf(memory: object): Space {
  const space = spaces.get(memory);
  if (space === undefined) throw wrongType("memory", "a Memory, made by this copy of @offheap/pool", memory);
  return space;
}
