import { checkInteger } from "@offheap/pool";
import type { Bytes } from "../api.js";
import type { Arena } from "../arena/arena.js";
import { CAPACITY, DATA, LENGTH } from "../arena/slot.js";
import { arenaOf, checkIndex, codecOf, registerView, slotOf, VIEW_ACCESS, View } from "./view.js";

/** What a view of bytes asks of its codec. */
export interface BytesOperations {
  /** The bytes that the slot reads as in place of its own, or undefined if it reads as its own. */
  fallbackAt(arena: Arena, slot: number): Uint8Array | undefined;
  set(arena: Arena, slot: number, source: unknown, start?: number, end?: number): void;
  resize(arena: Arena, slot: number, length: number): void;
  /** As `Bytes.view`. */
  typedArray(arena: Arena, slot: number): Uint8Array;
}

export class BytesView extends View<BytesOperations> implements Bytes {
  get length(): number {
    const arena = arenaOf(this);
    const slot = slotOf(this);
    return codecOf(this).fallbackAt(arena, slot)?.length ?? arena.raw().u32[(slot >>> 2) + LENGTH];
  }

  get capacity(): number {
    return arenaOf(this).raw().u32[(slotOf(this) >>> 2) + CAPACITY];
  }

  get(index: number): number {
    const arena = arenaOf(this);
    const slot = slotOf(this);
    const fallback = codecOf(this).fallbackAt(arena, slot);
    const { u8, u32 } = arena.raw();
    checkIndex(index, fallback?.length ?? u32[(slot >>> 2) + LENGTH]);
    return fallback ? fallback[index] : u8[u32[(slot >>> 2) + DATA] + index];
  }

  set(source: Uint8Array | Bytes, start?: number, end?: number): void {
    codecOf(this).set(arenaOf(this), slotOf(this), source, start, end);
  }

  resize(length: number): void {
    codecOf(this).resize(arenaOf(this), slotOf(this), checkInteger("length", length));
  }

  clear(): void {
    this.resize(0);
  }

  view(): Uint8Array {
    return codecOf(this).typedArray(arenaOf(this), slotOf(this));
  }

  static {
    registerView(BytesView.prototype, VIEW_ACCESS, {
      name: "Bytes",
      indexed: true,
      toObject: (bytes) => bytes.view().slice(),
      toJSON: (bytes) => [...bytes.view()],
      print: (bytes) => bytes.view(),
    });
  }
}
