import { type Memory, OffheapError } from "@offheap/pool";
import type { List } from "../api.js";
import type { Arena } from "../arena/arena.js";
import { CAPACITY, LENGTH } from "../arena/slot.js";
import { CHECK, ViewSource } from "./source.js";
import { accessOf, arenaOf, type BuiltClass, emptyClass, registerView, slotOf, type ViewClass } from "./view.js";

const METHODS = ["add", "get", "set", "pop", "insert", "remove", "swap", "sort", "resize", "reserve"] as const;
const KEYED_METHODS = ["lookup", "put", "has", "delete"];
const WORDS = { length: LENGTH, capacity: CAPACITY };

type Method = (typeof METHODS)[number] | "push";

/** The methods of `List`, each with the list's arena and slot before its own arguments. `reset` is its `clear`. */
export type ListOperations = {
  [Name in Method]: (arena: Arena, slot: number, ...values: Parameters<List<unknown>[Name]>) => unknown;
} & { reset(arena: Arena, slot: number): void };

/** The bodies of the methods that generated code does itself. Their arguments are `a` and `b`. */
export type QuickMethods = Partial<Record<Method, string>>;

function refuseCount(): never {
  throw new TypeError("A list's push takes exactly one value. Call it once for each value.");
}

/** It is not a generator, since the optimiser cannot remove one. */
class ListIterator implements IterableIterator<unknown> {
  #index = 0;
  readonly #list: List<unknown>;

  constructor(list: List<unknown>) {
    this.#list = list;
  }

  next(): IteratorResult<unknown> {
    const done = this.#index >= this.#list.length;
    return { done, value: done ? undefined : this.#list.get(this.#index++) } as IteratorResult<unknown>;
  }

  [Symbol.iterator](): this {
    return this;
  }
}

function iterate(this: List<unknown>): Iterator<unknown> {
  return new ListIterator(this);
}

/** A delete moves the last entry back, so a walk by position would miss it. This gives those of the first entries that stay. */
function* iterateEntries(this: List<object>): Iterator<unknown> {
  for (const entry of Array.from({ length: this.length }, (_, index) => this.get(index))) {
    // Reading the length throws once the list itself has expired.
    if (this.length > 0 && isValid(entry)) yield entry;
  }
}

function isValid(view: object): boolean {
  try {
    accessOf(view)?.slotOf(view);
    return true;
  } catch (error) {
    if (error instanceof OffheapError) return false;
    throw error;
  }
}

function generate(
  memory: Memory,
  codec: ListOperations,
  quickMethods: (source: ViewSource) => QuickMethods,
): BuiltClass | undefined {
  const source = new ViewSource(memory);
  const quick = quickMethods(source);
  const parametersOf = (name: Method): string[] => ["a", "b"].slice(0, codec[name].length - 2);
  const body = (name: Method): string =>
    quick[name] ?? `return ${source.delegate(codec, name, 0, ...parametersOf(name))}`;
  const members = [
    ...Object.entries(WORDS).map(([name, index]) => `get ${name}(){${CHECK}return ${source.u32("this.#w", index)}}`),
    ...METHODS.map((name) =>
      name === "add" ? source.boundMethod(name, [], body(name)) : `${name}(${parametersOf(name)}){${body(name)}}`,
    ),
    source.boundMethod("push", ["a"], `arguments.length-2&&${source.use(refuseCount)}();${body("push")}`),
    `clear(){${source.delegate(codec, "reset", 0)}}`,
  ];
  return source.compile(codec, members.join("\n"));
}

function closeOver(codec: ListOperations): BuiltClass {
  const built = emptyClass(codec);
  const define = (name: string, member: PropertyDescriptor & ThisType<object>): void =>
    void Object.defineProperty(built.Class.prototype, name, member);
  for (const [name, index] of Object.entries(WORDS)) {
    define(name, {
      get(): number {
        return arenaOf(this).raw().u32[(slotOf(this) >>> 2) + index];
      },
    });
  }
  for (const name of METHODS) {
    define(name, {
      value(first: never, second: never): unknown {
        return codec[name](arenaOf(this), slotOf(this), first, second);
      },
    });
  }
  define("clear", {
    value(): void {
      codec.reset(arenaOf(this), slotOf(this));
    },
  });
  define("push", {
    value(...values: unknown[]): void {
      if (values.length !== 1) refuseCount();
      codec.push(arenaOf(this), slotOf(this), values[0]);
    },
  });
  return built;
}

export function listClass(
  memory: Memory,
  codec: ListOperations,
  quick: (source: ViewSource) => QuickMethods,
  isKeyed: boolean,
): ViewClass {
  const { Class, access } = generate(memory, codec, quick) ?? closeOver(codec);
  Object.defineProperty(Class.prototype, Symbol.iterator, { value: isKeyed ? iterateEntries : iterate });
  for (const name of isKeyed ? KEYED_METHODS : []) {
    Object.defineProperty(Class.prototype, name, {
      value(this: object, first: never, second: never): unknown {
        return codec[name as "set"](access.arenaOf(this), access.slotOf(this), first, second);
      },
    });
  }
  registerView(Class.prototype, access, { name: "List", indexed: true });
  return Class;
}
