import { createMemory, NULL, type Null, ref, struct, u32, utf8 } from "@offheap/pool";
import { autoRefcount, createRefCounter, type Rc } from "@offheap/refcount";

export const counter = createRefCounter(createMemory());
autoRefcount(counter);

const nodes = counter.of(struct("Rope", { len: u32, left: ref("Rope"), right: ref("Rope"), text: utf8(16) }));
type Rope = Rc<"Rope">;
type Maybe = Rope | Null;

const leaf = (text: string): Rope => nodes.alloc({ len: text.length, text });
const len = (rope: Maybe) => (rope ? nodes.view(rope).len : 0);

function concat(a: Maybe, b: Maybe): Maybe {
  if (!a) return b;
  if (!b) return a;
  return nodes.alloc({ len: len(a) + len(b), left: a, right: b });
}

function fromString(text: string): Maybe {
  let rope: Maybe = NULL;
  for (const part of text.match(/.{1,8}/gs) ?? []) rope = concat(rope, leaf(part));
  return rope;
}

function split(rope: Maybe, at: number): [Maybe, Maybe] {
  if (!rope) return [NULL, NULL];
  const { left, right, text } = nodes.view(rope);
  if (!left) return [at ? leaf(text.slice(0, at)) : NULL, at < text.length ? leaf(text.slice(at)) : NULL];
  if (at <= len(left)) {
    const [a, b] = split(left, at);
    return [a, concat(b, right)];
  }
  const [a, b] = split(right, at - len(left));
  return [concat(left, a), b];
}

function* leaves(rope: Maybe): Generator<string> {
  if (!rope) return;
  const view = nodes.view(rope);
  if (!view.left) yield view.text;
  yield* leaves(view.left);
  yield* leaves(view.right);
}

function depthOf(root: Rope): number {
  const stack = counter.array<Rope>();
  const depths = [1];
  let max = 0;
  stack.push(root);
  while (stack.length > 0) {
    const [rope, depth] = [stack.pop() as Rope, depths.pop() as number];
    const { left, right } = nodes.view(rope);
    max = Math.max(max, depth);
    if (!left || !right) continue;
    stack.push(left, right);
    depths.push(depth + 1, depth + 1);
  }
  return max;
}

export class Doc {
  root: Maybe = NULL;
  private undoStack = counter.array<Maybe>();
  private marks = counter.map<string, Maybe>();

  constructor(text: string) {
    this.root = fromString(text);
  }

  insert(at: number, text: string) {
    this.undoStack.push(this.root);
    const [a, b] = split(this.root, at);
    this.root = concat(concat(a, fromString(text)), b);
  }

  undo() {
    this.root = this.undoStack.pop() ?? this.root;
  }

  mark(name: string) {
    this.marks.set(name, this.root);
  }

  restore(name: string) {
    this.root = this.marks.get(name) ?? NULL;
  }

  async save() {
    const snapshot = this.root;
    await new Promise((resolve) => setTimeout(resolve, 1));
    return [...leaves(snapshot)].join("");
  }

  [Symbol.dispose]() {}
}

export const report = (doc: Doc) => ({ joined: [...leaves(doc.root)].join(""), depth: depthOf(doc.root as Rope) });

function shorterFirst(a: Maybe, b: Maybe): Maybe {
  if (len(a) > len(b)) [a, b] = [b, a];
  return concat(a, b);
}

export async function loadAll(names: string[]): Promise<string> {
  const load = async (name: string): Promise<Maybe> => fromString(name);
  let rope: Maybe = NULL;
  for (const name of names) rope = shorterFirst(rope, await load(name));
  return [...leaves(rope)].join("");
}
