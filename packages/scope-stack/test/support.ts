import { createMemory, f32, struct, tail, u16, u32 } from "@offheap/pool";
import { createScopeStack } from "@offheap/scope-stack";

export { codeOf, debug, expectSound, thrown } from "../../../test/support/index.js";

export const PAGE = 16384;
export const Vec3 = struct("Vec3", { x: f32, y: f32, z: f32 });
export const Run = struct("Run", { id: u32, items: tail(u16) });

/** A stack in a Memory of its own, and a log for clean-ups to write to. */
export function setUp(options = {}, maxBytes = 2 ** 24) {
  const memory = createMemory({ maxBytes });
  const log = [];
  const note = (entry) => () => void log.push(entry);
  return { memory, stack: createScopeStack(memory, options), log, note };
}

export const fail = (error) => () => {
  throw error;
};

/** A chain of errors as nested `[error, suppressed]` pairs, with a code in place of an error that has one. */
export function shapeOf(error) {
  return error?.name === "SuppressedError" ? [shapeOf(error.error), shapeOf(error.suppressed)] : (error?.code ?? error);
}
