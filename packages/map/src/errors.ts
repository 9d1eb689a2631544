import { type Heap, OffheapError } from "@offheap/pool";

/** A value as an error shows it. */
function show(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.slice(0, 60));
  if (typeof value === "bigint") return `${value}n`;
  return Object(value) === value ? Object.prototype.toString.call(value) : String(value);
}

export function badArgument(what: string, expected: string, value: unknown, type: ErrorConstructor = TypeError): Error {
  return new type(`${what} must be ${expected}, got ${show(value)}`);
}

export function badInteger(what: string, max: number, value: unknown): Error {
  return badArgument(
    what,
    `a whole number from 0 to ${max}`,
    value,
    typeof value === "number" ? RangeError : TypeError,
  );
}

/** Why `entry` is not a live block of a map's heap. `staleCode` is for one that has been deleted. */
export function badEntry(
  name: string,
  heap: Heap,
  entry: unknown,
  staleCode: "ERR_DOUBLE_FREE" | "ERR_USE_AFTER_FREE",
): Error {
  if (typeof entry !== "number") return badArgument(`${name}: an entry`, "a number from entryOf", entry);
  return wasFreed(heap, entry)
    ? new OffheapError(staleCode, `${name}: the entry ${entry} has been deleted. Drop an entry when its key goes.`)
    : new OffheapError(
        "ERR_INVALID_HANDLE",
        `${name}: ${entry || "NULL"} is not an entry of this map. Pass what its entryOf returned, while the key is there.`,
      );
}

/** Only the heap can tell a freed block from any other address, and it does so in its refusal. */
function wasFreed(heap: Heap, address: number): boolean {
  try {
    heap.sizeOf(address as never);
    return false;
  } catch (error) {
    return (error as OffheapError).code === "ERR_USE_AFTER_FREE";
  }
}
