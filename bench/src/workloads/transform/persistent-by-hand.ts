// The example's tree, by an author who knows that no node ever changes: a child is never retained to be read.
// Nothing is released on a throw.
import { counter, nodes, type Tree } from "@offheap/example-persistent-tree/nodes";
import { NULL } from "@offheap/pool";

const heightOf = (tree: Tree): number => (tree ? nodes.view(tree).height : 0);

function node(key: number, value: number, left: Tree, right: Tree): Tree {
  return nodes.alloc({ key, value, left, right, height: 1 + Math.max(heightOf(left), heightOf(right)) });
}

/** Releases the subtrees that were made for `result`. */
function after(result: Tree, first: Tree, second: Tree = NULL): Tree {
  if (first) counter.release(first);
  if (second) counter.release(second);
  return result;
}

function balance(key: number, value: number, left: Tree, right: Tree): Tree {
  const tilt = heightOf(left) - heightOf(right);
  if (left && tilt > 1) {
    const top = nodes.view(left);
    const inner = top.right;
    if (!inner || heightOf(top.left) >= heightOf(inner)) {
      const high = node(key, value, inner, right);
      return after(node(top.key, top.value, top.left, high), high);
    }
    const mid = nodes.view(inner);
    const low = node(top.key, top.value, top.left, mid.left);
    const high = node(key, value, mid.right, right);
    return after(node(mid.key, mid.value, low, high), low, high);
  }
  if (right && tilt < -1) {
    const top = nodes.view(right);
    const inner = top.left;
    if (!inner || heightOf(top.right) >= heightOf(inner)) {
      const low = node(key, value, left, inner);
      return after(node(top.key, top.value, low, top.right), low);
    }
    const mid = nodes.view(inner);
    const low = node(key, value, left, mid.left);
    const high = node(top.key, top.value, mid.right, top.right);
    return after(node(mid.key, mid.value, low, high), low, high);
  }
  return node(key, value, left, right);
}

export function get(tree: Tree, key: number): number | undefined {
  for (let rest = tree; rest; ) {
    const at = nodes.view(rest);
    if (key === at.key) return at.value;
    rest = key < at.key ? at.left : at.right;
  }
  return undefined;
}

export function set(tree: Tree, key: number, value: number): Tree {
  if (!tree) return node(key, value, NULL, NULL);
  const at = nodes.view(tree);
  if (key === at.key) return node(key, value, at.left, at.right);
  if (key < at.key) {
    const left = set(at.left, key, value);
    return after(balance(at.key, at.value, left, at.right), left);
  }
  const right = set(at.right, key, value);
  return after(balance(at.key, at.value, at.left, right), right);
}

export function remove(tree: Tree, key: number): Tree {
  if (!tree) return NULL;
  const at = nodes.view(tree);
  if (key < at.key) {
    const left = remove(at.left, key);
    return after(balance(at.key, at.value, left, at.right), left);
  }
  let top = at;
  if (key === at.key) {
    if (!at.right) return counter.retain(at.left);
    top = nodes.view(at.right);
    while (top.left) top = nodes.view(top.left);
  }
  const right = remove(at.right, top === at ? key : top.key);
  return after(balance(top.key, top.value, at.left, right), right);
}
