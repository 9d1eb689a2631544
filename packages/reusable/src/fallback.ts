import { checkInteger, type Field, utf8Length, wrongType, wrongValue } from "@offheap/pool";

const WHAT = "The fallback";
const TYPES: Record<string, string> = { utf8: "string", bool: "boolean", u64: "bigint", i64: "bigint" };

/** Refuses a fallback that could not be stored in `field`, or in a text if there is none. */
export function checkFallback(fallback: unknown, field: Field | undefined): void {
  const { kind, size } = field ?? { kind: "utf8", size: Number.POSITIVE_INFINITY };
  const type = TYPES[kind] ?? "number";
  if (typeof fallback !== type) throw wrongType(WHAT, `a ${type}`, fallback);
  const misfit = (expected: string): Error => wrongValue(WHAT, expected, fallback, type);

  if (typeof fallback === "string") {
    if (utf8Length(fallback) > size || (field && fallback.includes("\0")))
      throw misfit(`up to ${size} bytes, with no NUL`);
  } else if (typeof fallback === "bigint") {
    if (BigInt[kind === "u64" ? "asUintN" : "asIntN"](64, fallback) !== fallback)
      throw misfit(`in the range of ${kind}`);
  } else if (kind === "f32") {
    if (Number.isFinite(fallback) && !Number.isFinite(Math.fround(fallback as number)))
      throw misfit("in the range of f32");
  } else if (/^[ui]\d/.test(kind)) {
    const min = kind.startsWith("i") ? -(2 ** (8 * size - 1)) : 0;
    checkInteger(WHAT, fallback, min, min + 2 ** (8 * size) - 1);
  }
}
