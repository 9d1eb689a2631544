import { beforeAll, describe, expect, test } from "vitest";
import { moduleOf, outcomesOf, sampleProject } from "./samples.js";

const IMPORTS = `import { createPool, struct, toObject, u8 } from "@offheap/pool";\n`;

/** Node 1, whose `next` is node 2. */
const START = "const node = make(1, make(2)); const view = nodes.view(node);\n";

/** Code that follows `START`, and what it says; `~1` is the destructor of node 1. */
const ACCEPTED: Record<string, [body: string, says: string]> = {
  "a copy that has no references": ["const at = toObject(view.at); const all = [at]; say(all[0].x);", "0 ~1 ~2"],
  "a field of a copy": ["const { x } = toObject(view).at; say(toObject(view).id, x);", "1 0 ~1 ~2"],
  "a copy that is destructured for its other fields": [
    "const { id, numbers } = toObject(view); say(id, numbers.length);",
    "1 2 ~1 ~2",
  ],
  "a copy that is turned into text": ["say(JSON.parse(JSON.stringify(toObject(view))).id);", "1 ~1 ~2"],
  "a copy that fills a new block": [
    "const twin = nodes.alloc(toObject(view)); view.next = NULL; say(idOf(nodes.view(twin).next));",
    "2 ~1 ~2 ~1",
  ],
  "a copy that is spread into a new block": [
    "const twin = nodes.alloc({ ...toObject(view), id: 3 }); view.next = NULL; say(idOf(nodes.view(twin).next));",
    "2 ~3 ~2 ~1",
  ],
  "a copy of an array that fills a field": [
    `view.kids.set(0, make(3)); const other = nodes.alloc({ id: 4, kids: toObject(view.kids) });
     view.kids.set(0, NULL); say(idOf(nodes.view(other).kids.get(0)));`,
    "3 ~4 ~3 ~1 ~2",
  ],
  "a reference in the callback of forEachView": [
    `using pool = createPool(memory, struct("Cell", { size: u8 })); pool.alloc({ size: 7 });
     pool.forEachView((cell) => say(cell.size, idOf(node), view.id));`,
    "7 1 1 ~1 ~2",
  ],
  "a block's bytes as the target of gather": [
    `using pool = createPool(memory, struct("Cell", { size: u8 })); pool.alloc({ size: 7 });
     const block = counter.alloc(8); const bytes = memory.bytes(block, 8); say(pool.gather("size", bytes), bytes[0]);`,
    "1 7 ~1 ~2",
  ],
};

/** Code that follows `START`. The `»` stands just before the copy that is refused. */
const REFUSED: Record<string, string> = {
  "in a variable": "const copy = »toObject(view);",
  "as a result": "function f(of: N) { return »toObject(nodes.view(of)); }",
  "as an argument": "function f(copy: { id: number }) {} f(»toObject(view));",
  "in a JS array": "const all = [»toObject(view)];",
  "of an array of references": "const kids = »toObject(view.kids);",
  "that is read for a reference": "const next = »toObject(view).next;",
  "that is destructured for a reference": "const { kids } = »toObject(view);",
  "whose references go to a rest element": "const { id, ...rest } = »toObject(view);",
  "that waits while a block may be freed":
    "const cut = () => { view.next = NULL; return 3; }; nodes.alloc({ ...»toObject(view), id: cut() });",
};

const sourceOf = (body: string): string => IMPORTS + moduleOf(START + body);
const accepted = Object.entries(ACCEPTED).map(([name, [body, says]], index) => {
  return { name, says, text: sourceOf(body), file: `accepted${index}.ts` };
});
const refused = Object.entries(REFUSED).map(([name, body], index) => {
  return { name, text: sourceOf(body), file: `refused${index}.ts` };
});

describe("with toObject, forEachView and gather, the transform", () => {
  const files = Object.fromEntries([...accepted, ...refused].map(({ file, text }) => [file, text.replace("»", "")]));
  const project = sampleProject(files);
  let outcomes: string[];
  beforeAll(() => {
    outcomes = outcomesOf(
      project,
      accepted.map(({ file }) => file),
    );
  });

  test("is given only samples that TypeScript accepts", () => {
    expect(project.typeErrors(Object.keys(files))).toEqual([]);
  });

  test.each(accepted)("accepts and counts $name", (each) => {
    expect(outcomes[accepted.indexOf(each)]).toBe(each.says);
  });

  test.each(refused)("refuses a copy with references $name", ({ file, text }) => {
    const lines = text.slice(0, text.indexOf("»")).split("\n");
    const place = `${lines.length},${lines.at(-1).length + 1}`;
    expect(project.refusals(file).map((line) => line.replace(/(RC\d+): .+/, "$1"))).toEqual([
      `${project.path(file)}(${place}): error RC1028`,
    ]);
  });
});
