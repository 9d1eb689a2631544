import { SchemeError } from "./errors.js";
import { type Heap, MAX_VISITED } from "./heap.js";
import type { Value } from "./values.js";

/**
 * Scheme's `equal?`, without recursion. Two objects are taken for equal from the moment that their comparison starts,
 * in a union-find forest. Each descent joins two of its trees, so cycles end and shared parts are compared once.
 */
export function isEqual({ isPair, isVector, isText, stringOf, childOf }: Heap, left: Value, right: Value): boolean {
  const parents = new Map<Value, Value>();
  const path: { a: Value; b: Value; index: number }[] = [];

  function find(value: Value): Value {
    for (let parent = parents.get(value); parent !== undefined; parent = parents.get(value)) {
      const grandparent = parents.get(parent) ?? parent;
      parents.set(value, grandparent);
      value = grandparent;
    }
    return value;
  }

  /** False when the two differ at the top. Their children are left on the path. */
  function begin(a: Value, b: Value): boolean {
    if (a === b) return true;
    if (isText(a) && isText(b)) return stringOf(a) === stringOf(b);
    if (!(isPair(a) && isPair(b)) && !(isVector(a) && isVector(b))) return false;
    const [rootOfA, rootOfB] = [find(a), find(b)];
    if (rootOfA === rootOfB) return true;
    if (parents.size === MAX_VISITED) throw new SchemeError(`cannot compare over ${MAX_VISITED} pairs and vectors`);
    parents.set(rootOfA, rootOfB);
    path.push({ a, b, index: 0 });
    return true;
  }

  if (!begin(left, right)) return false;
  for (let top = path.at(-1); top; top = path.at(-1)) {
    const a = childOf(top.a, top.index);
    const b = childOf(top.b, top.index++);
    if (a === undefined && b === undefined) path.pop();
    else if (a === undefined || b === undefined || !begin(a, b)) return false;
  }
  return true;
}
