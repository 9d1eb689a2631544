// An AVL tree. A change copies the path to its key, and shares every other node with the old tree.
import { NULL } from "@offheap/pool";
import { autoRefcount } from "@offheap/refcount";
import { counter, nodes, type Tree } from "./nodes.js";

autoRefcount(counter);

function heightOf(tree: Tree): number {
  return tree ? nodes.view(tree).height : 0;
}

function node(key: number, value: number, left: Tree, right: Tree): Tree {
  return nodes.alloc({ key, value, left, right, height: 1 + Math.max(heightOf(left), heightOf(right)) });
}

/** A node over two trees whose heights differ by at most 2, rotated so that they differ by at most 1. */
function balance(key: number, value: number, left: Tree, right: Tree): Tree {
  const tilt = heightOf(left) - heightOf(right);
  if (left && tilt > 1) {
    const top = nodes.view(left);
    const inner = top.right;
    if (!inner || heightOf(top.left) >= heightOf(inner)) {
      return node(top.key, top.value, top.left, node(key, value, inner, right));
    }
    const mid = nodes.view(inner);
    return node(mid.key, mid.value, node(top.key, top.value, top.left, mid.left), node(key, value, mid.right, right));
  }
  if (right && tilt < -1) {
    const top = nodes.view(right);
    const inner = top.left;
    if (!inner || heightOf(top.right) >= heightOf(inner)) {
      return node(top.key, top.value, node(key, value, left, inner), top.right);
    }
    const mid = nodes.view(inner);
    return node(mid.key, mid.value, node(key, value, left, mid.left), node(top.key, top.value, mid.right, top.right));
  }
  return node(key, value, left, right);
}

export function get(tree: Tree, key: number): number | undefined {
  let rest = tree;
  while (rest) {
    const at = nodes.view(rest);
    if (key === at.key) return at.value;
    rest = key < at.key ? at.left : at.right;
  }
  return undefined;
}

export function set(tree: Tree, key: number, value: number): Tree {
  if (Number.isNaN(key)) throw new RangeError("A key cannot be NaN, which has no order");
  return insert(tree, key, value);
}

function insert(tree: Tree, key: number, value: number): Tree {
  if (!tree) return node(key, value, NULL, NULL);
  const at = nodes.view(tree);
  if (key < at.key) return balance(at.key, at.value, insert(at.left, key, value), at.right);
  if (key > at.key) return balance(at.key, at.value, at.left, insert(at.right, key, value));
  return node(key, value, at.left, at.right);
}

function leastKey(tree: Tree): number {
  if (!tree) return Number.POSITIVE_INFINITY;
  const at = nodes.view(tree);
  return Math.min(at.key, leastKey(at.left));
}

export function remove(tree: Tree, key: number): Tree {
  if (!tree) return NULL;
  const at = nodes.view(tree);
  if (key < at.key) return balance(at.key, at.value, remove(at.left, key), at.right);
  if (key !== at.key) return balance(at.key, at.value, at.left, remove(at.right, key));
  if (!at.right) return at.left;
  const next = leastKey(at.right);
  return balance(next, get(at.right, next) as number, at.left, remove(at.right, next));
}

/** In ascending order of keys. */
export function forEach(tree: Tree, visit: (key: number, value: number) => void): void {
  if (!tree) return;
  const at = nodes.view(tree);
  forEach(at.left, visit);
  visit(at.key, at.value);
  forEach(at.right, visit);
}
