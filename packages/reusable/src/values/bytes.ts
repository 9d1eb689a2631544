import { checkInteger } from "@offheap/pool";
import type { Bytes } from "../api.js";
import type { Arena } from "../arena.js";
import type { BytesCodec } from "../codecs/bytes.js";
import type { Guard } from "../guard.js";
import { DATA, LENGTH } from "../slot.js";
import { ARENA, badIndex, CODEC, checkLive, INSPECT, RunFacade, SLOT } from "./facade.js";

export class BytesFacade extends RunFacade<BytesCodec> implements Bytes {
  /** The last view, which serves again while the bytes have the same place and length. */
  #view: Uint8Array | undefined = undefined;
  #viewData = 0;
  #viewBuffer: ArrayBufferLike | undefined = undefined;

  get(index: number): number {
    const { length } = this;
    if (typeof index !== "number" || index >>> 0 !== index || index >= length) throw badIndex(index, length);
    const { u8, u32 } = this[ARENA].raw();
    return u8[u32[(this[SLOT] >>> 2) + DATA] + index];
  }

  set(source: Uint8Array | Bytes, start?: number, end?: number): void {
    if (DEBUG) checkLive(this);
    this[CODEC].writeBytes(this[ARENA], this[SLOT], source, start, end);
  }

  resize(length: number): void {
    const old = this.length;
    const data = this[CODEC].reserve(this[ARENA], this[SLOT], checkInteger("length", length));
    const { u8, u32 } = this[ARENA].raw();
    if (length > old) u8.fill(0, data + old, data + length);
    u32[(this[SLOT] >>> 2) + LENGTH] = length;
  }

  clear(): void {
    this.resize(0);
  }

  view(): Uint8Array {
    const { length } = this;
    const { buffer, u32 } = this[ARENA].raw();
    const data = u32[(this[SLOT] >>> 2) + DATA];
    if (this.#view?.length !== length || this.#viewData !== data || this.#viewBuffer !== buffer) {
      this.#view = new Uint8Array(buffer, data, length);
      this.#viewData = data;
      this.#viewBuffer = buffer;
    }
    return this.#view;
  }

  toJSON(): number[] {
    return [...this.view()];
  }

  [INSPECT](): Uint8Array {
    return this.view();
  }
}

/** The bytes in an optional. While that is absent they read as its fallback, and a change makes it present. */
export class OptionalBytes extends BytesFacade {
  readonly #flag: number;
  readonly #fallback: Uint8Array;

  constructor(
    codec: BytesCodec,
    arena: Arena,
    slot: number,
    guard: Guard | undefined,
    flag: number,
    fallback: Uint8Array,
  ) {
    super(codec, arena, slot, guard);
    this.#flag = flag >>> 2;
    this.#fallback = fallback;
  }

  override get length(): number {
    return this.#isPresent() ? super.length : this.#fallback.length;
  }

  override get(index: number): number {
    const byte = super.get(index);
    return this.#isPresent() ? byte : this.#fallback[index];
  }

  override set(source: Uint8Array | Bytes, start?: number, end?: number): void {
    super.set(source, start, end);
    this[ARENA].raw().u32[this.#flag] = 1;
  }

  override resize(length: number): void {
    this[CODEC].reserve(this[ARENA], this[SLOT], checkInteger("length", length));
    if (!this.#isPresent()) this.set(this.#fallback, 0, Math.min(length, this.#fallback.length));
    super.resize(length);
  }

  override view(): Uint8Array {
    return this.#isPresent() ? super.view() : this.#fallback.slice();
  }

  #isPresent(): boolean {
    if (DEBUG) checkLive(this);
    return this[ARENA].raw().u32[this.#flag] !== 0;
  }
}
