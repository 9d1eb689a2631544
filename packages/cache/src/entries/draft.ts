import { HASH, KEY, keyBytesOf, SHAPE, wordsOf } from "@offheap/map/keys";
import type { Stored } from "../api.js";
import { MAX_ENTRY_BYTES } from "../layout/geometry.js";
import type { Segments } from "../layout/segments.js";
import { deadline, deadlineWords, type Entry, Sizes } from "./entry.js";
import { KIND_SHIFT, LENGTH_SHIFT, LONG, SHAPE_SHIFT, TIMED } from "./format.js";
import type { Payload } from "./payload.js";
import { encodeValue, kindOf } from "./values.js";

const NO_KEY = /* @__PURE__ */ new Int32Array(0);
const NO_BYTES = /* @__PURE__ */ new Uint8Array(0);

/** The entry that this thread is about to store. None of the user's code runs between `prepare` and `forget`. */
export class Draft extends Sizes {
  image: Int32Array = NO_KEY;
  /** The first of the extents that have been staged for it. */
  extent = 0;
  /** What a restored entry had earned: `MAIN` or 0, and its uses. */
  log = 0;
  uses = 0;
  private bytes: Uint8Array = NO_BYTES;
  private deadline = Number.POSITIVE_INFINITY;
  private readonly maxBytes: number;

  constructor(segments: Segments, cacheBytes: number) {
    super(segments);
    this.maxBytes = Math.min(Math.floor(cacheBytes / 8), MAX_ENTRY_BYTES);
  }

  /** `expires` is by `Date.now()`, and may be `Infinity`. */
  prepare(image: Int32Array, value: Stored, expires: number): void {
    const keyBytes = keyBytesOf(image[SHAPE]);
    // No text is shorter in UTF-8, so a huge one is refused before it is encoded.
    if (keyBytes + value.length > this.maxBytes) throw this.tooLarge(keyBytes + value.length);
    const kind = kindOf(value);
    const bytes = encodeValue(value, kind);
    this.prepareImage(image, bytes.length, kind, expires);
    this.bytes = bytes;
  }

  fits(shape: number, length: number): boolean {
    return keyBytesOf(shape) + length <= this.maxBytes;
  }

  /** For a value of `length` bytes that follows the key in its image. */
  prepareImage(image: Int32Array, length: number, kind: number, expires: number): void {
    const shape = image[SHAPE];
    const keyBytes = keyBytesOf(shape);
    if (keyBytes + length > this.maxBytes) throw this.tooLarge(keyBytes + length);

    const isLong = shape >= 1024 || wordsOf(shape) - KEY + ((length + 3) >> 2) >= this.segments.words;
    const sizes = isLong ? LONG : (shape << SHAPE_SHIFT) | (length << LENGTH_SHIFT);
    this.measure(sizes | (kind << KIND_SHIFT) | (expires === Number.POSITIVE_INFINITY ? 0 : TIMED), shape, length);
    this.image = image;
    this.bytes = NO_BYTES;
    this.deadline = expires;
    this.extent = 0;
  }

  /** Lets go of the user's bytes. */
  forget(): void {
    this.image = NO_KEY;
    this.bytes = NO_BYTES;
    this.log = this.uses = 0;
  }

  /** Writes the entry, and leaves `entry` on it. `log` is `MAIN` or 0. */
  write(location: number, log: number, entry: Entry, payload: Payload): void {
    const { segments, flags, image } = this;
    const { i32 } = segments.arenaOf(segments.segmentAt(location));
    const at = segments.wordAt(location);
    i32[at] = flags | log;
    i32[at + 1] = image[HASH];
    if (flags & LONG) {
      i32[at + 2] = this.shape;
      i32[at + 3] = this.length;
      i32[at + 4] = this.extent;
    }
    if (flags & TIMED) {
      deadline[0] = this.deadline;
      i32[at + this.headerWords - 2] = deadlineWords[0];
      i32[at + this.headerWords - 1] = deadlineWords[1];
    }
    entry.open(location);
    const isInImage = this.bytes === NO_BYTES;
    payload.start(entry).write(image, KEY, this.keyWords + (isInImage ? (this.length + 3) >> 2 : 0));
    if (!isInImage) payload.writeBytes(this.bytes, this.length);
  }

  private tooLarge(bytes: number): RangeError {
    return new RangeError(
      `${this.segments.name}: a key and its value may take ${this.maxBytes} bytes, and these take at least ${bytes}. ` +
        "The limit is an eighth of maxBytes, up to 256 MiB.",
    );
  }
}
