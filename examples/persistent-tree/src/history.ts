import { NULL, ref, struct } from "@offheap/pool";
import { autoRefcount, type Rc } from "@offheap/refcount";
import { counter, type Tree } from "./nodes.js";

autoRefcount(counter);

const versions = counter.of(struct("Version", { tree: ref("Node"), next: ref("Version") }));
const histories = counter.of(struct("History", { present: ref("Node"), past: ref("Version"), future: ref("Version") }));

/** A tree, with the versions that `undo` and `redo` lead to. It starts empty. */
export type History = Rc<"History">;

export function createHistory(): History {
  return histories.alloc();
}

export function present(history: History): Tree {
  return histories.view(history).present;
}

/** Makes `tree` the present. What could have been redone is freed, but for the nodes that other versions share. */
export function commit(history: History, tree: Tree): void {
  const state = histories.view(history);
  state.past = versions.alloc({ tree: state.present, next: state.past });
  state.present = tree;
  state.future = NULL;
}

/** Returns false if there is nothing to undo. */
export function undo(history: History): boolean {
  const state = histories.view(history);
  const version = state.past;
  if (!version) return false;
  state.future = versions.alloc({ tree: state.present, next: state.future });
  state.present = versions.view(version).tree;
  state.past = versions.view(version).next;
  return true;
}

/** Returns false if there is nothing to redo. */
export function redo(history: History): boolean {
  const state = histories.view(history);
  const version = state.future;
  if (!version) return false;
  state.past = versions.alloc({ tree: state.present, next: state.past });
  state.present = versions.view(version).tree;
  state.future = versions.view(version).next;
  return true;
}
