import { checkObject, checkOptions, show } from "../arguments.js";
import { OffheapError } from "../errors.js";
import type { ViewKind } from "./api.js";
import { type Indexed, KIND, kindOf, mapMembers, viewToJSON } from "./kind.js";

type Inspect = (value: unknown, options: unknown) => string;

function inspectView(this: object, _depth: number, options: unknown, inspect: Inspect): unknown {
  const kind = kindOf(this) as ViewKind<unknown>;
  try {
    if (!kind.keys && !kind.indexed) return kind.toObject?.(this);
    const members = mapMembers(this, kind, (member) => member);
    return kind.indexed ? members : `${kind.name} ${inspect(members, options)}`;
  } catch (error) {
    // Printing is how a stale view gets found, so it must not throw.
    if (error instanceof OffheapError) return `${kind.name} <${error.code}>`;
    throw error;
  }
}

const memoryNumbers = /* @__PURE__ */ new WeakMap<object, number>();
let memories = 0;

/** A view has no own fields to compare, so without this tag a test of deep equality would pass for any two. */
function tagOfView(this: object): string | undefined {
  const kind = kindOf(this) as ViewKind<unknown>;
  if (!Object.hasOwn(this, "toJSON") || Object.hasOwn(this, KIND)) return undefined;
  try {
    const memory = kind.memoryOf(this);
    if (!memoryNumbers.has(memory)) memoryNumbers.set(memory, ++memories);
    return `${kind.name} at ${kind.addressOf(this)} in Memory ${memoryNumbers.get(memory)}`;
  } catch (error) {
    if (error instanceof OffheapError) return `${kind.name} <${error.code}>`;
    throw error;
  }
}

/** The number that a property key spells, or undefined for a name. */
function indexOf(key: string | symbol): number | undefined {
  return typeof key === "string" && String(Number(key)) === key ? Number(key) : undefined;
}

/** An index of a view that has no elements is refused, or one with a `length` would read as an array of holes. */
function indexFor(view: object, key: string | symbol): number | undefined {
  const index = indexOf(key);
  const kind = index === undefined ? undefined : kindOf(view);
  if (kind?.indexed) return index;
  if (kind !== undefined && "length" in view)
    throw new TypeError(`${kind.name} has no elements. Index its value or field.`);
  return undefined;
}

/** WebAssembly takes any object for 0, and a module would then write to that address. */
function toPrimitive(this: object, hint: string): number | string {
  const kind = kindOf(this);
  if (kind?.isPointer && hint !== "string") return kind.addressOf(this);
  if (kind && hint === "number") throw new TypeError(`A view of ${kind.name} is not a number. Pass addressOf(view).`);
  return (typeof this.toString === "function" ? this.toString : Object.prototype.toString).call(this);
}

/** It ends every view's chain of prototypes, so only the keys that a view does not have reach it. */
const catchAll: object = /* @__PURE__ */ new Proxy(
  { [Symbol.toPrimitive]: toPrimitive },
  {
    get(target, key, view: Indexed) {
      const index = indexFor(view, key);
      return index === undefined ? Reflect.get(target, key, view) : view.get(index);
    },
    // This trap is not told which view is asked. Array methods ask only below `length`, and skip a missing index.
    has: (target, key) => indexOf(key) !== undefined || key in target,
    set(_target, key, value, view: Indexed) {
      const index = indexFor(view, key);
      if (index === undefined) {
        throw new TypeError(`${kindOf(view)?.name ?? "This view"} has no field ${show(key)}. Check its spelling.`);
      }
      view.set(index, value);
      return true;
    },
  },
);

/**
 * Makes the instances of a class views: they print, `toObject` and `addressOf` take them, and a store to a misspelt
 * property throws. The class must keep its state in `#private` fields, and have the field `toJSON = viewToJSON`.
 */
export function defineView<V extends object>(prototype: V, kind: ViewKind<V>): void {
  checkObject("prototype", prototype);
  checkOptions(kind, ["name", "memoryOf", "addressOf", "keys", "indexed", "isPointer", "toObject", "toJSON"]);
  Object.defineProperties(prototype, {
    [KIND]: { value: Object.freeze({ ...kind }) },
    [Symbol.toStringTag]: { get: tagOfView },
    // A constructor that assigns the field finds this, and so does not reach the proxy.
    toJSON: { value: viewToJSON, writable: true },
  });
  const inspect = Symbol.for("nodejs.util.inspect.custom");
  if (!(inspect in prototype)) Object.defineProperty(prototype, inspect, { value: inspectView });

  let root: object = prototype;
  while (Object.getPrototypeOf(root) !== Object.prototype) root = Object.getPrototypeOf(root);
  // A base class that several kinds share has it already.
  if (root !== catchAll) Object.setPrototypeOf(root, catchAll);
}
