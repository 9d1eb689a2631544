import { counter, nodes, type Tree } from "./binary-nodes.js";

export function keep(depth: number): Tree {
  if (depth === 0) return nodes.alloc();
  const left = keep(depth - 1);
  const right = keep(depth - 1);
  const tree = nodes.alloc({ left, right });
  counter.release(right);
  counter.release(left);
  return tree;
}

export function count(tree: Tree): number {
  const { left, right } = nodes.view(tree);
  return left && right ? 1 + count(left) + count(right) : 1;
}

export function once(depth: number): number {
  const tree = keep(depth);
  const nodeCount = count(tree);
  counter.release(tree);
  return nodeCount;
}
