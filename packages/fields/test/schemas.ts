// Random schemas, and the plain values that model them.
import { bytes, nullable, string, vector } from "@offheap/fields";
import { array, bool, f64, i16, ref, struct, tail, u8, u64, utf8 } from "@offheap/pool";
import fc from "fast-check";

const LEAVES = { u8, i16, f64, u64, bool, utf8: utf8(5), string: string(), bytes: bytes(), ref: ref("Leaf") };
const ZEROS = { u8: 0, i16: 0, f64: 0, u64: 0n, bool: false, utf8: "", string: "", ref: 0, nullable: null };
const TEXTS = ["", "a", "Oslo", "sevens!", "eight ch", "a\0b", "Tromsø", "東京都", "😀😀", "\ufeffmarked text"];

export const { node: anyNode } = fc.letrec((tie) => ({
  node: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom(...Object.keys(LEAVES), "string", "ref").map((is) => ({ is })),
    fc.record({ is: fc.constantFrom("vector", "vector", "nullable"), of: tie("node") }),
    fc.record({ is: fc.constant("array"), of: tie("node"), length: fc.integer({ min: 1, max: 3 }) }),
    fc.record({ is: fc.constant("struct"), members: fc.array(tie("node"), { minLength: 1, maxLength: 3 }) }),
  ),
}));

const entries = (node, convert) => Object.fromEntries(node.members.map((each, at) => [`m${at}`, convert(each, at)]));

export function fieldOf(node) {
  if (node.is === "struct") return struct("S", entries(node, fieldOf));
  if (node.is === "array") return array(fieldOf(node.of), node.length);
  return LEAVES[node.is] ?? { vector, nullable, tail }[node.is](fieldOf(node.of));
}

export function zeroOf(node) {
  if (node.is === "struct") return entries(node, zeroOf);
  if (node.is === "bytes") return new Uint8Array(0);
  return node.is in ZEROS ? ZEROS[node.is] : Array.from({ length: node.length ?? 0 }, () => zeroOf(node.of));
}

/** `pick` has `random`, `leaf()` and the most `bytes` for a string. */
export function anyValue(node, pick) {
  const { random } = pick;
  const many = (length, of = node.of) => Array.from({ length }, () => anyValue(of, pick));
  return {
    u8: () => random(256),
    i16: () => random(65536) - 32768,
    f64: () => random(1000) / 8,
    u64: () => BigInt(random(1e9)) << 30n,
    bool: () => random(2) === 0,
    utf8: () => TEXTS[random(3)],
    string: () => TEXTS[random(TEXTS.length)] + (random(4) === 0 ? "x".repeat(random(pick.bytes)) : ""),
    bytes: () => Uint8Array.from(many(random(20), { is: "u8" })),
    ref: () => (random(4) === 0 ? 0 : pick.leaf()),
    nullable: () => (random(3) === 0 ? null : anyValue(node.of, pick)),
    vector: () => many(random(5)),
    array: () => many(node.length),
    tail: () => many(node.length),
    struct: () => entries(node, (member) => anyValue(member, pick)),
  }[node.is]();
}

/** `value`, with its last leaf replaced by what no field takes. */
export function spoil(node, value) {
  if (node.is === "nullable" && value !== null) return spoil(node.of, value);
  if (node.is === "struct") {
    const key = `m${node.members.length - 1}`;
    return { ...value, [key]: spoil(node.members.at(-1), value[key]) };
  }
  return Array.isArray(value) && value.length > 0 ? value.with(-1, spoil(node.of, value.at(-1))) : Symbol("spoilt");
}

export function present(node) {
  return node.is === "nullable" ? present(node.of) : node;
}

/** Every place in a model: its node, the container that holds it, its key there, and the keys that lead to that. */
export function* placesIn(outer, container, path = []) {
  const node = present(outer);
  if (container === null || !(node.members || node.of)) return;
  for (const [name, value] of Object.entries(container)) {
    const key = node.members ? name : Number(name);
    const inner = node.members ? node.members[name.slice(1)] : node.of;
    yield { node: inner, container, key, path, isElement: node.is === "vector" };
    yield* placesIn(inner, value, [...path, key]);
  }
}
