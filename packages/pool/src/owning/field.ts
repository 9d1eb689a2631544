import { checkAlign, checkInteger, checkObject, wrongType } from "../arguments.js";
import type { Field, OwningField } from "../struct/api.js";
import { storages } from "../struct/codec.js";
import { checkMember, define, owningOf } from "../struct/fields.js";
import type { OwningDefinition } from "./api.js";
import { defineParts, holdsRefs } from "./parts.js";
import { Storage } from "./storage.js";

/** Makes a field that owns something. Cast it to a type of your own, which says what it reads as. */
export function owningField(definition: OwningDefinition): OwningField {
  checkObject("definition", definition);
  const { size, align, elements, describe, capture, bind } = definition;
  if (![describe, capture, bind].every((member) => typeof member === "function")) {
    throw wrongType("definition", "an object with describe(), capture() and bind()", definition);
  }
  checkInteger("A field's size, in multiples of its alignment,", size / checkAlign(align, 8), 1);
  const members: Field[] = elements ? [elements.field] : [];
  for (const member of members) checkMember("An element", member);
  const field = define<OwningField>({ kind: "owning", size, align }, members);
  defineParts(field, Object.freeze({ ...definition }));
  owningOf.set(field, { label: "", hasRefs: members.some(holdsRefs) });
  storages.create = (memory, host) => new Storage(memory, host);
  return field;
}
