import {
  checkOptional,
  checkOptions,
  checkStackRoom,
  disposedError,
  type Memory,
  type PageOwner,
  type Savable,
  wrongType,
} from "@offheap/pool";
import { addChecks } from "@offheap/pool/debug";
import type { Holder, MapKey, MapStats } from "../api.js";
import { checkSavable, checkValue, releaseAll, storeHeld } from "../values.js";
import type { KeyRange } from "./api.js";
import { checksOf } from "./checks.js";
import { Cursor } from "./cursor.js";
import { insert } from "./insert.js";
import type { KeyOrder } from "./key-types.js";
import { AFTER, AT, BEFORE, NO_TIE, VALUES } from "./layout.js";
import type { Probe } from "./probe.js";
import { remove } from "./remove.js";
import { restorePairs, savePairs } from "./saving.js";
import { Tree } from "./tree.js";

export type Pair = [MapKey, number];

const RANGE_OPTIONS = ["from", "to", "reverse"];

/** The tree in terms of the user's keys and values, for a map and a multimap alike. */
export class Pairs {
  readonly tree: Tree;
  readonly name: string;
  private readonly owner: PageOwner;
  private readonly order: KeyOrder;
  private readonly holds: Holder<number> | undefined;
  private readonly probe: Probe;
  /** A walk borrows it, so only a walk inside another makes a new one. */
  private idleCursor: Cursor | undefined = undefined;
  private disposed = false;

  constructor(memory: Memory, name: string, order: KeyOrder, ordersValues: boolean, holds: Holder<number> | undefined) {
    this.owner = {
      name,
      sealed: true,
      stats: () => this.stats(),
      runDestructors: () => holds && !this.disposed && this.clear(),
      dispose: () => this.dispose(),
    };
    this.tree = new Tree(memory, this.owner, order.tie, ordersValues);
    this.name = name;
    this.order = order;
    this.holds = holds;
    this.probe = this.tree.createProbe();
    memory.addOwner(this.owner);
    if (DEBUG) addChecks(this.owner, checksOf(this.tree));
  }

  /** Returns whether the pair is there. A map's search ignores the value. */
  seek(key: unknown, value: number): boolean {
    const { probe } = this;
    this.checkOpen();
    checkValue(this.name, value);
    this.order.encode(this.name, key, probe);
    probe.side = AT;
    probe.value = value;
    return this.tree.seek(probe);
  }

  /** Of the pair that `seek` has just found. */
  foundValue(): number {
    const { tree } = this;
    return tree.memory.raw().u32[tree.leaf + VALUES + tree.slot - 1];
  }

  put(key: unknown, value: number): void {
    if (this.holds === undefined) this.store(key, value);
    else storeHeld(this.holds, key, value, this.storeHeld);
  }

  private readonly storeHeld = (key: unknown, value: number): void => this.store(key, value);

  private store(key: unknown, value: number): void {
    const { tree, holds } = this;
    const isFound = this.seek(key, value);
    let leaving = value;
    holds?.retain(value);
    try {
      if (!isFound) insert(tree, this.probe);
      leaving = isFound ? this.foundValue() : 0;
      if (isFound) tree.memory.raw().u32[tree.leaf + VALUES + tree.slot - 1] = value;
    } finally {
      holds?.release(leaving);
    }
  }

  delete(key: unknown, value: number): boolean {
    if (!this.seek(key, value)) return false;
    const leaving = this.foundValue();
    remove(this.tree);
    this.holds?.release(leaving);
    return true;
  }

  /** A cursor between two keys. An end that is `undefined` is open. */
  open(from: unknown, to: unknown, toSide: number, reverse: boolean): Cursor {
    this.checkOpen();
    const cursor = this.idleCursor ?? new Cursor(this.tree);
    cursor.begin(reverse);
    this.place(reverse ? cursor.end : cursor.at, from, BEFORE, BEFORE);
    this.place(reverse ? cursor.at : cursor.end, to, toSide, AFTER);
    this.idleCursor = undefined;
    return cursor;
  }

  openRange(range: KeyRange<MapKey>): Cursor {
    if (typeof range !== "object" || range === null) throw wrongType(`${this.name}: a range`, "an object", range);
    // This finds a misspelt bound without the garbage of `checkOptions`, which then reports it.
    for (const key in range)
      if (key !== "from" && key !== "to" && key !== "reverse") checkOptions(range, RANGE_OPTIONS);
    const { from, to, reverse = false } = range;
    checkOptional("reverse", reverse, "boolean");
    return this.open(from, to, BEFORE, reverse);
  }

  /** Refuses what is not a key, `undefined` included. */
  checkKey(key: unknown): unknown {
    if (key === undefined) this.order.encode(this.name, key, this.probe);
    return key;
  }

  pairAt({ at }: Cursor): Pair {
    return [this.order.decode(at), at.value];
  }

  firstOf(cursor: Cursor): Pair | undefined {
    this.idleCursor = cursor;
    return cursor.next() ? this.pairAt(cursor) : undefined;
  }

  visit(cursor: Cursor, visit: (value: number, key: MapKey) => unknown): void {
    const { order } = this;
    const { at } = cursor;
    while (cursor.next() && visit(at.value, order.decode(at)) !== false) {
      if (order.tie === NO_TIE && !cursor.visitRun(visit)) break;
      this.checkOpen();
    }
    this.idleCursor = cursor;
  }

  *walk<T>(cursor: Cursor, read: (cursor: Cursor) => T): IterableIterator<T> {
    for (this.checkOpen(); cursor.next(); this.checkOpen()) yield read(cursor);
    this.idleCursor = cursor;
  }

  values(): IterableIterator<number> {
    return this.walk(this.open(undefined, undefined, BEFORE, false), ({ at }) => at.value);
  }

  clear(): void {
    this.checkOpen();
    checkStackRoom();
    releaseAll(
      this.holds,
      this.tree.size,
      () => this.values(),
      () => this.tree.clear(),
    );
  }

  stats(): MapStats {
    const { size, leaves, inner, blocks, memory } = this.tree;
    return {
      live: size,
      reservedBytes: (leaves.pages.length + inner.pages.length) * memory.pageSize + blocks.stats().reservedBytes,
    };
  }

  dispose(): void {
    if (this.disposed) return;
    checkStackRoom();
    releaseAll(
      this.holds,
      this.tree.size,
      () => this.values(),
      () => {
        this.disposed = true;
        this.tree.clear();
        this.tree.memory.removeOwner(this.owner);
      },
    );
  }

  savable(): Savable {
    const { tree } = this;
    this.checkOpen();
    checkSavable(this.name, this.holds);
    return {
      kind: tree.ordersValues ? "sorted multimap" : "sorted map",
      version: 1,
      memory: tree.memory,
      owner: tree.memory.addOwner(this.owner),
      shape: () => ({ keyType: this.order.keyType }),
      isEmpty: () => tree.size === 0,
      saveEntries: (writer) => savePairs(tree, writer),
      release: () => tree.clear(),
      restoreEntries: (reader) => restorePairs(tree, reader),
    };
  }

  private checkOpen(): void {
    if (this.disposed) throw disposedError(this.name);
  }

  private place(probe: Probe, key: unknown, side: number, openSide: number): void {
    if (key === undefined) probe.toEnd(openSide);
    else this.order.encode(this.name, key, probe);
    if (key !== undefined) probe.side = side;
  }
}
