import { ScalarType } from "@bufbuild/protobuf";
import { bool, type Field, f32, f64, i32, i64, u32, u64, wrongValue } from "@offheap/pool";
import { blob, text } from "@offheap/reusable";
import { numberAsText } from "@offheap/reusable/layout";
import { BOOL, BYTES, FIXED32, FIXED64, INT32, INT64, SINT32, SINT64, UINT32 } from "../codes.js";

export interface Scalar {
  readonly kind: number;
  /** The reusable type that holds it. */
  readonly type: object;
  readonly zero: number | bigint | boolean | string | Uint8Array;
}

export function scalarOf(scalar: ScalarType): Scalar {
  switch (scalar) {
    case ScalarType.DOUBLE:
      return { kind: FIXED64, type: f64, zero: 0 };
    case ScalarType.FLOAT:
      return { kind: FIXED32, type: f32, zero: 0 };
    case ScalarType.INT32:
      return { kind: INT32, type: i32, zero: 0 };
    case ScalarType.UINT32:
      return { kind: UINT32, type: u32, zero: 0 };
    case ScalarType.SINT32:
      return { kind: SINT32, type: i32, zero: 0 };
    case ScalarType.FIXED32:
      return { kind: FIXED32, type: u32, zero: 0 };
    case ScalarType.SFIXED32:
      return { kind: FIXED32, type: i32, zero: 0 };
    case ScalarType.INT64:
      return { kind: INT64, type: i64, zero: 0n };
    case ScalarType.UINT64:
      return { kind: INT64, type: u64, zero: 0n };
    case ScalarType.SINT64:
      return { kind: SINT64, type: i64, zero: 0n };
    case ScalarType.FIXED64:
      return { kind: FIXED64, type: u64, zero: 0n };
    case ScalarType.SFIXED64:
      return { kind: FIXED64, type: i64, zero: 0n };
    case ScalarType.BOOL:
      return { kind: BOOL, type: bool, zero: false };
    case ScalarType.STRING:
      return { kind: BYTES, type: text(), zero: "" };
    case ScalarType.BYTES:
      return { kind: BYTES, type: blob(), zero: new Uint8Array() };
  }
}

/** A 64-bit integer with `jstype = JS_STRING`. */
export function quotedInteger(label: string, field: Field): object {
  return numberAsText(label, field, {
    toText: String,
    fromText(value) {
      const number = typeof value === "string" && /^-?\d{1,20}$/.test(value) ? BigInt(value) : undefined;
      if (number !== undefined && (field.kind === "u64" ? BigInt.asUintN : BigInt.asIntN)(64, number) === number)
        return number;
      throw wrongValue(label, `a string of a whole number that fits ${field.kind}`, value, "string");
    },
  });
}

/** The bytes that a number of this kind takes in memory. */
export function sizeOf(kind: number): number {
  if (kind === BOOL) return 1;
  return kind === INT64 || kind === SINT64 || kind === FIXED64 ? 8 : 4;
}
