import { isU32, wrongType, wrongValue } from "../arguments.js";
import { kindOf } from "../view/kind.js";
import type { Field } from "./api.js";
import { readTagged } from "./scalars.js";

interface Rule {
  readonly type: "number" | "bigint" | "boolean";
  readonly expected: string;
  readonly fits: (value: never) => boolean;
  /** For generated code: a short test of `$` that only values that fit can pass. The rest go to `fits`. */
  readonly quick: string;
}

function integer(kind: string, bits: number): Rule {
  const signed = kind[0] === "i";
  const min = signed ? -(2 ** (bits - 1)) : 0;
  const max = min + 2 ** bits - 1;
  const narrowed = signed ? `$<<${32 - bits}>>${32 - bits}` : `($&${max})`;
  return {
    type: "number",
    expected: `a whole number from ${min} to ${max} (${kind})`,
    fits: (value: number) => Math.trunc(value) === value && value >= min && value <= max,
    quick: `${bits < 32 ? narrowed : signed ? "($|0)" : "$>>>0"}===$`,
  };
}

function rule(expected: string, fits: Rule["fits"], quick: string, type: Rule["type"] = "number"): Rule {
  return { type, expected, fits, quick };
}

const RULES: Partial<Record<Field["kind"], Rule>> = {
  u8: /* @__PURE__ */ integer("u8", 8),
  i8: /* @__PURE__ */ integer("i8", 8),
  u16: /* @__PURE__ */ integer("u16", 16),
  i16: /* @__PURE__ */ integer("i16", 16),
  u32: /* @__PURE__ */ integer("u32", 32),
  i32: /* @__PURE__ */ integer("i32", 32),
  f32: /* @__PURE__ */ rule(
    "a number that fits an f32",
    (n: number) => Number.isFinite(Math.fround(n)) || !Number.isFinite(n),
    "$*$<1e77",
  ),
  f64: /* @__PURE__ */ rule("a number", () => true, ""),
  u64: /* @__PURE__ */ rule(
    "a bigint that fits a u64",
    (n: bigint) => BigInt.asUintN(64, n) === n,
    "BigInt.asUintN(64,$)===$",
    "bigint",
  ),
  i64: /* @__PURE__ */ rule(
    "a bigint that fits an i64",
    (n: bigint) => BigInt.asIntN(64, n) === n,
    "BigInt.asIntN(64,$)===$",
    "bigint",
  ),
  bool: /* @__PURE__ */ rule("true or false", () => true, "", "boolean"),
  ref: /* @__PURE__ */ rule("a handle or NULL", isU32, "$>>>0===$"),
  // WebAssembly gives an address above 2 GiB as a negative number.
  ptr: /* @__PURE__ */ rule("an address of 32 bits or NULL", (n: number) => isU32(n) || (n | 0) === n, "$>>>0===$"),
  tagged: /* @__PURE__ */ rule(
    "a handle, NULL or an odd signed 32-bit number",
    (n: number) => readTagged(n >>> 0) === n,
    "($&1?$|0:$>>>0)===$",
  ),
  weakRef: /* @__PURE__ */ rule(
    "a weak reference or NULL",
    (n: number) => Number.isSafeInteger(n) && n >= 0,
    "$>=0&&Number.isSafeInteger($)",
  ),
};

function ruleFor(field: Field): Rule {
  const found = RULES[field?.kind];
  if (found === undefined) throw wrongType("field", "a field of one value, such as u32 or bool", field);
  return found;
}

/** Throws a RangeError or a TypeError, which begins with `label`, unless `field` can hold `value`. An `f32` may round it. */
export function checkFit(label: string, field: Field, value: unknown): void {
  const { type, expected, fits } = ruleFor(field);
  if (typeof value !== type || !fits(value as never)) throw wrongValue(label, expected, value, type);
}

/** As `checkFit`, but it returns what to store, and a `ptr` also takes a view in `memory` that stands for its address. */
export function fitted(memory: object, label: string, field: Field, value: unknown): unknown {
  const kind = typeof value === "object" && field.kind === "ptr" ? kindOf(value) : undefined;
  if (kind?.isPointer) {
    if (kind.memoryOf(value) === memory) return kind.addressOf(value);
    throw new TypeError(`${label} cannot point at this ${kind.name}, which is in another Memory`);
  }
  checkFit(label, field, value);
  return value;
}

/** An expression that is true of `variable` only if it fits, and of nearly all values that do. */
export function quickFit(field: Field, variable: string): string {
  const { type, quick } = ruleFor(field);
  return `typeof ${variable}=="${type}"${quick && `&&${quick.replaceAll("$", () => variable)}`}`;
}
