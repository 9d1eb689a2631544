import { OffheapError, showAddress } from "../errors.js";
import type { ViewGuard } from "./guard-api.js";

/** The error for a view that was kept past its block's end. */
export function staleView(name: string, handle: number, history = ""): OffheapError {
  return new OffheapError(
    "ERR_USE_AFTER_FREE",
    `${name}: the block ${showAddress(handle)} has been freed since this view was made. ` +
      `Do not keep a view past the free; toObject(view) makes a copy.${history}`,
  );
}

/** For blocks whose lives nobody knows. */
export const UNGUARDED: ViewGuard = { stamp: 0, stampOf: () => 0, renew: () => 0 };

/** Asks `checkLive` at every use, since no view's stamp equals NaN. */
export function guardAsking(name: string, checkLive: (handle: number) => number): ViewGuard {
  return {
    stamp: Number.NaN,
    stampOf: checkLive,
    renew(handle, life) {
      if (checkLive(handle) !== life) throw staleView(name, handle);
      return life;
    },
  };
}
