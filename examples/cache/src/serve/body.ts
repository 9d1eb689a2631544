import { NULL, type Null } from "@offheap/pool";
import type { Rc } from "@offheap/refcount";
import { Refusal } from "./refusal.js";
import type { Store } from "./store.js";

const EMPTY = new Uint8Array(0);

/**
 * A request's body as it arrives. Most come in one chunk, which is used where it is. Others gather in a block that
 * grows with the bytes received, so that a declared length alone takes no room.
 */
export class Body {
  private readonly store: Store;
  private readonly maxBytes: number;
  private first: Uint8Array = EMPTY;
  private block: Rc<"bytes"> | Null = NULL;
  private room = 0;
  private length = 0;

  /** `declaredBytes` is 0 when the length is not known. */
  constructor(store: Store, maxBytes: number, declaredBytes: number) {
    this.store = store;
    this.maxBytes = maxBytes;
    this.check(declaredBytes);
    this.maxBytes = declaredBytes || maxBytes;
  }

  append(chunk: Uint8Array): void {
    const length = this.length + chunk.length;
    this.check(length);
    if (this.length === 0) {
      this.first = chunk;
    } else {
      if (length > this.room) this.grow(Math.min(2 * length, this.maxBytes));
      this.store.memory.raw().u8.set(chunk, this.block + this.length);
    }
    this.length = length;
  }

  /** Good until the next `append` or `release`. */
  bytes(): Uint8Array {
    return this.block ? this.store.memory.bytes(this.block, this.length) : this.first;
  }

  release(): void {
    this.store.counter.release(this.block);
    this.block = NULL;
  }

  private check(length: number): void {
    if (length > this.maxBytes) throw new Refusal(413, `The body is longer than the limit of ${this.maxBytes} bytes.`);
  }

  private grow(room: number): void {
    const { counter, memory } = this.store;
    this.block = counter.realloc(this.block, room);
    this.room = room;
    memory.raw().u8.set(this.first, this.block);
    this.first = EMPTY;
  }
}
