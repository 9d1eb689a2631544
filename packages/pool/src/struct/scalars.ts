import type { RawArrays } from "../bytes/backing.js";
import type { Field } from "./api.js";

export type ArrayName = Exclude<keyof RawArrays, "buffer">;

/** The typed array that holds a field of one word, or undefined for text and for nested fields. */
export function arrayNameOf({ kind }: Field): ArrayName | undefined {
  switch (kind) {
    case "utf8":
    case "array":
    case "tail":
    case "struct":
    case "owning":
      return undefined;
    case "bool":
      return "u8";
    case "ref":
    case "ptr":
    case "tagged":
      return "u32";
    case "weakRef":
      return "f64";
    default:
      return kind;
  }
}

export function shiftOf(field: Field): number {
  return 31 - Math.clz32(field.size);
}

/** An immediate keeps its sign; an address has none. */
export function readTagged(word: number): number {
  return word & 1 ? word | 0 : word;
}
