import type { DescField, DescMessage, DescOneof } from "@bufbuild/protobuf";

const keys = /* @__PURE__ */ new WeakMap<object, string>();

/** Its member's name, or its case's. protobuf-es gives `a_b` and `aB` one name, so the second has its number added. */
export function keyOf(desc: DescField | DescOneof): string {
  const key = keys.get(desc) ?? findKey(desc);
  keys.set(desc, key);
  return key;
}

function findKey(desc: DescField | DescOneof): string {
  const siblings = desc.kind === "field" && desc.oneof ? desc.oneof.fields : desc.parent.members;
  if (siblings.find(({ localName }) => localName === desc.localName) === desc) return desc.localName;
  return `${desc.localName}$${(desc.kind === "field" ? desc : desc.fields[0]).number}`;
}

/** The keys that a user could take for members, and which would be ignored. Each has what to write instead. */
export function misspellingsOf(desc: DescMessage): [string, string][] {
  const found = new Map<string, string>();
  for (const member of desc.members) {
    found.set(member.name, keyOf(member));
    for (const field of member.kind === "oneof" ? member.fields : [member]) {
      const right = field.oneof ? `${keyOf(member)}: { case: "${keyOf(field)}", value }` : keyOf(field);
      for (const name of [field.name, field.jsonName, field.localName]) found.set(name, right);
    }
  }
  for (const member of desc.members) found.delete(keyOf(member));
  return [...found];
}
