import { writeFileSync } from "node:fs";
import { crc32 } from "node:zlib";
import { type SnapshotWriter, wrongType, wrongValue } from "@offheap/pool";
import { checkWords, copyWords, FRAME_WORDS, HEADER_WORDS, MAGIC, VERSION } from "./format.js";

export class Writer implements SnapshotWriter {
  /** A frame: its length, its payload, and room for its CRC. */
  readonly #words = new Int32Array(FRAME_WORDS + 2);
  readonly #bytes = new Uint8Array(this.#words.buffer);
  #end = 1;
  #crc = 0;
  #written = 0;
  readonly #file: number;
  readonly #onFrame: (bytes: number) => void;

  constructor(file: number, onFrame: (bytes: number) => void) {
    this.#file = file;
    this.#onFrame = onFrame;
    this.#bytes.set(MAGIC);
    this.#words[HEADER_WORDS - 2] = VERSION;
    this.#seal(HEADER_WORDS - 1);
  }

  word(value: number): void {
    if (value !== (value | 0) && value !== value >>> 0) throw wrongValue("A word", "an integer of 32 bits", value);
    if (this.#end > FRAME_WORDS) this.#next();
    this.#words[this.#end++] = value;
  }

  words(source: Int32Array, start: number, count: number): void {
    checkWords(source, start, count);
    for (let done = 0; done < count; ) {
      if (this.#end > FRAME_WORDS) this.#next();
      const taken = Math.min(count - done, FRAME_WORDS + 1 - this.#end);
      copyWords(source, start + done, this.#words, this.#end, taken);
      this.#end += taken;
      done += taken;
    }
  }

  /** As JSON, which keeps even a lone surrogate. */
  text(value: string): void {
    if (typeof value !== "string") throw wrongType("A text", "a string", value);
    this.json(JSON.stringify(value));
  }

  json(text: string): void {
    const words = new Int32Array(Math.ceil(Buffer.byteLength(text) / 4));
    this.word(Buffer.from(words.buffer).write(text));
    this.words(words, 0, words.length);
  }

  /** Returns the size of the file. */
  finish(): number {
    if (this.#end > 1) this.#flush();
    this.#flush();
    return this.#written;
  }

  #next(): void {
    this.#flush();
    this.#onFrame(this.#written);
  }

  #flush(): void {
    this.#words[0] = this.#end - 1;
    this.#seal(this.#end);
    this.#end = 1;
  }

  #seal(words: number): void {
    this.#crc = crc32(this.#bytes.subarray(0, 4 * words), this.#crc);
    this.#words[words] = this.#crc;
    writeFileSync(this.#file, this.#bytes.subarray(0, 4 * words + 4));
    this.#written += 4 * words + 4;
  }
}
