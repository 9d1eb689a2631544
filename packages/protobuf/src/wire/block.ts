/** Up to this length, copying byte by byte is quicker than finding the target's DataView. */
const SHORT = 64;
const CHUNK = 2048;

const views = /* @__PURE__ */ new WeakMap<ArrayBufferLike, DataView>();

/** Working bytes on the JS heap. */
export class Block {
  readonly size: number;
  readonly u8: Uint8Array<ArrayBuffer>;
  readonly i32: Int32Array;
  readonly view: DataView;
  /** `set` copies quickest, but takes a whole array, and a new `subarray` each time would be garbage. */
  private readonly chunks: (Uint8Array | undefined)[];

  constructor(size: number) {
    const buffer = new ArrayBuffer(size);
    this.size = size;
    this.u8 = new Uint8Array(buffer);
    this.i32 = new Int32Array(buffer);
    this.view = new DataView(buffer);
    this.chunks = new Array(Math.floor(size / CHUNK)).fill(undefined);
  }

  copyTo(target: Uint8Array, to: number, from: number, length: number): void {
    const end = from + length;
    const head = Math.min(length, -from & (CHUNK - 1));
    this.copyWords(target, to, from, head);
    let at = from + head;
    for (; at + CHUNK <= end; at += CHUNK) {
      this.chunks[at / CHUNK] ??= this.u8.subarray(at, at + CHUNK);
      target.set(this.chunks[at / CHUNK] as Uint8Array, to + at - from);
    }
    this.copyWords(target, to + at - from, at, end - at);
  }

  private copyWords(target: Uint8Array, to: number, from: number, length: number): void {
    const { u8, view } = this;
    let index = 0;
    if (length > SHORT) {
      const out = viewOf(target.buffer);
      const start = target.byteOffset + to;
      for (; index + 4 <= length; index += 4) out.setInt32(start + index, view.getInt32(from + index, true), true);
    }
    for (; index < length; index++) target[to + index] = u8[from + index];
  }
}

function viewOf(buffer: ArrayBufferLike): DataView {
  let view = views.get(buffer);
  if (view === undefined) {
    view = new DataView(buffer);
    views.set(buffer, view);
  }
  return view;
}
