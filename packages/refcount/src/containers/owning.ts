import { wrongType } from "@offheap/pool";
import type { OwningContainers, RefcountHooks } from "./api.js";
import { List } from "./array.js";
import { Cell } from "./cell.js";
import type { Counting } from "./container.js";
import { HeldReference } from "./hold.js";
import { Table } from "./map.js";

/** `check` throws if a held value is gone. */
export function containersFor<R, Empty, Unset>(
  counting: Counting,
  unset: Unset,
  check: (value: unknown) => void,
): OwningContainers<R, Empty, Unset> {
  return {
    cell: (initial: unknown = unset) => new Cell(counting, initial, unset) as never,
    array: () => new List(counting),
    map: () => new Table(counting),
    hold(handle) {
      check(handle);
      return new HeldReference(handle, counting.release, check);
    },
  };
}

/** `cell`, `array`, `map` and `hold`, as a counter has them, for a type with its own hooks. */
export function owning<T>(hooks: RefcountHooks<T>): OwningContainers<T> {
  for (const name of ["retain", "release"] as const) {
    if (typeof hooks?.[name] !== "function") throw wrongType(name, "a function", hooks?.[name]);
  }
  const counting: Counting = {
    retain: (value) => value && hooks.retain(value as T),
    release: (value) => void (value && hooks.release(value as T)),
  };
  return containersFor(counting, undefined, () => {});
}
