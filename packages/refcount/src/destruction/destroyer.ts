import { createErrorChain, OffheapError } from "@offheap/pool";
import type { BlockType } from "../blocks/block-type.js";
import type { Blocks } from "../blocks/blocks.js";
import { blockError, inDestructor } from "../blocks/errors.js";
import { CANDIDATE, COUNT, GARBAGE, META, SUSPECT, WEAK } from "../blocks/header.js";
import type { Counts } from "../counting/counts.js";
import { sweep } from "./sweep.js";

const NOT_COUNTED = -1;

/** Runs the destructors of doomed blocks, releases what they hold, and frees them. */
export class Destroyer {
  readonly blocks: Blocks;
  readonly counts: Counts;
  /** What destructors have thrown since the outermost call began. */
  readonly errors = createErrorChain();
  /** Whether a caller further out is destroying blocks, and will see to the doomed ones. */
  destroying = false;
  /** The block in hand and how far it has got, so that the next call can go on if the call stack overflows. */
  private current = 0;
  private destructorDue = false;
  private refsLeft = NOT_COUNTED;

  constructor(counts: Counts) {
    this.blocks = counts.blocks;
    this.counts = counts;
  }

  release(handle: number): void {
    if (this.counts.drop(handle)) this.destroyDoomed();
  }

  /** Whether a live block may have a count of 0. */
  isBusy(): boolean {
    return this.destroying || this.current !== 0 || this.counts.doomed.length > 0;
  }

  checkIdle(action: string): void {
    if (this.destroying) throw inDestructor(this.blocks.name, action);
  }

  /**
   * Destroys the doomed blocks and those that they doom in turn, and then throws what destructors threw.
   * Returns the number freed.
   */
  destroyDoomed(): number {
    if (this.destroying) return 0;
    const { doomed } = this.counts;
    let freed = 0;
    this.destroying = true;
    try {
      for (; ; freed++) {
        if (this.current === 0) {
          if (!DEBUG) freed += sweep(this.counts);
          if (doomed.length === 0) break;
          this.current = doomed.pop();
          this.destructorDue = true;
          this.refsLeft = NOT_COUNTED;
        }
        this.destroyCurrent();
      }
    } finally {
      this.destroying = false;
    }
    this.errors.throwIfAny();
    return freed;
  }

  /** Runs the destructors of blocks that may refer to each other, once all their weak references have cleared. */
  condemn(garbage: Uint32Array): void {
    const { memory } = this.blocks;
    const { i32 } = memory.raw();
    for (const handle of garbage) {
      i32[(handle >>> 2) + COUNT] *= -1;
      i32[(handle >>> 2) + META] = (i32[(handle >>> 2) + META] & ~(CANDIDATE | SUSPECT)) | GARBAGE;
      if (i32[(handle >>> 2) + META] & WEAK) memory.expire(handle);
    }
    this.destroying = true;
    try {
      this.errors.tryEach(garbage, (handle) => this.blocks.typeOf(handle).destroy?.(handle));
    } finally {
      this.destroying = false;
    }
  }

  /** Releases what condemned blocks hold, and frees them. */
  freeCondemned(garbage: Uint32Array): void {
    this.errors.tryEach(garbage, (handle) => {
      this.refsLeft = NOT_COUNTED;
      this.dropRefs(this.blocks.typeOf(handle), handle);
    });
    this.errors.tryEach(garbage, (handle) => {
      this.checkNotKept(handle);
      this.blocks.free(handle);
    });
  }

  /**
   * Condemns every block. None is freed before the counter is disposed, so the destructors of the Memory's other
   * allocators can still read and release what they hold.
   */
  runAllDestructors(): void {
    const { blocks, counts } = this;
    const errors = createErrorChain();
    errors.tryEach([this], () => this.destroyDoomed());
    // A destructor may allocate, and that block's destructor is due too.
    while (blocks.types.some(({ destroy }) => destroy !== undefined)) {
      const due = blocks.listAll().filter((handle) => counts.countOf(handle) !== 0);
      if (due.length === 0) break;
      this.condemn(due);
      errors.tryEach([this], () => this.destroyDoomed());
    }
    errors.throwIfAny();
  }

  private destroyCurrent(): void {
    const { blocks, current: handle } = this;
    try {
      const type = blocks.typeOf(handle);
      if (type.destroy !== undefined && this.destructorDue) this.runDestructor(type.destroy, handle);
      this.dropRefs(type, handle);
      if (type.destroy !== undefined) this.checkNotKept(handle);
      blocks.end(handle);
      this.current = 0;
      blocks.giveBack(type.slab, handle);
    } catch (error) {
      if (!blocks.isLive(handle)) this.current = 0;
      this.addUnlessOverflow(error);
      this.current = 0;
    }
  }

  /** A loan that was not given back would outlive the block. Its bytes are never reused, so each later use throws. */
  private checkNotKept(handle: number): void {
    const { blocks } = this;
    if (blocks.memory.raw().i32[(handle >>> 2) + COUNT] === 0) return;
    blocks.end(handle);
    throw blockError(blocks.name, "ERR_USE_AFTER_FREE", handle, "was being destroyed, and a destructor has kept it");
  }

  private runDestructor(destroy: (handle: number) => void, handle: number): void {
    this.destructorDue = false;
    try {
      destroy(handle);
    } catch (error) {
      this.errors.add(error);
    }
  }

  /** Last first, so that the first field's block is destroyed first. */
  private dropRefs(type: BlockType, handle: number): void {
    const { u32 } = this.blocks.memory.raw();
    if (this.refsLeft === NOT_COUNTED) this.refsLeft = this.countRefs(type, handle);
    for (; this.refsLeft > 0; this.refsLeft--) {
      this.drop(type.refs.target(u32, handle, this.refsLeft - 1));
    }
    type.owned?.free(handle, this.drop);
  }

  private readonly drop = (child: number): void => {
    try {
      if (child !== 0) this.counts.drop(child);
    } catch (error) {
      this.addUnlessOverflow(error);
    }
  };

  /** A tail whose length was overwritten is left alone, since its words may be a neighbour's. */
  private countRefs(type: BlockType, handle: number): number {
    try {
      return this.blocks.refCount(type, handle);
    } catch (error) {
      this.addUnlessOverflow(error);
      return type.refs.offsets.length;
    }
  }

  /** An error that is not ours, such as an overflow of the call stack, stops the work where it is. */
  private addUnlessOverflow(error: unknown): void {
    if (!(error instanceof OffheapError)) throw error;
    this.errors.add(error);
  }
}
