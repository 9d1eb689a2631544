import { checkInteger, wrongType } from "@offheap/pool";
import type { Capacity } from "../api.js";
import { MAX_DEPTH } from "../arena/slot.js";

/** Checks capacity data, which may come from a file, and adds up the bytes that it asks for. */
export class Survey {
  bytes = 0;
  private readonly path: string[] = [];
  private readonly maxBytes: number;

  constructor(maxBytes: number) {
    this.maxBytes = maxBytes;
  }

  add(bytes: number): void {
    this.bytes += bytes;
    if (this.bytes <= this.maxBytes) return;
    throw new RangeError(`${this.place()} asks for more than the Memory's ${this.maxBytes} bytes. Start without it`);
  }

  count(capacity: Capacity, max = 2 ** 32): number {
    return Number.isInteger(capacity) && (capacity as number) >= 0 && (capacity as number) <= max
      ? (capacity as number)
      : checkInteger(this.place(), capacity, 0, max);
  }

  /** Only lists and optionals add to the depth. */
  checkDepth(depth: number): void {
    if (depth >= MAX_DEPTH) throw new RangeError(`The capacity nests more than ${MAX_DEPTH} deep. Start without it`);
  }

  enter(key: string | number): void {
    this.path.push(String(key));
  }

  leave(): void {
    this.path.pop();
  }

  wrong(expected: string, capacity: unknown): Error {
    return wrongType(this.place(), expected, capacity);
  }

  private place(): string {
    return this.path.length === 0 ? "The capacity" : `The capacity at ${this.path.slice(-8).join(".")}`;
  }
}
