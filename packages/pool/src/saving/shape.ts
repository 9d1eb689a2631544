import { definitionOf } from "../owning/parts.js";
import type { Field, Struct } from "../struct/api.js";

/** Puts structs into words, with a key for each struct and for each of its fields. The layout follows from those. */
export class Shapes {
  readonly shape: Record<string, string> = {};
  private readonly labels = new Map<Struct, string>();
  /** By all that they say of a struct. */
  private readonly labelsByText = new Map<string, string>();

  /** For each label, the keys of that struct and of those in it. */
  private readonly keys = new Map<string, Set<string>>();

  keysOf(label: string): Iterable<string> {
    return this.keys.get(label) ?? [];
  }

  /** Its name, with a number if a different struct has taken that. */
  labelOf(struct: Struct): string {
    const known = this.labels.get(struct);
    if (known !== undefined) return known;
    const keys = new Set<string>();
    const fields = Object.entries(struct.fields).map(([key, field]) => [key, this.describe(field, keys)]);
    const text = JSON.stringify([struct.name, fields]);
    const label = this.labelsByText.get(text) ?? this.add(struct.name, fields, keys);
    this.labelsByText.set(text, label);
    this.labels.set(struct, label);
    return label;
  }

  private add(name: string, fields: string[][], keys: Set<string>): string {
    let label = name;
    for (let number = 2; `the fields of ${label}` in this.shape; number++) label = `${name} (${number})`;
    const names = [`the fields of ${label}`, fields.map(([key]) => key).join(", ")];
    for (const [key, text] of [names, ...fields.map(([field, type]) => [`${label}.${field}`, type])]) {
      this.shape[key] = text;
      keys.add(key);
    }
    this.keys.set(label, keys);
    return label;
  }

  /** It adds the keys of the structs that it meets to `keys`. */
  private describe(field: Field, keys: Set<string>): string {
    switch (field.kind) {
      case "struct":
        for (const key of this.keysOf(this.labelOf(field))) keys.add(key);
        return this.labelOf(field);
      case "utf8":
        return `utf8(${field.size})`;
      case "array":
        return `array(${this.describe(field.element, keys)}, ${field.length})`;
      case "tail":
        return `tail(${this.describe(field.element, keys)})`;
      case "owning": {
        const { describe, elements } = definitionOf(field);
        return describe(elements ? this.describe(elements.field, keys) : "");
      }
      default:
        return "names" in field ? `${field.kind}(${field.names.join(", ")})` : field.kind;
    }
  }
}
