import { type DescExtension, type DescField, type DescMessage, type DescOneof, ScalarType } from "@bufbuild/protobuf";
import { Edition, isWrapperDesc, FeatureSet_FieldPresence as Presence } from "@bufbuild/protobuf/wkt";
import type { Field as PoolField } from "@offheap/pool";
import { blob, list, oneof, optional } from "@offheap/reusable";
import {
  clearedWordsOf,
  elementBytesOf,
  entryKey,
  keyedList,
  layoutOf,
  messageLayoutOf,
  messageTaking,
  unwrapped,
  valueOffsetOf,
} from "@offheap/reusable/layout";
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
import { entryChecker, inputPreparer } from "../from-message.js";
import { wireTypeOf } from "../wire/tags.js";
import { keyOf } from "./names.js";
import type { Field, Plan } from "./plan.js";
import { quotedInteger, scalarOf, sizeOf } from "./scalars.js";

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
  /** `index` is that of its case, in a oneof. */
  readonly fields: readonly { desc: DescField; number: number; content: Content; index?: number }[];
}

const plans = /* @__PURE__ */ new WeakMap<DescMessage, Plan>();

export function planOf(desc: DescMessage): Plan {
  const plan = plans.get(desc) ?? assemble(desc.typeName, desc.members.map(memberOf), desc, 0);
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
  if (nested !== undefined) return nestedContent(desc.delimitedEncoding ? GROUP : MESSAGE, () => planOf(nested));
  const { kind, type } = scalarContent(desc.scalar ?? ScalarType.INT32, desc);
  return { kind, type: isQuoted(desc) ? quotedInteger(nameOf(desc), type as PoolField) : type };
}

/** protobuf-es marks any field that has the option, but heeds it only for 64 bits. */
function isQuoted(desc: DescField): boolean {
  return (
    "longAsString" in desc &&
    desc.longAsString &&
    desc.scalar !== undefined &&
    typeof scalarOf(desc.scalar).zero === "bigint"
  );
}

function memberOf(desc: DescField | DescOneof): Member {
  const key = keyOf(desc);
  if (desc.kind === "oneof") {
    const contents = desc.fields.map(contentOf);
    const cases = Object.fromEntries(desc.fields.map((field, at) => [keyOf(field), contents[at].type]));
    // JavaScript moves a key such as "1" to the front.
    const order = Object.keys(cases);
    const fields = desc.fields.map((field, at) => ({
      desc: field,
      number: field.number,
      content: contents[at],
      index: order.indexOf(keyOf(field)),
    }));
    return { key, type: oneof(cases), container: ONEOF, fields };
  }
  let entry: Plan | undefined;
  const content =
    desc.fieldKind === "map" ? nestedContent(MESSAGE, () => (entry ??= entryPlan(desc))) : contentOf(desc);
  const fields = [{ desc, number: desc.number, content }];
  const later = content.type as () => object;
  if (desc.fieldKind === "map") return { key, type: keyedList(later), container: LIST, fields };
  if (desc.fieldKind === "list")
    return { key, type: list(content.type), container: content.kind <= FIXED64 ? NUMBERS : LIST, fields };
  if (desc.fieldKind === "message") {
    return { key, type: isWrapperDesc(desc.message) ? unwrapped(later) : optional(later), container: BOXED, fields };
  }
  if (desc.presence === Presence.IMPLICIT) return { key, type: content.type, container: IMPLICIT, fields };
  return { key, type: optional(content.type, fallbackOf(desc)), container: OPTIONAL, fields };
}

/** What protobuf-es reads while the field is absent. */
function fallbackOf(desc: DescField & { fieldKind: "scalar" | "enum" }): Parameters<typeof optional>[1] {
  if (desc.parent.file.edition === Edition.EDITION_PROTO3) return undefined;
  const fallback =
    desc.getDefaultValue() ?? (desc.fieldKind === "enum" ? desc.enum.values[0].number : scalarOf(desc.scalar).zero);
  return isQuoted(desc) ? String(fallback) : fallback;
}

/** A value that is a message is stored in the entry itself, and so is always present. */
function entryPlan(desc: DescField & { fieldKind: "map" }): Plan {
  const { kind, type } = scalarContent(desc.mapKey, desc);
  const key = entryKey(`A key of ${nameOf(desc)}`, desc.mapKey === ScalarType.STRING ? undefined : (type as PoolField));
  const members = [{ kind, type: key } as Content, contentOf(desc)].map((content, index) => ({
    key: index === 0 ? "key" : "value",
    type: content.resolve?.().type ?? content.type,
    container: ALWAYS,
    fields: [{ desc, number: index + 1, content }],
  }));
  return assemble(nameOf(desc), members, undefined, desc.enum?.values[0].number ?? 0);
}

function nameOf(desc: DescField): string {
  return `${desc.parent.typeName}.${desc.name}`;
}

function fieldsOf(member: Member, offset: number): Field[] {
  return member.fields.map(({ desc, number, content: { kind, type, resolve }, index = 0 }) => ({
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
    cost: member.container === LIST && !resolve ? elementBytesOf(type) : 0,
  }));
}

function presenceWordOf({ container, kind, offset, isRequired }: Field): number {
  return isRequired || container === ALWAYS || (container === IMPLICIT && sizeOf(kind) === 8) ? -1 : offset / 4;
}

function extensionsIn({
  nestedExtensions,
  nestedMessages,
}: Pick<DescMessage, "nestedExtensions" | "nestedMessages">): DescExtension[] {
  return nestedExtensions.concat(nestedMessages.flatMap(extensionsIn));
}

function textExtensionsOf(desc: DescMessage | undefined): Set<number> {
  if (desc === undefined || desc.proto.extensionRange.length === 0) return new Set();
  const all = extensionsIn({ nestedExtensions: desc.file.extensions, nestedMessages: desc.file.messages });
  const texts = all.filter(
    (each) => each.extendee === desc && each.scalar === ScalarType.STRING && each.utf8Validation,
  );
  return new Set(texts.map(({ number }) => (number << 3) | WIRE_LENGTH));
}

/** A map's entry has no `desc`. */
function assemble(name: string, members: readonly Member[], desc: DescMessage | undefined, firstValue: number): Plan {
  const isEntry = desc === undefined;
  const unknown = blob();
  const types = Object.fromEntries(members.map(({ key, type }) => [key, type]));
  const type = messageTaking(
    name,
    isEntry ? types : { ...types, $unknown: unknown },
    desc ? inputPreparer(desc) : entryChecker(name),
  );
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
    textExtensions: textExtensionsOf(desc),
  };
}
