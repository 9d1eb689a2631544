import { crc32 } from "node:zlib";
import type { Records } from "../records.js";

/** The most operations between two checks. */
export const BATCH = 128;
/** Their hits are checked sooner if they fill this much of the output. */
const OUTPUT_BYTES = 65536;

/** Notes each set and hit, and then checks that every hit gave the bytes of its key's last set. */
export class Checker {
  readonly output: Buffer;
  /** Where the next hit goes in the output. */
  written = 0;
  /** The CRC-32 of every byte that a hit has returned, in order. */
  checksum = 0;
  /** The time that the checks have taken. */
  milliseconds = 0;
  private readonly records: Records;
  /** For each key, its last record plus 1. */
  private readonly stored: Uint32Array;
  /** A key, and then its record plus 1 for a set, or minus the length for a hit. */
  private readonly notes = new Int32Array(2 * BATCH);
  private noted = 0;

  constructor(records: Records, keys: number) {
    this.output = Buffer.alloc(OUTPUT_BYTES + records.longestBytes);
    this.records = records;
    this.stored = new Uint32Array(keys);
  }

  noteSet(key: number, record: number): void {
    this.notes[this.noted++] = key;
    this.notes[this.noted++] = record + 1;
  }

  noteHit(key: number, length: number): void {
    this.notes[this.noted++] = key;
    this.notes[this.noted++] = -length;
    this.written += length;
    if (this.written >= OUTPUT_BYTES) this.check();
  }

  check(): void {
    const { notes, stored, output } = this;
    const { text, bounds } = this.records;
    const start = performance.now();
    for (let i = 0, at = 0; i < this.noted; i += 2) {
      const key = notes[i];
      if (notes[i + 1] > 0) {
        stored[key] = notes[i + 1];
        continue;
      }
      const end = at - notes[i + 1];
      const record = 2 * (stored[key] - 1);
      if (record < 0 || text.compare(output, at, end, bounds[record], bounds[record + 1]) !== 0) {
        throw new Error(`A hit on key number ${key} gave other bytes than were last stored`);
      }
      at = end;
    }
    if (this.written > 0) this.checksum = crc32(output.subarray(0, this.written), this.checksum);
    this.noted = this.written = 0;
    this.milliseconds += performance.now() - start;
  }
}
