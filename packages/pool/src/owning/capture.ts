import type { Backing } from "../bytes/backing.js";
import type { Field, Struct } from "../struct/api.js";
import { codeBuilderOver } from "../struct/code-builder.js";
import { isInherited, literalKey, valueAt } from "../struct/codec.js";
import { owningOf } from "../struct/fields.js";
import { detach, elementsOf } from "../struct/replace.js";
import { checkValues } from "../view/values.js";
import { definitionOf, holdsRefs } from "./parts.js";

// Values are copied before anything is stored. So a store runs none of the user's code, may take its values from the
// very field that it replaces, and can be tried again once there is room.

/** `tailLength` is the room in a tail. A value of the wrong type is left for the store to refuse. */
export type Capture = (value: unknown, tailLength?: number) => unknown;

const same: Capture = (value) => value;

export class Captures {
  private readonly structs = new WeakMap<Struct, Capture>();
  private readonly backing: Backing;

  constructor(backing: Backing) {
    this.backing = backing;
  }

  of(field: Field, label: string): Capture {
    if (field.kind === "struct") {
      const capture = this.structs.get(field) ?? this.ofStruct(field);
      this.structs.set(field, capture);
      return capture;
    }
    if (field.kind === "owning") {
      const { capture, elements } = definitionOf(field);
      const element = elements ? this.of(elements.field, elements.label?.(label) ?? label) : same;
      return (value) => (value === undefined ? value : capture(label, value, element));
    }
    if (field.kind !== "array" && field.kind !== "tail") return same;
    if (!owningOf.has(field)) return (value, tailLength = 0) => detach(label, field, value, tailLength);
    const element = this.of(field.element, `An element of ${label}`);
    return (value, tailLength = 0) => {
      if (value === undefined) return value;
      const elements = elementsOf(label, value, field.kind === "array" ? field.length : tailLength);
      return Array.from(elements, (each) => element(each));
    };
  }

  private ofStruct({ name, fields }: Struct): Capture {
    const keys = Object.keys(fields);
    const members = keys.map((key) => this.of(fields[key], `${name}.${key}`));
    const check = (values: unknown): void => checkValues(name, keys, values);
    const { use, compile } = codeBuilderOver(this.backing);
    const properties = keys.map((key, index) => {
      const quoted = JSON.stringify(key);
      const value = isInherited(key) ? `${use(valueAt)}(o,${quoted})` : `o[${quoted}]`;
      const copy = members[index] === same ? value : `${use(members[index])}(${value},n)`;
      return `${literalKey(key)}:${copy}`;
    });
    const generated = compile<Capture>(`return(o,n)=>{if(o===void 0)return o;
o?.constructor===${use(Object)}&&o.toJSON===void 0||${use(check)}(o);return{${properties}}}`);
    return (
      generated ??
      ((values, tailLength) => {
        if (values === undefined) return values;
        check(values);
        return Object.fromEntries(
          keys.map((key, at) => [key, members[at](valueAt(values as object, key), tailLength)]),
        );
      })
    );
  }
}

/** Adds the handles in a copy of `field` to `handles`. */
export function handlesIn(field: Field, copy: unknown, handles: number[]): number[] {
  if (copy === undefined || copy === null) return handles;
  if (field.kind === "ref" || field.kind === "tagged") {
    if (typeof copy === "number" && copy !== 0 && (copy & 1) === 0) handles.push(copy);
  } else if (field.kind === "struct") {
    for (const [key, member] of Object.entries(field.fields)) handlesIn(member, valueAt(copy, key), handles);
  } else if (field.kind === "owning") {
    const { elements } = definitionOf(field);
    if (!elements || !holdsRefs(field)) return handles;
    for (const each of elements.inCopy(copy as never)) handlesIn(elements.field, each, handles);
  } else if ("element" in field && typeof copy === "object" && holdsRefs(field.element)) {
    for (const each of copy as Iterable<unknown>) handlesIn(field.element, each, handles);
  }
  return handles;
}
