import { checkFit, type Field, utf8Length, wrongType, wrongValue } from "@offheap/pool";

const WHAT = "The fallback";

/** Refuses a fallback that could not be stored in `field`, or in a text if there is none. */
export function checkFallback(fallback: unknown, field: Field | undefined): void {
  if (field !== undefined && field.kind !== "utf8") {
    checkFit(WHAT, field, fallback);
    return;
  }
  if (typeof fallback !== "string") throw wrongType(WHAT, "a string", fallback);
  // Measuring also refuses a lone surrogate.
  const bytes = utf8Length(fallback);
  if (field !== undefined && (bytes > field.size || fallback.includes("\0"))) {
    throw wrongValue(WHAT, `up to ${field.size} bytes, with no NUL`, fallback, "string");
  }
}
