import { inspect } from "node:util";
import * as pool from "@offheap/pool";
import { blob, isSet, list, message, oneof, optional, text } from "@offheap/reusable";
import fc from "fast-check";
import { bytes, times } from "./support.js";

// A schema is a tree of nodes, each with its `type`. A model is plain data, in which an absent optional is undefined.

const Point = pool.struct("Point", { x: pool.f64, y: pool.u8 });
const TEXTS = ["", "a", "né", "😀 and more", "x".repeat(130), "é".repeat(700)];
const leaf = (type, ...values) => ({ kind: "leaf", type, values });

/** The first value of each is the empty one. */
const LEAVES = [
  leaf(pool.u8, 0, 1, 255),
  leaf(pool.i8, 0, -128),
  leaf(pool.u16, 0, 65535),
  leaf(pool.i16, 0, -2, 300),
  leaf(pool.u32, 0, 7, 2 ** 32 - 1),
  leaf(pool.i32, 0, -(2 ** 31)),
  leaf(pool.f32, 0, -1.5, Number.NaN),
  leaf(pool.f64, 0, -0, 0.1),
  leaf(pool.u64, 0n, 2n ** 64n - 1n),
  leaf(pool.i64, 0n, -5n),
  leaf(pool.bool, false, true),
  leaf(pool.utf8(5), "", "né", "fifth"),
];
const TEXT = { ...leaf(text(), ...TEXTS), kind: "text" };
const BLOB = { ...leaf(blob(), ...TEXTS.map(bytes)), kind: "blob" };
const VIEWS = [
  { ...leaf(Point, { x: 0, y: 0 }, { x: 0.5, y: 9 }), kind: "view" },
  { ...leaf(pool.array(pool.u8, 3), [0, 0, 0], [1, 2, 3]), kind: "view" },
];

/** Numbers below a bound, drawn in turn from those that fast-check gave. */
export function chooser(numbers) {
  let next = 0;
  const below = (bound) => (numbers[next++] ?? 0) % bound;
  return Object.assign(below, { from: (items) => items[below(items.length)] });
}

export const choices = (minLength) => fc.array(fc.noBias(fc.nat(5039)), { minLength, maxLength: minLength });

/** A message, which may hold itself wherever a function may stand for it. */
export function schemaFrom(choose) {
  const root = { kind: "message" };
  const later = (node) => (node === root ? () => root.type : node.type);
  const typesOf = (members, of) => Object.fromEntries(members.map(([key, node]) => [key, of(node)]));
  const inner = (depth) => (choose(4) === 0 ? root : nodeAt(depth + 1));
  function required(depth) {
    const node = inner(depth);
    return node.kind === "optional" ? node.inner : node;
  }
  function messageAt(depth, node = { kind: "message" }) {
    const members = times(choose(4) + (depth === 0 ? 2 : 0), (index) => [`m${index}`, nodeAt(depth + 1)]);
    return Object.assign(node, { members, type: message("M", typesOf(members, later)) });
  }
  function nodeAt(depth) {
    const kind = choose(depth > 3 ? 4 : 12);
    if (kind < 4) return [choose.from(LEAVES), TEXT, BLOB, choose.from(VIEWS)][kind];
    if (kind < 8) {
      const element = inner(depth);
      return { kind: "list", element, type: list(later(element)) };
    }
    if (kind < 10) {
      const node = required(depth);
      const fallback = node.values && node.kind !== "view" && choose(2) ? node.values[1] : undefined;
      return { kind: "optional", inner: node, fallback, type: optional(later(node), fallback) };
    }
    if (kind === 11) return messageAt(depth);
    const cases = times(choose(3) + 1, (index) => [`c${index}`, required(depth)]);
    return { kind: "oneof", cases, type: oneof(typesOf(cases, later)) };
  }
  return messageAt(0, root);
}

/** A model. Where `choose` gives only zeros, it is the empty one. */
export function modelOf(node, choose = chooser([]), depth = 0) {
  const below = (inner) => modelOf(inner, choose, depth + 1);
  const some = depth > 4 ? 0 : choose(4);
  if (node.values) return structuredClone(choose.from(node.values));
  if (node.kind === "list") return times(some, () => below(node.element));
  if (node.kind === "optional") return some ? below(node.inner) : undefined;
  if (node.kind === "message") return Object.fromEntries(node.members.map(([key, member]) => [key, below(member)]));
  const [key, member] = choose.from(node.cases);
  return some ? { case: key, value: below(member) } : { case: undefined };
}

/** Values that each kind of field refuses. */
const UNFIT = {
  u8: [256, -1, "1"],
  i8: [128, 0.5],
  u16: [65536, Number.NaN],
  i16: [-32769, 1n],
  u32: [2 ** 32, -1, 1.5, true],
  i32: [2 ** 31, Number.POSITIVE_INFINITY],
  f32: [1e39, "1"],
  f64: [1n, {}],
  u64: [-1n, 2n ** 64n, 1],
  i64: [2n ** 63n, "1"],
  bool: [1, "true"],
  utf8: ["too long", "\0", 5],
  struct: [{ x: 1, y: 256 }, [1, 2], new Date()],
  array: [[1, 256], [1, 2, 3, 4], 7],
};

/** An input that is good but for one value, somewhere in it. */
export function unfitFor(node, choose, depth = 0) {
  const below = (inner) => unfitFor(inner, choose, depth + 1);
  if (node.kind === "text") return choose.from([5, "\ud800", ["a"]]);
  if (node.kind === "blob") return choose.from(["a", [1], Uint16Array.of(1)]);
  if (node.values) return choose.from(UNFIT[node.type.kind]);
  if (node.kind === "optional") return below(node.inner);
  if (depth > 4 || node.members?.length === 0 || choose(6) === 0) return choose.from([7, "a", new Date()]);
  if (node.kind === "list") return [...modelOf(node, choose, depth), below(node.element)];
  const [key, member] = choose.from(node.members ?? node.cases);
  return node.members ? { ...modelOf(node, choose, depth), [key]: below(member) } : { case: key, value: below(member) };
}

/** What a model reads as: an absent optional is its fallback. */
export function shown(node, model) {
  return model === undefined ? node.fallback : model;
}

/** The path to the first place where a value differs from its model, or undefined. */
export function difference(node, value, model) {
  const unless = (same) => (same ? undefined : ` is ${inspect(value)}, not ${inspect(model)}`);
  function first(parts) {
    for (const [key, member, actual, expected] of parts) {
      const found = difference(member, actual, expected);
      if (found) return `.${key}${found}`;
    }
  }
  switch (node.kind) {
    case "blob":
      return unless(Buffer.compare(value.view(), model) === 0);
    case "view":
      return unless(JSON.stringify(value) === JSON.stringify(model));
    case "optional":
      if (value === undefined || shown(node, model) === undefined) return unless(value === shown(node, model));
      return difference(node.inner, value, shown(node, model));
    case "list":
      if (value.length !== model.length) return `.length is ${value.length}, not ${model.length}`;
      return first(Array.from(value, (item, index) => [index, node.element, item, model[index]]));
    case "oneof":
      if (value.case !== model.case) return `.case is ${value.case}, not ${model.case}`;
      return first(node.cases.filter(([key]) => key === model.case).map((each) => [...each, value.value, model.value]));
    case "message": {
      const wrong = node.members.find(
        ([key, { kind }]) => kind === "optional" && isSet(value, key) !== (model[key] !== undefined),
      );
      if (wrong) return `.${wrong[0]} has the wrong presence`;
      return first(node.members.map(([key, member]) => [key, member, value[key], model[key]]));
    }
    default:
      return unless(Object.is(value, model));
  }
}
