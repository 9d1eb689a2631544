import { verify } from "@offheap/diagnostics";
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
