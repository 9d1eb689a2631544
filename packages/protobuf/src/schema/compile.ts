import { type DescField, type DescMessage, type DescOneof, ScalarType } from "@bufbuild/protobuf";
import { Edition, FeatureSet_FieldPresence as Presence } from "@bufbuild/protobuf/wkt";
import { blob, list, message, oneof, optional } from "@offheap/reusable";
import { clearedWordsOf, layoutOf, messageLayoutOf, valueOffsetOf } from "@offheap/reusable/layout";
import {
  ALWAYS,
  BOXED,
  FIXED64,
  GROUP,
  IMPLICIT,
  LIST,
  MESSAGE,
  NEAR_TAGS,
  NUMBERS,
  ONEOF,
  OPTIONAL,
  UTF8,
  WIRE_LENGTH,
} from "../codes.js";
import { wireTypeOf } from "../wire/tags.js";
import type { Field, Plan } from "./plan.js";
import { scalarOf, sizeOf } from "./scalars.js";

// Turns a descriptor into a reusable type and the plan that describes it.

/** One value of a field, whatever holds it. */
interface Content {
  readonly kind: number;
  /** For a message it is a function, since the message may hold itself. */
  readonly type: object;
  readonly resolve?: () => Plan;
}

/** A member of the reusable message, and the fields that are stored in it. */
interface Member {
  readonly key: string;
  readonly type: object;
  readonly container: number;
  readonly fields: readonly { desc: DescField; number: number; content: Content }[];
}

const plans = /* @__PURE__ */ new WeakMap<DescMessage, Plan>();

export function planOf(desc: DescMessage): Plan {
  const plan = plans.get(desc) ?? assemble(desc.typeName, desc.members.map(memberOf), false, 0);
  plans.set(desc, plan);
  return plan;
}

function scalarContent(scalar: ScalarType, { utf8Validation }: DescField): Content {
  const { kind, type } = scalarOf(scalar);
  return { kind: scalar === ScalarType.STRING && utf8Validation ? UTF8 : kind, type };
}

function nestedContent(kind: number, resolve: () => Plan): Content {
  return { kind, type: () => resolve().type, resolve };
}

/** For a map, it describes the values. */
function contentOf(desc: DescField): Content {
  const nested = desc.message;
  if (nested === undefined) return scalarContent(desc.scalar ?? ScalarType.INT32, desc);
  return nestedContent(desc.delimitedEncoding ? GROUP : MESSAGE, () => planOf(nested));
}

function memberOf(desc: DescField | DescOneof): Member {
  const key = desc.localName;
  if (desc.kind === "oneof") {
    const fields = desc.fields.map((field) => ({ desc: field, number: field.number, content: contentOf(field) }));
    const cases = Object.fromEntries(fields.map((field) => [field.desc.localName, field.content.type]));
    return { key, type: oneof(cases), container: ONEOF, fields };
  }
  let entry: Plan | undefined;
  const content =
    desc.fieldKind === "map" ? nestedContent(MESSAGE, () => (entry ??= entryPlan(desc))) : contentOf(desc);
  const fields = [{ desc, number: desc.number, content }];
  if (desc.fieldKind === "map" || desc.fieldKind === "list")
    return { key, type: list(content.type), container: content.kind <= FIXED64 ? NUMBERS : LIST, fields };
  if (desc.fieldKind === "message") return { key, type: optional(content.type), container: BOXED, fields };
  if (desc.presence === Presence.IMPLICIT) return { key, type: content.type, container: IMPLICIT, fields };
  return { key, type: optional(content.type, fallbackOf(desc)), container: OPTIONAL, fields };
}

/** What protobuf-es reads while the field is absent. */
function fallbackOf(desc: DescField & { fieldKind: "scalar" | "enum" }): Parameters<typeof optional>[1] {
  if (desc.parent.file.edition === Edition.EDITION_PROTO3) return undefined;
  return (
    desc.getDefaultValue() ?? (desc.fieldKind === "enum" ? desc.enum.values[0].number : scalarOf(desc.scalar).zero)
  );
}

/** A value that is a message is stored in the entry itself, and so is always present. */
function entryPlan(desc: DescField & { fieldKind: "map" }): Plan {
  const members = [scalarContent(desc.mapKey, desc), contentOf(desc)].map((content, index) => ({
    key: index === 0 ? "key" : "value",
    type: content.resolve?.().type ?? content.type,
    container: ALWAYS,
    fields: [{ desc, number: index + 1, content }],
  }));
  return assemble(nameOf(desc), members, true, desc.enum?.values[0].number ?? 0);
}

function nameOf(desc: DescField): string {
  return `${desc.parent.typeName}.${desc.name}`;
}

function fieldsOf(member: Member, offset: number): Field[] {
  return member.fields.map(({ desc, number, content: { kind, type, resolve } }, index) => ({
    name: nameOf(desc),
    kind,
    container: member.container,
    tag: (number << 3) | wireTypeOf(kind),
    offset,
    valueOffset: member.container === OPTIONAL ? valueOffsetOf(member.type) : 0,
    isRequired: desc.presence === Presence.LEGACY_REQUIRED,
    layout: layoutOf(member.type),
    valueLayout: resolve ? undefined : layoutOf(type),
    index,
    isPacked: desc.fieldKind === "list" && desc.packed && kind <= FIXED64,
    // protobuf-es lets any number into a list or a map.
    allowed:
      desc.fieldKind === "enum" && !desc.enum.open ? new Set(desc.enum.values.map((value) => value.number)) : undefined,
    resolve,
    child: undefined,
    clearedWords: resolve ? undefined : clearedWordsOf(type),
  }));
}

function presenceWordOf({ container, kind, offset, isRequired }: Field): number {
  return isRequired || container === ALWAYS || (container === IMPLICIT && sizeOf(kind) === 8) ? -1 : offset / 4;
}

function assemble(name: string, members: readonly Member[], isEntry: boolean, firstValue: number): Plan {
  const unknown = blob();
  const types = Object.fromEntries(members.map(({ key, type }) => [key, type]));
  const type = message(name, isEntry ? types : { ...types, $unknown: unknown });
  const layout = messageLayoutOf(type);
  const fields = members.flatMap((member) => fieldsOf(member, layout.offsetOf(member.key)));
  fields.sort((a, b) => (a.tag >>> 3) - (b.tag >>> 3));

  const near: (Field | undefined)[] = [undefined];
  const far = new Map<number, Field>();
  for (const field of fields) {
    for (const tag of field.container === NUMBERS ? [field.tag, (field.tag & ~7) | WIRE_LENGTH] : [field.tag]) {
      if (tag >>> 0 >= NEAR_TAGS) far.set(tag, field);
      else {
        while (near.length <= tag) near.push(undefined);
        near[tag] = field;
      }
    }
  }
  const unknownOffset = isEntry ? 0 : layout.offsetOf("$unknown");
  return {
    name,
    type,
    layout,
    fields,
    presence: Int32Array.from(fields, presenceWordOf),
    near,
    far,
    isEntry,
    unknownOffset,
    unknownLayout: layoutOf(unknown),
    firstValue,
  };
}
