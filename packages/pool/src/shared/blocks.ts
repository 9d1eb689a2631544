import { disposedError } from "../disposal.js";
import { OffheapError } from "../errors.js";
import type { Memory } from "../memory/api.js";
import type { PageOwner } from "../pages/owner.js";
import { checkWeak } from "../pages/weak-table.js";
import type { BlockSource } from "../struct/api.js";
import type { ViewGuard } from "../view/guard-api.js";
import { staleView } from "../view/guards.js";
import {
  type Control,
  controlOver,
  DISPOSED,
  GENERATION_SHIFT,
  HANDED_OUT,
  LIVE,
  stateAt,
  WEAK,
  WEAK_SPAN,
  WORN_OUT,
} from "./control.js";
import { FreeBlocks } from "./free-blocks.js";
import type { Token } from "./token.js";

/** A stamp stays a small integer in every engine. */
const MAX_LIFE = 0x3fffffff;

/** One thread's hold on the blocks of a shared pool. Whoever clears a block's LIVE flag has freed it. */
export class SharedBlocks implements BlockSource, ViewGuard {
  /** Any thread may free a block, so every use of a view must ask. No count of lives is negative. */
  readonly stamp = -1;
  readonly token: Token;
  readonly control: Control;
  readonly free: FreeBlocks;
  /** Whether this thread has disposed of it. Until then the pages are its to use, whatever the others do. */
  detached = false;
  private readonly states: Int32Array;
  private readonly lives: Int32Array;
  private readonly memory: Memory;
  private readonly owner: PageOwner;
  private readonly header: Int32Array;
  private readonly start: number;
  readonly blockSize: number;
  private readonly capacity: number;

  constructor(token: Token, memory: Memory, owner: PageOwner) {
    this.memory = memory;
    this.owner = owner;
    this.token = token;
    this.control = controlOver(token.control, token.capacity);
    this.free = new FreeBlocks(this.control, token.capacity);
    this.states = this.control.states;
    this.lives = this.control.lives;
    this.header = this.control.header;
    this.start = token.address;
    this.blockSize = token.blockSize;
    this.capacity = token.capacity;
  }

  /** A late answer is harmless: the pages stay until this thread has detached. */
  isOpen(): boolean {
    return !this.detached && this.header[DISPOSED] === 0;
  }

  checkOpen(): void {
    if (!this.isOpen()) throw disposedError(this.token.name);
  }

  /** The address of a block that is now live, or 0. */
  take(): number {
    this.checkOpen();
    const block = this.free.take();
    if (block === 0) return 0;
    // No other thread changes a free block's state. Adding WEAK to itself carries into the generation.
    const at = stateAt(block);
    const state = this.states[at];
    this.states[at] = state + (state & WEAK) + LIVE;
    return this.start + (block - 1) * this.blockSize;
  }

  give(handle: number): void {
    const block = this.numberOf(handle);
    const at = stateAt(block);
    const state = Atomics.and(this.states, at, ~LIVE);
    if ((state & LIVE) === 0) throw this.refusal(handle, true);
    // Until the block is on a free list, no other thread changes this.
    this.lives[at] = (this.lives[at] + 1) & MAX_LIFE;
    if (state !== WORN_OUT) this.free.give(block);
  }

  undo(handle: number): void {
    if (this.isOpen()) this.give(handle);
  }

  has(handle: number): boolean {
    return (this.stateOf(this.numberOf(handle)) & LIVE) !== 0;
  }

  /** Views outlast the creator's `dispose`, which may come in the middle of this thread's work on a block. */
  stampOf(handle: number): number {
    const at = stateAt(this.detached ? 0 : this.numberAt(handle));
    const life = this.lives[at];
    if ((this.states[at] & LIVE) === 0) throw this.refusal(handle, false);
    return life;
  }

  /** A plain read will do: whatever told this thread of the free has also made its writes visible. */
  renew(handle: number, life: number): number {
    if (!this.detached && this.lives[stateAt((handle - this.start) / this.blockSize + 1)] === life) return life;
    throw staleView(this.token.name, handle);
  }

  weak(handle: number): number {
    const block = this.numberOf(handle);
    for (;;) {
      const state = this.stateOf(block);
      if ((state & LIVE) === 0) throw this.refusal(handle, false);
      if (Atomics.compareExchange(this.states, stateAt(block), state, state | WEAK) !== state) continue;
      return (state >>> GENERATION_SHIFT) * WEAK_SPAN + handle / 8;
    }
  }

  upgrade(weak: number): number {
    const handle = (checkWeak(weak) % WEAK_SPAN) * 8;
    const expected = (Math.floor(weak / WEAK_SPAN) << GENERATION_SHIFT) | WEAK | LIVE;
    return this.stateOf(this.numberOf(handle)) === expected ? handle : 0;
  }

  forEachLive(visit: (handle: number) => void): void {
    const handedOut = this.isOpen() ? Atomics.load(this.header, HANDED_OUT) : 0;
    for (let block = 1; block <= handedOut; block++) {
      if (this.states[stateAt(block)] & LIVE) visit(this.start + (block - 1) * this.blockSize);
    }
  }

  full(): Error {
    return new OffheapError(
      "ERR_OUT_OF_MEMORY",
      `${this.token.name}: none of its ${this.capacity} blocks is free to this thread. Free blocks, have idle threads ` +
        "call flush(), or raise its capacity.",
    );
  }

  /** It is 0, whose state is never live, for what is no block's address, and once the pool is closed. */
  private numberOf(handle: number): number {
    return this.isOpen() ? this.numberAt(handle) : 0;
  }

  private numberAt(handle: number): number {
    const index = typeof handle === "number" ? (handle - this.start) / this.blockSize : -1;
    return index >>> 0 === index && index < this.capacity ? index + 1 : 0;
  }

  private stateOf(block: number): number {
    return Atomics.load(this.states, stateAt(block));
  }

  private refusal(handle: number, freeing: boolean): Error {
    if (!this.isOpen()) return disposedError(this.token.name);
    const advice = freeing ? "Free each block once, in one thread" : "Free it after every thread's last use";
    return this.memory.badHandle(this.owner, handle, { freeing, advice, wasBlock: (at) => this.numberAt(at) !== 0 });
  }
}
