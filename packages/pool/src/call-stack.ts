/** As arguments these fill 48 KiB of the call stack. V8 wants 40 KiB just to compile a function. */
const FILLER = /* @__PURE__ */ new Array(6144).fill(0);

/**
 * Overflows the call stack now if it is nearly full, so that the work which follows cannot be stopped halfway. It
 * takes a few microseconds.
 */
export function checkStackRoom(): void {
  Reflect.apply(Function.prototype as () => void, undefined, FILLER);
}
