import { definitionOf } from "../owning/parts.js";
import type { Field, Struct } from "../struct/api.js";

/** Puts structs into words, with a key for each struct and for each of its fields. The layout follows from those. */
export class Shapes {
  readonly shape: Record<string, string> = {};
  private readonly labels = new Map<Struct, string>();
  /** By all that they say of a struct. */
  private readonly labelsByText = new Map<string, string>();

  /** Its name, with a number if a different struct has taken that. */
  labelOf(struct: Struct): string {
    const known = this.labels.get(struct);
    if (known !== undefined) return known;
    const fields = Object.entries(struct.fields).map(([key, field]) => [key, this.describe(field)]);
    const text = JSON.stringify([struct.name, fields]);
    const label = this.labelsByText.get(text) ?? this.add(struct.name, fields);
    this.labelsByText.set(text, label);
    this.labels.set(struct, label);
    return label;
  }

  private add(name: string, fields: string[][]): string {
    let label = name;
    for (let number = 2; `the fields of ${label}` in this.shape; number++) label = `${name} (${number})`;
    this.shape[`the fields of ${label}`] = fields.map(([key]) => key).join(", ");
    for (const [field, type] of fields) this.shape[`${label}.${field}`] = type;
    return label;
  }

  private describe(field: Field): string {
    switch (field.kind) {
      case "struct":
        return this.labelOf(field);
      case "utf8":
        return `utf8(${field.size})`;
      case "array":
        return `array(${this.describe(field.element)}, ${field.length})`;
      case "tail":
        return `tail(${this.describe(field.element)})`;
      case "owning": {
        const { describe, elements } = definitionOf(field);
        return describe(elements ? this.describe(elements.field) : "");
      }
      default:
        return "names" in field ? `${field.kind}(${field.names.join(", ")})` : field.kind;
    }
  }
}
