import { OffheapError } from "@offheap/pool";
import type { RefCounter } from "./api.js";
import type { RefcountHooks } from "./containers/api.js";

/** Has `@offheap/refcount-transform` write this file's `retain` and `release` calls for `Rc` values. */
export function autoRefcount(counter: RefCounter): void;
/** The same for the type `T`, with your own hooks. */
export function autoRefcount<T>(hooks: RefcountHooks<T>): void;
export function autoRefcount(): void {
  throw new OffheapError(
    "ERR_NOT_COMPILED",
    "autoRefcount() ran, so this file was not transformed and its references would not be counted. " +
      "Add the plugin from @offheap/refcount-transform to your build.",
  );
}
