import { traced } from "@offheap/pool/debug";
import type { Held } from "./api.js";

/** Owns `value`, and releases it the first time that it is disposed. */
export function hold<T extends number>(value: T, release: (handle: number) => void): Held<T> {
  let owned: number = value;
  const dispose = (): void => {
    const handle = owned;
    owned = 0;
    release(handle);
  };
  return { value, [Symbol.dispose]: DEBUG ? traced(dispose) : dispose };
}
