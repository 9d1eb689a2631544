import { createErrorChain } from "../error-chain.js";
import type { Field } from "../struct/api.js";
import type { Binding, Codec } from "../struct/codec.js";
import type { StorageHost } from "../struct/storage-api.js";
import type { ViewGuard } from "../view/guard-api.js";
import type { StorageBlocks } from "./blocks.js";
import { handlesIn } from "./capture.js";
import type { Part } from "./parts.js";
import type { Drop, Emptier } from "./walk.js";

/** Holds a small value while another is in its place. No user's code runs meanwhile, so one is enough. */
const SMALL = /* @__PURE__ */ new Uint8Array(64);

const FEW_DROPPED = 16;

/** Stores that are whole or not made at all. The references that they drop wait here, since a release runs destructors. */
export class Changes {
  /** A target and its slot for each. */
  private dropped = new Uint32Array(FEW_DROPPED);
  private droppedEnd = 0;
  private readonly drop: Drop | undefined;
  private readonly binding: Binding;
  private readonly blocks: StorageBlocks;
  private readonly emptier: Emptier;
  private readonly host: StorageHost;

  constructor(binding: Binding, blocks: StorageBlocks, emptier: Emptier, host: StorageHost) {
    this.binding = binding;
    this.blocks = blocks;
    this.emptier = emptier;
    this.host = host;
    this.drop = binding.release && ((target, slot) => this.noteDropped(target, slot));
  }

  /** `OwningContext.change`, for a copy of `field`. */
  run(block: number, guard: ViewGuard, stamp: number, field: Field, copy: unknown, action: () => void): void {
    const { blocks, host } = this;
    host.beforeStore?.();
    let refusal = this.attempt(block, guard, stamp, action);
    if (refusal === undefined) return;
    host.makeRoom?.(handlesIn(field, copy, guard === blocks ? [] : [block >>> 0]), () => {
      refusal = this.attempt(block, guard, stamp, action);
      return 0;
    });
    if (refusal !== undefined) throw refusal;
  }

  /** Empties `count` values, and leaves their bytes for the caller to zero. */
  empty(parts: readonly Part[], address: number, stride: number, count: number): void {
    if (this.drop === undefined && !parts.some(hasBlocks)) return;
    for (let index = 0; parts.length > 0 && index < count; index++) {
      this.emptier.empty(parts, address + index * stride, this.drop);
    }
  }

  /** Puts what `fill` makes of `copy` in place of `count` values. The old ones are given up only once it has worked. */
  replace(
    parts: readonly Part[],
    address: number,
    stride: number,
    count: number,
    fill: Codec["fill"],
    copy: unknown,
  ): void {
    const bytes = stride * count;
    const aside = bytes <= SMALL.length ? SMALL : new Uint8Array(bytes);
    for (let byte = 0; aside === SMALL && byte < bytes; byte++) aside[byte] = 0;
    this.exchange(aside, address, bytes);
    try {
      fill(address, copy);
      this.exchange(aside, address, bytes);
    } finally {
      try {
        this.empty(parts, address, stride, count);
      } finally {
        this.exchange(aside, address, bytes);
      }
    }
  }

  /** Releases what has been dropped. */
  settle(): void {
    const { droppedEnd } = this;
    if (droppedEnd === 0) return;
    // A destructor may make changes of its own.
    const dropped = droppedEnd > FEW_DROPPED ? this.dropped : this.dropped.slice(0, droppedEnd);
    if (dropped === this.dropped) this.dropped = new Uint32Array(FEW_DROPPED);
    this.droppedEnd = 0;
    const errors = createErrorChain();
    for (let at = 0; at < droppedEnd; at += 2) {
      try {
        this.binding.release?.(dropped[at], dropped[at + 1]);
      } catch (error) {
        errors.add(error);
      }
    }
    errors.throwIfAny();
  }

  /** Whether `error` is the storage's own, for lack of room. It says so once. */
  isRefusal(error: unknown): error is Error {
    if (error === undefined || error !== this.blocks.refusal) return false;
    this.blocks.refusal = undefined;
    return true;
  }

  /** Returns the error if there was no room. */
  private attempt(block: number, guard: ViewGuard, stamp: number, action: () => void): Error | undefined {
    if (guard.stamp !== stamp) guard.renew(block >>> 0, stamp);
    try {
      action();
      return undefined;
    } catch (error) {
      if (this.isRefusal(error)) return error;
      throw error;
    } finally {
      this.settle();
    }
  }

  private noteDropped(target: number, slot: number): void {
    if (this.droppedEnd === this.dropped.length) {
      const grown = new Uint32Array(2 * this.droppedEnd);
      grown.set(this.dropped);
      this.dropped = grown;
    }
    this.dropped[this.droppedEnd++] = target;
    this.dropped[this.droppedEnd++] = slot;
  }

  private exchange(aside: Uint8Array, address: number, bytes: number): void {
    const { u8 } = this.binding.backing.raw();
    for (let byte = 0; byte < bytes; byte++) {
      const kept = aside[byte];
      aside[byte] = u8[address + byte];
      u8[address + byte] = kept;
    }
  }
}

function hasBlocks(part: Part): boolean {
  return part.hasBlocks;
}
