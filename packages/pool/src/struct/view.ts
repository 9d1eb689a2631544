import { wrongType, wrongValue } from "../arguments.js";
import { OffheapError, showAddress } from "../errors.js";
import type { Struct } from "./api.js";

// A view's own state lies under symbols, which leaves every string free to name a field.
/** Held as a signed 32-bit number, which engines store without a box. */
export const ADDRESS: unique symbol = /* @__PURE__ */ Symbol("address");
export const LENGTH: unique symbol = /* @__PURE__ */ Symbol("length");
export const GUARD: unique symbol = /* @__PURE__ */ Symbol("guard");
const INSPECT: unique symbol = /* @__PURE__ */ Symbol.for("nodejs.util.inspect.custom");

/** In the debug build: which life of which block a view, and every view nested in it, was made for. */
export interface Guard {
  readonly name: string;
  readonly block: number;
  readonly life: number;
  readonly checkLive: (address: number) => number;
}

export interface ViewState {
  [ADDRESS]: number;
  [LENGTH]: number;
  [GUARD]: Guard | undefined;
}

export function checkGuard(guard: Guard | undefined): void {
  if (guard === undefined || guard.checkLive(guard.block) === guard.life) return;
  throw new OffheapError(
    "ERR_USE_AFTER_FREE",
    `This view of ${guard.name} at ${showAddress(guard.block)} was made before its block was freed, and the address ` +
      "has been reused. Do not keep a view past the free.",
  );
}

/** The byte address of a view, of a nested struct, or of an array's first element. */
export function addressOf(view: object): number {
  const address = (view as ViewState | undefined)?.[ADDRESS];
  if (address === undefined) throw wrongType("addressOf's argument", "a view", view);
  if (DEBUG) checkGuard((view as ViewState)[GUARD]);
  return address >>> 0;
}

/** A view's fields are accessors, so `{ ...view }` has its address and none of them. Storing it would zero them. */
export function refuseSpread(label: string, values: object): void {
  if (!Object.hasOwn(values, ADDRESS) || Object.getPrototypeOf(values) !== Object.prototype) return;
  throw new TypeError(
    `The values for ${label} were spread from a view, which copies none of its fields. ` +
      "Pass the view itself, or assign the fields that change.",
  );
}

export function badIndex(label: string, index: unknown, length: number): Error {
  return wrongValue(`An index of ${label}`, `a whole number below ${length}`, index);
}

export function badReuse(struct: Struct, reuse: unknown): Error {
  return wrongType("reuse", `a view of ${struct.name} from the same allocator`, reuse);
}

/** JSON has no bigint, so a 64-bit field prints as a string of digits. */
function forJson(value: unknown): unknown {
  return typeof value === "bigint" ? String(value) : value;
}

type Inspect = (value: unknown, options: unknown) => string;

/** What every view of `struct` inherits: how it prints. */
export function structViewBase(struct: Struct): object {
  const plain = (view: Record<string, unknown>, convert: (value: unknown) => unknown): object =>
    Object.fromEntries(Object.keys(struct.fields).map((key) => [key, convert(view[key])]));
  return {
    toJSON(this: Record<string, unknown>): object {
      return plain(this, forJson);
    },
    [INSPECT](this: Record<string, unknown>, _depth: number, options: unknown, inspect: Inspect): string {
      const fields = plain(this, (value) => value);
      return `${struct.name} ${inspect(fields, options)}`;
    },
  };
}

interface Elements extends ViewState, Iterable<unknown> {
  get(index: number): unknown;
}

/** What every array view inherits. */
export function arrayViewBase(): object {
  return {
    *[Symbol.iterator](this: Elements): Iterator<unknown> {
      for (let index = 0; index < this[LENGTH]; index++) yield this.get(index);
    },
    toJSON(this: Elements): unknown[] {
      return Array.from(this, forJson);
    },
    [INSPECT](this: Elements): unknown[] {
      return [...this];
    },
  };
}
