import { autoRefcount } from "@offheap/refcount";
import { counter, nodes, type Tree } from "./binary-nodes.js";

autoRefcount(counter);

export function keep(depth: number): Tree {
  return depth === 0 ? nodes.alloc() : nodes.alloc({ left: keep(depth - 1), right: keep(depth - 1) });
}

export function count(tree: Tree): number {
  const { left, right } = nodes.view(tree);
  return left && right ? 1 + count(left) + count(right) : 1;
}

export function once(depth: number): number {
  return count(keep(depth));
}
