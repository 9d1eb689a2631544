import type { Field, OwningField } from "../struct/api.js";
import { owningOf } from "../struct/fields.js";
import type { OwningDefinition } from "./api.js";

type Find = (u32: Uint32Array, address: number) => number;

/**
 * A place in a value that holds references or storage. It is one `ref` word if it has no `count`. Otherwise it is a
 * run of elements, each of which has the parts in `inner`.
 */
export interface Part {
  readonly offset: number;
  readonly count: Find | undefined;
  readonly first: Find;
  readonly stride: number;
  readonly inner: readonly Part[];
  /** Whether every element is one `ref` word. */
  readonly isRefs: boolean;
  readonly hasRefs: boolean;
  /** Whether it or an element can hold a block. */
  readonly hasBlocks: boolean;
  /** The same for a block that has views. */
  readonly hasViews: boolean;
  /** Only an owning field has these. Its `size` bytes are zeroed when it is freed. */
  readonly block: Find | undefined;
  readonly viewed: boolean;
  readonly size: number;
}

const definitions = /* @__PURE__ */ new WeakMap<OwningField, OwningDefinition>();

export function defineParts(field: OwningField, definition: OwningDefinition): void {
  definitions.set(field, definition);
}

export function definitionOf(field: OwningField): OwningDefinition {
  return definitions.get(field) as OwningDefinition;
}

const none: Find = () => 0;
const one: Find = () => 1;
const here: Find = (_, address) => address;

/** Every part is made here, so that all have one shape. */
function part(from: Partial<Part>): Part {
  const { offset = 0, count, first = here, stride = 0, inner = [], block, viewed = false, size = 0 } = from;
  const isRefs = stride === 4 && inner.length === 1 && inner[0].count === undefined;
  const hasRefs = count === undefined || inner.some((each) => each.hasRefs);
  const hasBlocks = block !== undefined || inner.some((each) => each.hasBlocks);
  const hasViews = viewed || inner.some((each) => each.hasViews);
  return { offset, count, first, stride, inner, isRefs, hasRefs, hasBlocks, hasViews, block, viewed, size };
}

/** The part for elements that lie in the value itself, or none if they hold nothing. */
export function inlineRun(offset: number, count: Find, element: Field, all: boolean): Part[] {
  const inner = partsOf(element, all);
  return inner.length === 0 ? [] : [part({ offset, count, stride: element.size, inner })];
}

const known = [/* @__PURE__ */ new WeakMap<Field, Part[]>(), /* @__PURE__ */ new WeakMap<Field, Part[]>()];

/** A value's parts, but for its tail. Without `all`, they leave out the `ref` words that are in no owning field. */
export function partsOf(field: Field, all: boolean): Part[] {
  const parts = known[Number(all)].get(field) ?? findParts(field, all);
  known[Number(all)].set(field, parts);
  return parts;
}

function findParts(field: Field, all: boolean): Part[] {
  if (!all && !owningOf.has(field)) return [];
  switch (field.kind) {
    case "ref":
    case "tagged":
      return [part({})];
    case "array":
      return inlineRun(0, () => field.length, field.element, all);
    case "struct":
      return Object.entries(field.fields).flatMap(([key, member]) => {
        const offset = field.offsetOf(key);
        if (member.kind === "struct") return inlineRun(offset, one, member, all);
        return partsOf(member, all).map((each) => part({ ...each, offset }));
      });
    case "owning": {
      const { block, viewed, elements } = definitionOf(field);
      const inner = elements ? partsOf(elements.field, true) : [];
      if (block === undefined && inner.length === 0) return [];
      const { count = none, first, field: element } = ((inner.length > 0 || viewed) && elements) || {};
      return [part({ count, first, stride: element?.size, inner, block, viewed, size: field.size })];
    }
    default:
      return [];
  }
}

export function holdsRefs(field: Field): boolean {
  return partsOf(field, true).some((each) => each.hasRefs);
}
