/** Typed arrays that cover every page handed out. Nothing checks them. Index with `address >>> 2`, never `>>`. */
export interface RawArrays {
  /** Reading a typed array's own `buffer` is a slow call. */
  readonly buffer: ArrayBufferLike;
  readonly u8: Uint8Array;
  readonly i8: Int8Array;
  readonly u16: Uint16Array;
  readonly i16: Int16Array;
  readonly u32: Uint32Array;
  readonly i32: Int32Array;
  readonly f32: Float32Array;
  readonly f64: Float64Array;
  readonly u64: BigUint64Array;
  readonly i64: BigInt64Array;
}

/** The bytes under a Memory. */
export interface Backing {
  /** Whether `raw()` gives the same arrays for ever, so that generated code may close over them. */
  readonly fixed: boolean;
  /** Arrays that cover every page handed out. */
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
