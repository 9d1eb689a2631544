import { autoRefcount } from "@offheap/refcount";
import { commit, createHistory, type History, present, redo, undo } from "./history.js";
import { counter } from "./nodes.js";
import { forEach, remove, set } from "./tree.js";

autoRefcount(counter);

const KEYS = 10_000;

function show(step: string, history: History): void {
  let size = 0;
  forEach(present(history), () => size++);
  console.log(`${step}: ${size} keys, ${counter.stats().live} blocks live`);
}

function edit(): void {
  const history = createHistory();
  for (let key = 0; key < KEYS; key++) commit(history, set(present(history), key, key * key));
  show(`After ${KEYS} edits, each kept as a version`, history);

  for (let step = 0; step < 9000; step++) undo(history);
  show("After 9000 undos", history);

  redo(history);
  show("After a redo", history);

  commit(history, remove(present(history), 0));
  show("After a new edit, which drops the versions ahead", history);
}

edit();
console.log(`After the history's variable has ended: ${counter.stats().live} blocks live`);
