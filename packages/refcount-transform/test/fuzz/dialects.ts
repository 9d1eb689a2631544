/** How a generated program makes, reads and links its values. `target` is never empty. */
export interface Dialect {
  readonly name: "counted" | "hooks";
  /** The declarations of world.ts, whose values come from worlds.ts. */
  readonly world: string;
  readonly marker: string;
  /** What `risky` uses. */
  readonly helpers: string;
  make(next: string): string;
  /** `make` of the variable that is called `next`. */
  readonly shorthand: string;
  /** As `make`, but of a type that may be empty. */
  tryMake(next: string): string;
  /** As `make`, but it may throw once the value exists. */
  risky(next: string): string;
  /** A new value with the elements of `target`. */
  copy(target: string): string;
  view(target: string): string;
  element(target: string, index: number): string;
  elements(target: string): string;
  store(target: string, operator: string, value: string): string;
  storeElement(target: string, index: number, value: string): string;
}

const SHARED = `
export declare const NONE: Empty;
export type Maybe = Ref | Empty;
export type Pair = [Maybe, Maybe];
export type Sides = { next: Maybe; size: number; other: Maybe };
export type Fn = (a: Maybe, b: Maybe) => Maybe;
export declare function fail(): never;
export declare function caught(error: unknown): void;
export declare function spawn(task: Promise<void>): void;
`;

export const counted: Dialect = {
  name: "counted",
  world: `
import { array, type Null, ref, struct, u32, type Allocator } from "@offheap/pool";
import type { Rc, RefCounter } from "@offheap/refcount";
const Node = struct("Node", { id: u32, next: ref("Node"), kids: array(ref("Node"), 2) });
export type Ref = Rc<"Node">;
type Empty = Null;
export declare const hooks: RefCounter;
export declare const owned: RefCounter;
export declare const nodes: Allocator<typeof Node, "counted">;
${SHARED}`,
  marker: "autoRefcount(hooks);",
  helpers: "function checked(value: Ref): Ref { if (flip() && flip()) fail(); return value; }",
  make: (next) => `nodes.alloc({ next: ${next}, id: ++serial })`,
  shorthand: "nodes.alloc({ next, kids: [other, next], id: ++serial })",
  tryMake: (next) => `nodes.tryAlloc({ next: ${next}, id: ++serial })`,
  risky: (next) => `checked(nodes.alloc({ next: ${next}, id: ++serial }))`,
  copy: (target) => `nodes.alloc({ kids: nodes.view(${target}).kids, id: ++serial })`,
  view: (target) => `nodes.view(${target})`,
  element: (target, index) => `nodes.view(${target}).kids.get(${index})`,
  elements: (target) => `nodes.view(${target}).kids`,
  store: (target, operator, value) => `nodes.view(${target}).next ${operator} ${value}`,
  storeElement: (target, index, value) => `nodes.view(${target}).kids.set(${index}, ${value})`,
};

export const hooks: Dialect = {
  name: "hooks",
  world: `
import type { OwningContainers, RefcountHooks } from "@offheap/refcount";
export declare class Ref {
  private brand: 1;
  readonly id: number;
  readonly next: Maybe;
  constructor(next: Maybe, id: number);
  link(next: Maybe): void;
  /** @refcount borrowed */
  peek(): Maybe;
}
type Empty = null;
export declare const hooks: RefcountHooks<Ref>;
export declare const owned: OwningContainers<Ref>;
export declare const nodes: typeof Ref;
${SHARED}`,
  marker: "autoRefcount<Ref>(hooks);",
  helpers: `class Late extends nodes {
    size = flip() && flip() && flip() ? fail() : 0;
    constructor(next: Maybe, id: number) { super(next, id); if (flip() && flip()) fail(); }
  }`,
  make: (next) => `new nodes(${next}, ++serial)`,
  shorthand: "new nodes(next, ++serial)",
  tryMake: (next) => `(new nodes(${next}, ++serial) as Maybe)`,
  risky: (next) => `new Late(${next}, ++serial)`,
  copy: (target) => `new nodes(${target}.next, ++serial)`,
  view: (target) => target,
  element: (target) => `${target}.peek()`,
  elements: () => "",
  store: (target, _, value) => `${target}.link(${value})`,
  storeElement: (target, _, value) => `${target}.link(${value})`,
};
