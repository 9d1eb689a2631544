import { defineView, OffheapError, type ViewKind, viewToJSON, wrongType, wrongValue } from "@offheap/pool";
import type { Arena, Stamp } from "../arena/arena.js";

// A view is the JS object through which a message, a list, a oneof or bytes are used. Each read of a member makes a new
// one, which holds only its slot and a stamp, in private fields.

/** `word` is the slot's address divided by 4, which engines store without a box. */
export type ViewClass = new (word: number, stamp: Stamp) => object;

/** Reads the private fields of one class of views. */
export interface ViewAccess {
  /** It throws if the view is no longer valid. */
  readonly slotOf: (view: object) => number;
  readonly arenaOf: (view: object) => Arena;
  readonly codecOf: (view: object) => object;
}

const ACCESS: unique symbol = /* @__PURE__ */ Symbol("access");
const INSPECT: unique symbol = /* @__PURE__ */ Symbol.for("nodejs.util.inspect.custom");

let unseal: (sealed: SealedAccess) => ViewAccess;

/** Anyone can read a prototype's properties, but only this file can open this one. */
class SealedAccess {
  readonly #access: ViewAccess;

  constructor(access: ViewAccess) {
    this.#access = access;
  }

  static {
    unseal = (sealed) => sealed.#access;
  }
}

/** It is undefined unless `value` is a view from this package. */
export function accessOf(value: unknown): ViewAccess | undefined {
  const sealed = (value as { [ACCESS]?: SealedAccess } | null | undefined)?.[ACCESS];
  return sealed && unseal(sealed);
}

/** It is undefined unless `value` is a view of this codec. */
export function accessAs(codec: object, value: unknown): ViewAccess | undefined {
  const access = accessOf(value);
  return access?.codecOf(value as object) === codec ? access : undefined;
}

/** As `accessAs`, but it refuses any other value. `creator` is what the error calls the type. */
export function checkView(codec: object, value: unknown, creator: string): ViewAccess {
  const access = accessAs(codec, value);
  if (access === undefined) throw wrongInput("The value", `one that ${creator} created`, value);
  return access;
}

/** As `wrongType`, but it explains a spread copy of a view. */
export function wrongInput(what: string, expected: string, value: unknown): TypeError {
  const isSpread = (value as View | undefined)?.toJSON === viewToJSON && (value as object).constructor === Object;
  if (!isSpread) return wrongType(what, expected, value);
  return new TypeError(`${what} was spread from a view, which copies none of its contents. Use toObject(view).`);
}

export function checkIndex(index: unknown, length: number): void {
  if (typeof index !== "number" || index >>> 0 !== index || index >= length) {
    throw wrongValue("An index", `a whole number below ${length}`, index);
  }
}

/** What `toObject` asks of a view's codec. */
export interface Copier {
  toPlain(arena: Arena, slot: number): unknown;
}

interface Description<V> extends Pick<ViewKind<V>, "name" | "keys" | "indexed" | "toObject" | "toJSON"> {
  /** What `console.log` shows, where that is not the members or the elements. */
  readonly print?: (view: V) => unknown;
}

/** Makes the instances of a class known to `accessOf`, and to pool as views. */
export function registerView<V extends object>(prototype: V, access: ViewAccess, description: Description<V>): void {
  const { print, ...kind } = description;
  const { slotOf, arenaOf, codecOf } = access;
  Object.defineProperty(prototype, ACCESS, { value: new SealedAccess(access) });
  if (print) Object.defineProperty(prototype, INSPECT, { value: inspector(kind.name, print) });
  defineView(prototype, {
    memoryOf: (view) => arenaOf(view).memory,
    addressOf: (view) => slotOf(view),
    toObject: (view) => (codecOf(view) as Copier).toPlain(arenaOf(view), slotOf(view)),
    ...kind,
  });
}

/** Printing is how a stale view gets found, so it does not throw for one. */
function inspector<V>(name: string, print: (view: V) => unknown): (this: V) => unknown {
  return function () {
    try {
      return print(this);
    } catch (error) {
      if (error instanceof OffheapError) return `${name} <${error.code}>`;
      throw error;
    }
  };
}

export let slotOf: ViewAccess["slotOf"];
/** It leaves the view its old stamp, so that decoding into one message again and again makes no new ones. */
let checkedSlotOf: ViewAccess["slotOf"];
export let arenaOf: ViewAccess["arenaOf"];
export let codecOf: <Codec extends object>(view: View<Codec>) => Codec;

/** The base of the classes that are not generated. source.ts writes the same fields into those that are. */
export class View<Codec extends object = object> {
  readonly #word: number;
  #stamp: Stamp;
  readonly #codec: Codec;
  readonly toJSON = viewToJSON;

  constructor(word: number, stamp: Stamp, codec: Codec) {
    this.#word = word;
    this.#stamp = stamp;
    this.#codec = codec;
    // Freezing makes `Object.assign` onto a view throw, but the optimiser cannot remove a frozen view.
    if (DEBUG) Object.freeze(this);
  }

  static {
    slotOf = ((view: View) => {
      const slot = view.#word * 4;
      if (view.#stamp.expiredAt !== 0) view.#stamp = view.#stamp.check(slot).now();
      return slot;
    }) as typeof slotOf;
    checkedSlotOf = ((view: View) => {
      view.#stamp.check(view.#word * 4);
      return view.#word * 4;
    }) as typeof slotOf;
    arenaOf = ((view: View) => view.#stamp.arena) as typeof arenaOf;
    codecOf = (view) => view.#codec;
  }
}

/** The access to every subclass of `View`. */
export const VIEW_ACCESS: ViewAccess = { slotOf: checkedSlotOf, arenaOf, codecOf: codecOf as ViewAccess["codecOf"] };

/** A class of views, and the access to their fields. */
export interface BuiltClass {
  readonly Class: ViewClass;
  readonly access: ViewAccess;
}

/** A subclass of `View` with no members yet, for a host that forbids generated code. */
export function emptyClass(codec: object): BuiltClass {
  class Class extends View {
    constructor(word: number, stamp: Stamp) {
      super(word, stamp, codec);
    }
  }
  return { Class, access: VIEW_ACCESS };
}
