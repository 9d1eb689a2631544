import { isU32, wrongType, wrongValue } from "../arguments.js";
import type { RawArrays } from "../memory/api.js";
import type { Field } from "./api.js";

export type ArrayName = Exclude<keyof RawArrays, "buffer">;

/** The typed array that holds a field of one word, or undefined for text and for nested fields. */
export function arrayNameOf({ kind }: Field): ArrayName | undefined {
  switch (kind) {
    case "utf8":
    case "array":
    case "tail":
    case "struct":
      return undefined;
    case "bool":
      return "u8";
    case "ref":
    case "ptr":
    case "tagged":
      return "u32";
    case "weakRef":
      return "f64";
    default:
      return kind;
  }
}

export function shiftOf(field: Field): number {
  return 31 - Math.clz32(field.size);
}

/** An immediate keeps its sign; an address has none. */
export function readTagged(word: number): number {
  return word & 1 ? word | 0 : word;
}

/** Makes an object a number or a bigint before the array to store in is chosen, since that code could grow the memory. */
export function primitive(value: unknown): unknown {
  return (typeof value === "object" && value !== null) || typeof value === "function" ? -(-value) : value;
}

/** For the debug build: a function that throws unless a value fits `field`. */
export function fitCheck(field: Field, label: string): (value: unknown) => void {
  const { kind, size } = field;
  const check =
    (expected: string, fits: (value: never) => boolean, type = "number") =>
    (value: unknown): void => {
      if (typeof value !== type || !fits(value as never)) throw wrongValue(label, expected, value, type);
    };

  switch (kind) {
    case "bool":
      return check("true or false", () => true, "boolean");
    case "f64":
      return check("a number", () => true);
    case "f32":
      return check("a number that fits an f32", (n: number) => Number.isFinite(Math.fround(n)) || !Number.isFinite(n));
    case "u64":
      return check("a bigint that fits a u64", (n: bigint) => BigInt.asUintN(64, n) === n, "bigint");
    case "i64":
      return check("a bigint that fits an i64", (n: bigint) => BigInt.asIntN(64, n) === n, "bigint");
    case "ref":
    case "ptr":
      return check("a handle or NULL", isU32);
    case "tagged":
      return check("a handle, NULL or an odd signed 32-bit number", (n: number) => readTagged(n >>> 0) === n);
    case "weakRef":
      return check("a weak reference or NULL", (n: number) => Number.isSafeInteger(n) && n >= 0);
    default: {
      const min = kind.startsWith("i") ? -(2 ** (8 * size - 1)) : 0;
      const max = min + 2 ** (8 * size) - 1;
      return (value) => {
        if (typeof value === "number" && Math.trunc(value) === value && value >= min && value <= max) return;
        throw wrongValue(label, `a whole number from ${min} to ${max} (${kind})`, value);
      };
    }
  }
}

export function badInit(label: string, value: unknown): Error {
  return wrongType(`The values for ${label}`, "an object", value);
}
