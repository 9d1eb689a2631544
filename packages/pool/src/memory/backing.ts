import type { RawArrays } from "./api.js";

/** The bytes under a Memory. */
export interface Backing {
  /** Whether `raw()` gives the same arrays for ever, so that generated code may close over them. */
  readonly fixed: boolean;
  /** Arrays that cover every page dealt. */
  raw(): RawArrays;
  /** Arrays that cover the whole memory as it is now. Slower. */
  latest(): RawArrays;
}

export function arraysOver(buffer: ArrayBufferLike): RawArrays {
  return {
    buffer,
    u8: new Uint8Array(buffer),
    i8: new Int8Array(buffer),
    u16: new Uint16Array(buffer),
    i16: new Int16Array(buffer),
    u32: new Uint32Array(buffer),
    i32: new Int32Array(buffer),
    f32: new Float32Array(buffer),
    f64: new Float64Array(buffer),
    u64: new BigUint64Array(buffer),
    i64: new BigInt64Array(buffer),
  };
}

export class FixedBacking implements Backing {
  readonly fixed = true;
  private readonly arrays: RawArrays;

  constructor(buffer: ArrayBufferLike) {
    this.arrays = arraysOver(buffer);
  }

  raw(): RawArrays {
    return this.arrays;
  }

  latest(): RawArrays {
    return this.arrays;
  }
}
