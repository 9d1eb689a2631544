import { overwritten } from "../errors.js";
import { NEXT, ORDERS, PREVIOUS, VALUES } from "./layout.js";
import type { Probe } from "./probe.js";
import type { Tree } from "./tree.js";

/** A walk between two probes. After a change to the tree, it searches again from the last pair that it gave. */
export class Cursor {
  /** Where the walk begins, and then the pair that it gave last. */
  readonly at: Probe;
  readonly end: Probe;
  private readonly tree: Tree;
  private step = 1;
  private version = -1;
  private leaf = 0;
  private slot = 0;
  private count = 0;

  constructor(tree: Tree) {
    this.tree = tree;
    this.at = tree.createProbe();
    this.end = tree.createProbe();
  }

  /** The caller then places `at` and `end`, each before or after a key. */
  begin(reverse: boolean): void {
    this.step = reverse ? -1 : 1;
    this.version = -1;
  }

  /** Moves `at` to the next pair, or returns false. */
  next(): boolean {
    const { tree, step } = this;
    const raw = tree.memory.raw();
    if (this.version === tree.version) this.slot += step;
    else if (!this.search()) return false;
    if ((this.slot < 0 || this.slot >= this.count) && !this.toNeighbour(raw.i32)) return false;
    if (this.end.compare(raw, this.leaf, this.slot) * step < 0) return false;
    tree.load(this.at, raw, this.leaf, this.slot);
    return true;
  }

  /**
   * For number keys: does what a loop over `next` would, for as long as it stays in this leaf and clear of the end, and
   * the tree does not change. Returns false if `visit` did.
   */
  visitRun(visit: (value: number, key: number) => unknown): boolean {
    const { tree, at, step, leaf, count, version } = this;
    const { memory } = tree;
    const limit = this.end.order * step;
    const orders = (leaf + ORDERS) >> 1;
    for (let slot = this.slot + step; slot >= 0 && slot < count && tree.version === version; slot += step) {
      const { f64, u32 } = memory.raw();
      const order = f64[orders + slot];
      if (order * step >= limit) break;
      this.slot = slot;
      at.order = order;
      at.value = u32[leaf + VALUES + slot];
      if (visit(at.value, order) === false) return false;
    }
    return true;
  }

  private search(): boolean {
    const { tree } = this;
    const isOnPair = tree.seek(this.at);
    if (tree.leaf === 0) return false;
    this.version = tree.version;
    this.leaf = tree.leaf;
    this.count = tree.countOf(tree.memory.raw().i32, tree.leaf);
    this.slot = this.step > 0 ? tree.slot : tree.slot - (isOnPair ? 2 : 1);
    return true;
  }

  private toNeighbour(i32: Int32Array): boolean {
    const isForward = this.step > 0;
    const leaf = i32[this.leaf + (isForward ? NEXT : PREVIOUS)];
    if (leaf === 0) return false;
    this.count = this.tree.countOf(i32, leaf);
    if (i32[leaf + (isForward ? PREVIOUS : NEXT)] !== this.leaf) throw overwritten(this.tree.name, "a node");
    this.leaf = leaf;
    this.slot = isForward ? 0 : this.count - 1;
    return true;
  }
}
