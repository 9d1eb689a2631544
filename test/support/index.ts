import { readFileSync } from "node:fs";
import { verify } from "@offheap/diagnostics";
import * as hooks from "@offheap/pool/debug";
import { expect } from "vitest";

/** Which build this test project asked for. */
export const debug = process.env.OFFHEAP_BUILD === "debug";

/** What `action` throws. Fails the test if it returns. */
export function thrown(action) {
  try {
    action();
  } catch (error) {
    return error;
  }
  return expect.unreachable("expected a throw");
}

/** The `code` of what `action` throws, or the error itself when it has none. */
export function codeOf(action) {
  const error = thrown(action);
  return error.code ?? error;
}

/** Fails the test if `verify` finds a problem. The release build has no `verify`, so there it does nothing. */
export function expectSound(memory) {
  if (debug) expect(verify(memory)).toEqual([]);
}

/** Turns the sanitizer on and off in a Memory, and off when disposed. In the release build it stays off. */
export function sanitizerSwitch(memory) {
  let stop: (() => void) | undefined;
  function turn(on) {
    if (on && debug) stop ??= hooks.observe(memory, { sanitize: true, onAlloc() {}, onFree() {}, history: () => "" });
    else stop = void stop?.();
  }
  return { turn, toggle: () => turn(!stop), [Symbol.dispose]: () => turn(false) };
}

/** The number of the line that ends in the comment `mark`, in the file at `url`. */
export function lineOf(url, mark) {
  return (
    readFileSync(new URL(url), "utf8")
      .split(/\r?\n/)
      .findIndex((line) => line.endsWith(`// ${mark}`)) + 1
  );
}
