import { fstatSync, readSync } from "node:fs";
import { crc32 } from "node:zlib";
import { OffheapError, type SnapshotReader } from "@offheap/pool";
import { checkWords, copyWords, FRAME_WORDS, HEADER_WORDS, MAGIC, snapshotError, VERSION } from "./format.js";

export class Reader implements SnapshotReader {
  version = 1;
  /** The part that is reading. */
  part: string | undefined = undefined;
  readonly size: number;
  readonly #words = new Int32Array(FRAME_WORDS + 2);
  readonly #bytes = new Uint8Array(this.#words.buffer);
  #at = 0;
  #end = 0;
  #crc = 0;
  #position = 0;
  readonly #path: string;
  readonly #file: number;
  readonly #onFrame: (bytes: number, totalBytes: number) => void;

  constructor(path: string, file: number, onFrame: (bytes: number, totalBytes: number) => void) {
    this.size = fstatSync(file).size;
    this.#path = path;
    this.#file = file;
    this.#onFrame = onFrame;
    this.#read(0, HEADER_WORDS);
    if (MAGIC.some((byte, index) => byte !== this.#bytes[index])) {
      throw snapshotError(path, "this is not a snapshot, or its start is damaged. Check the path");
    }
    this.#verify(HEADER_WORDS - 1);
    const version = this.#words[HEADER_WORDS - 2] >>> 0;
    if (version !== VERSION) {
      throw snapshotError(path, `its format is version ${version}, and this release reads ${VERSION}. Upgrade offheap`);
    }
  }

  word(): number {
    if (this.#at === this.#end) this.#next();
    return this.#words[this.#at++] >>> 0;
  }

  words(target: Int32Array, start: number, count: number): void {
    checkWords(target, start, count);
    for (let done = 0; done < count; ) {
      if (this.#at === this.#end) this.#next();
      const taken = Math.min(count - done, this.#end - this.#at);
      copyWords(this.#words, this.#at, target, start + done, taken);
      this.#at += taken;
      done += taken;
    }
  }

  text(): string {
    const text = this.json();
    this.check(typeof text === "string");
    return text as string;
  }

  json(): unknown {
    const bytes = this.word();
    this.check(bytes <= this.size);
    const words = new Int32Array(Math.ceil(bytes / 4));
    this.words(words, 0, words.length);
    try {
      return JSON.parse(Buffer.from(words.buffer, 0, bytes).toString());
    } catch {
      throw this.#damaged("its JSON cannot be read");
    }
  }

  check(isSound: boolean): void {
    if (isSound) return;
    if (this.part === undefined) throw this.#damaged("what it holds makes no sense");
    throw this.#damaged(`what it holds for the part "${this.part}" makes no sense, or is not read as it was written`);
  }

  /** Checks that the file ends here. */
  finish(): void {
    this.check(this.#at === this.#end && this.#frame() === 0);
    if (this.#position !== this.size) throw this.#damaged("it goes on after its end");
  }

  #next(): void {
    if (this.#end > 0) this.#onFrame(this.#position, this.size);
    this.check(this.#frame() > 0);
  }

  /** Reads a frame, and returns its length. */
  #frame(): number {
    this.#read(0, 1);
    const length = this.#words[0] >>> 0;
    if (length > FRAME_WORDS) throw this.#damaged("a frame's length is wrong");
    this.#read(1, length + 1);
    this.#verify(1 + length);
    this.#at = 1;
    this.#end = 1 + length;
    return length;
  }

  #read(at: number, words: number): void {
    for (let start = 4 * at, end = 4 * (at + words); start < end; ) {
      const bytes = readSync(this.#file, this.#bytes, start, end - start, this.#position);
      if (bytes === 0) throw this.#damaged("it is cut short");
      start += bytes;
      this.#position += bytes;
    }
  }

  #verify(words: number): void {
    this.#crc = crc32(this.#bytes.subarray(0, 4 * words), this.#crc);
    if (this.#crc !== this.#words[words] >>> 0) throw this.#damaged("a checksum is wrong");
  }

  #damaged(what: string): Error {
    const where = `within its first ${this.#position} bytes`;
    return new OffheapError(
      "ERR_CORRUPT",
      `${this.#path} is damaged: ${what}, ${where}. Use an older copy, or start cold.`,
    );
  }
}
