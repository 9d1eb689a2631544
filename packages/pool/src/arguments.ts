/** A value as an error shows it. It runs none of the value's own code. */
export function show(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.length > 60 ? `${value.slice(0, 60)}…` : value);
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value === "function") return "a function";
  if (typeof value === "object" && value !== null) return Array.isArray(value) ? "an array" : "an object";
  return String(value);
}

/** The error for an argument of the wrong type: "`what` must be `expected`, got `value`". */
export function wrongType(what: string, expected: string, value: unknown): TypeError {
  return new TypeError(`${what} must be ${expected}, got ${show(value)}`);
}

/** A RangeError for a value of the right `type`, and a TypeError for any other. */
export function wrongValue(what: string, expected: string, value: unknown, type = "number"): Error {
  const error = wrongType(what, expected, value);
  return typeof value === type ? new RangeError(error.message) : error;
}

export function isU32(value: unknown): value is number {
  return typeof value === "number" && value >>> 0 === value;
}

/** Returns `value` if it is a whole number in the range. Otherwise it throws an error that shows it. */
export function checkInteger(what: string, value: unknown, min = 0, max = 2 ** 32): number {
  if (typeof value === "number" && Number.isInteger(value) && value >= min && value <= max) return value;
  throw wrongValue(what, `a whole number from ${min} to ${max}`, value);
}

/** Returns `value` if it is a power of two up to `max`. */
export function checkAlign(value: unknown, max: number): number {
  if (isU32(value) && value > 0 && value <= max && (value & (value - 1)) === 0) return value;
  throw wrongValue("align", `a power of two up to ${max}`, value);
}

export function checkObject(what: string, value: unknown): void {
  if (typeof value !== "object" || value === null) throw wrongType(what, "an object", value);
}

/** Refuses what is not an object, and a misspelt option, which would otherwise be ignored in silence. */
export function checkOptions(options: object, known: readonly string[]): void {
  checkObject("options", options);
  const unknown = Object.keys(options).find((key) => !known.includes(key));
  if (unknown !== undefined) throw new TypeError(`Unknown option ${show(unknown)}. Known: ${known.join(", ")}`);
}

/** Refuses a value that is given, but is not of this type. */
export function checkOptional(what: string, value: unknown, type: "function" | "string" | "boolean"): void {
  if (value !== undefined && typeof value !== type) throw wrongType(what, `a ${type}`, value);
}

/**
 * Whether it is a `Uint8Array`, of this realm or another, such as a test runner's sandbox. It refuses one that is detached,
 * which would pass for an empty one.
 */
export function isBytes(value: unknown): value is Uint8Array {
  return (value instanceof Uint8Array && ArrayBuffer.isView(value) && value.length > 0) || isOtherBytes(value);
}

function isOtherBytes(value: unknown): boolean {
  if (!ArrayBuffer.isView(value) || (value as Uint8Array)[Symbol.toStringTag] !== "Uint8Array") return false;
  try {
    if (value.byteLength === 0) Uint8Array.prototype.at.call(value, 0);
    return true;
  } catch (error) {
    if ((error as Error).name !== "TypeError") throw error;
    throw new TypeError(
      "This Uint8Array is detached: its buffer was transferred, or its memory has grown. Get it again.",
    );
  }
}

export function alignUp(value: number, align: number): number {
  return Math.ceil(value / align) * align;
}
