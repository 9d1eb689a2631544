import { clearedWordsOf, elementBytesOf, type Layout, type MessageLayout } from "@offheap/reusable/layout";
import { ALWAYS } from "../codes.js";

/** All that the decoder and the encoder know of one field. */
export interface Field {
  /** What errors call it. */
  readonly name: string;
  readonly kind: number;
  readonly container: number;
  /** The tag of one value, as an i32. */
  readonly tag: number;
  /** From the message's slot to the member's. */
  readonly offset: number;
  /** From an optional's slot to its value's. */
  readonly valueOffset: number;
  readonly isRequired: boolean;
  /** The layouts of the member and of the value in it. */
  readonly layout: Layout;
  readonly valueLayout: Layout | undefined;
  /** The index of its case, in a oneof. */
  readonly index: number;
  readonly isPacked: boolean;
  /** The values of a closed enum. Any other is an unknown field. */
  readonly allowed: ReadonlySet<number> | undefined;
  /** Gives the plan of a message, a group or a map's entry, which `childOf` keeps. */
  readonly resolve: (() => Plan) | undefined;
  child: Plan | undefined;
  /** As `clearedWordsOf` gives for one value. For a message it is set with `child`. */
  clearedWords: Int32Array | undefined;
  /** What one more value counts against `maxMemory`, if it takes room of its own. For a message it is set with `child`. */
  cost: number;
}

/** The table for one message, or for the entry of a map. */
export interface Plan {
  readonly name: string;
  /** The reusable type. */
  readonly type: object;
  readonly layout: MessageLayout;
  /** In order of their numbers. */
  readonly fields: readonly Field[];
  /** For each field, the word of the slot that is 0 when there is nothing to write or refuse; or -1 if none tells. */
  readonly presence: Int32Array;
  /** By tag. A field that can be packed is there under both its tags. */
  readonly near: readonly (Field | undefined)[];
  readonly far: ReadonlyMap<number, Field>;
  /** An entry keeps no unknown fields, and does not count as nesting. */
  readonly isEntry: boolean;
  readonly unknownOffset: number;
  readonly unknownLayout: Layout;
  /** What an entry's value is when the input has none. Only an enum's is not 0. */
  readonly firstValue: number;
  /** The tags of the extensions that its own file declares as checked strings. They are kept as unknown fields. */
  readonly textExtensions: ReadonlySet<number>;
}

/** A plan is made when it is first needed, so that a message can hold itself. */
export function childOf(field: Field): Plan {
  return field.child ?? resolveChild(field);
}

function resolveChild(field: Field): Plan {
  field.child = (field.resolve as () => Plan)();
  field.clearedWords = clearedWordsOf(field.child.type);
  field.cost = field.container === ALWAYS ? 0 : elementBytesOf(field.child.type);
  return field.child;
}
