import { wrongType } from "../arguments.js";
import { kindOf, viewToJSON } from "./kind.js";

/** These have members, such as `length` and `size`, that could pass for fields. */
const CONTAINERS = /^(?:Date|Map|Set|Promise|.*Array|.*ArrayBuffer|DataView)$/;

/**
 * Refuses `values` unless it can fill a struct or a message of this name and these keys: a plain object, an instance
 * of the user's own class, or a view of that name. A hot path can skip the call when
 * `values?.constructor === Object && values.toJSON === undefined`.
 */
export function checkValues(name: string, keys: readonly string[], values: unknown): asserts values is object {
  const what = `The values for ${name}`;
  if (typeof values !== "object" || values === null) throw wrongType(what, "an object", values);
  const kind = kindOf(values);
  if (kind !== undefined) {
    if (kind.name !== name || kind.indexed || keys.some((key) => kind.keys?.includes(key) === false)) {
      const other = kind.name === name ? "another " : "";
      throw new TypeError(
        `${what} must be an object or a view of ${name}, got a view of ${other}${kind.name}. Use toObject(view).`,
      );
    }
    return;
  }
  if ((values as { toJSON?: unknown }).toJSON === viewToJSON) {
    throw new TypeError(`${what} were spread from a view, which copies none of its fields. Spread toObject(view).`);
  }
  // The tag, unlike `instanceof`, also knows the objects of another realm.
  const tag = Object.prototype.toString.call(values).slice(8, -1);
  if (tag !== "Object" && (CONTAINERS.test(tag) || !keys.some((key) => key in values))) {
    throw new TypeError(`${what} must be an object with its fields, got ${tag === "Array" ? "an array" : `a ${tag}`}`);
  }
}
