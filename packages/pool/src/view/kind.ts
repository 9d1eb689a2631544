import { wrongType } from "../arguments.js";
import type { Plain, ViewKind } from "./api.js";

/** Where a view's prototype has its `ViewKind`. */
export const KIND: unique symbol = /* @__PURE__ */ Symbol("kind");

export interface Indexed {
  readonly length: number;
  get(index: number): unknown;
  set(index: number, value: unknown): void;
}

export function kindOf(value: unknown): ViewKind<unknown> | undefined {
  return (value as { [KIND]?: ViewKind<unknown> } | null | undefined)?.[KIND];
}

function checkView(what: string, value: unknown): ViewKind<unknown> {
  const kind = kindOf(value);
  if (kind === undefined) throw wrongType(what, "a view", value);
  return kind;
}

/** The byte address of a view, of a nested struct, or of an array's first element. */
export function addressOf(view: object): number {
  return checkView("addressOf's argument", view).addressOf(view);
}

/** A plain object or array of what `convert` makes of each member. */
export function mapMembers(view: unknown, kind: ViewKind<unknown>, convert: (member: unknown) => unknown): unknown {
  kind.addressOf(view);
  if (kind.indexed) {
    const elements = view as Indexed;
    return Array.from({ length: elements.length }, (_, index) => convert(elements.get(index)));
  }
  const copy: Record<string, unknown> = {};
  for (const key of kind.keys ?? []) {
    const value = convert((view as Record<string, unknown>)[key]);
    if (key !== "__proto__") copy[key] = value;
    else Object.defineProperty(copy, key, { value, enumerable: true, writable: true, configurable: true });
  }
  return copy;
}

export function copyOf(value: unknown): unknown {
  const kind = typeof value === "object" ? kindOf(value) : undefined;
  if (kind === undefined) return value;
  return kind.toObject ? kind.toObject(value) : mapMembers(value, kind, copyOf);
}

/** A deep, plain copy of a view or a message. A handle in it stays a number, and is not followed or retained. */
export function toObject<V extends object>(view: V): Plain<V> {
  checkView("toObject's argument", view);
  return copyOf(view) as Plain<V>;
}

/** JSON has no bigint, so a 64-bit field prints as a string of digits. */
function forJson(value: unknown): unknown {
  return typeof value === "bigint" ? String(value) : value;
}

function jsonOf(view: unknown, advice: string): unknown {
  const kind = kindOf(view);
  if (kind === undefined) throw new TypeError(`This was spread from a view, and has none of its fields. ${advice}.`);
  if (kind.toJSON) return kind.toJSON(view);
  return kind.keys || kind.indexed ? mapMembers(view, kind, forJson) : forJson(copyOf(view));
}

/**
 * Every view has this as its own `toJSON`. So a spread copy has it too, which marks that copy, and `structuredClone`
 * throws. Its error shows this function's source, which therefore names the way out.
 */
export function viewToJSON(this: unknown): unknown {
  return jsonOf(this, "Copy a view with toObject(view)");
}
