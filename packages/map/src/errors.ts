import { type Heap, OffheapError, wrongType } from "@offheap/pool";

/** Why `entry` is not a live block of a map's heap. `staleCode` is for one that has been deleted. */
export function badEntry(
  name: string,
  heap: Heap,
  entry: unknown,
  staleCode: "ERR_DOUBLE_FREE" | "ERR_USE_AFTER_FREE",
): Error {
  if (typeof entry !== "number") return wrongType(`${name}: an entry`, "a number from entryOf", entry);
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
