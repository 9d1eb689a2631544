import type { Memory, PageOwner, RawArrays } from "@offheap/pool";
import { overwritten } from "../errors.js";
import { KeyBlocks } from "./key-blocks.js";
import { BLOCK, COUNT, NO_TIE, ORDERS, SEAL, SEAL_MASK, SLOTS, TIES } from "./layout.js";
import { NodePages } from "./node-pages.js";
import { Probe } from "./probe.js";

/** No Memory holds enough nodes for a taller tree. */
const MAX_HEIGHT = 8;

/** A B+ tree's state, and the search in it. insert.ts and remove.ts change it. All leaves are `height` levels below the root. */
export class Tree {
  readonly memory: Memory;
  readonly name: string;
  readonly tie: number;
  readonly ordersValues: boolean;
  /** The offset of an inner node's children. */
  readonly children: number;
  readonly leaves: NodePages;
  readonly inner: NodePages;
  readonly blocks: KeyBlocks;
  /** It is 0 in an empty tree. */
  root = 0;
  height = 0;
  size = 0;
  /** It rises whenever a pair may have changed its slot. */
  version = 0;
  /** Where `seek` ended: its leaf, and the number of that leaf's pairs that are not after the probe. */
  leaf = 0;
  slot = 0;
  /** The inner nodes that it went through, from the root down, and the slot that it took in each. */
  readonly pathNodes = new Int32Array(MAX_HEIGHT);
  readonly pathSlots = new Int32Array(MAX_HEIGHT);

  constructor(memory: Memory, owner: PageOwner, tie: number, ordersValues: boolean) {
    this.memory = memory;
    this.name = owner.name;
    this.tie = tie;
    this.ordersValues = ordersValues;
    this.children = tie === NO_TIE ? TIES : TIES + SLOTS;
    this.leaves = new NodePages(memory, owner, this.children);
    this.inner = new NodePages(memory, owner, this.children + SLOTS);
    this.blocks = new KeyBlocks(memory, owner);
  }

  createProbe(): Probe {
    return new Probe(this.tie, this.ordersValues);
  }

  /** Returns whether the probe is on a pair, which is then the one before `slot`. */
  seek(probe: Probe): boolean {
    const raw = this.memory.raw();
    let node = this.root;
    this.leaf = this.slot = 0;
    if (node === 0) return false;
    for (let level = 0; level < this.height; level++) {
      const slot = this.search(raw, probe, node, 1) - 1;
      this.pathNodes[level] = node;
      this.pathSlots[level] = slot;
      node = raw.i32[node + this.children + slot];
    }
    const slot = this.search(raw, probe, node, 0);
    this.leaf = node;
    this.slot = slot;
    return slot > 0 && probe.compare(raw, node, slot - 1) === 0;
  }

  /** The number of its slots. It refuses what is not a node. */
  countOf(i32: Int32Array, node: number): number {
    const count = i32[node + COUNT];
    if (i32[node + SEAL] === (node ^ SEAL_MASK) && count > 0 && count <= SLOTS) return count;
    throw overwritten(this.name, "a node");
  }

  load(probe: Probe, raw: RawArrays, node: number, slot: number): void {
    if (this.tie === BLOCK) this.blocks.check(raw.i32[node + TIES + slot]);
    probe.load(raw, node, slot);
  }

  clear(): void {
    this.root = this.height = this.size = this.leaves.count = this.inner.count = 0;
    this.version++;
    this.trim();
    this.blocks.clear();
  }

  trim(): void {
    this.leaves.trim();
    this.inner.trim();
  }

  /** The first slot from `first` on that is after the probe. */
  private search(raw: RawArrays, probe: Probe, node: number, first: number): number {
    const { f64 } = raw;
    const { order } = probe;
    const orders = (node + ORDERS) >> 1;
    let low = first;
    for (let high = this.countOf(raw.i32, node); low < high; ) {
      const middle = (low + high) >> 1;
      const other = f64[orders + middle];
      if (other < order || (other === order && probe.breakTie(raw, node, middle) >= 0)) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
