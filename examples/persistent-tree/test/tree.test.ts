import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { NULL } from "@offheap/pool";
import fc from "fast-check";
import { expect, test } from "vitest";
import { expectSound } from "../../../test/support/index.js";
import { node } from "../../../test/support/workspace.js";
import { commit, createHistory, present, redo, undo } from "../dist/history.js";
import { counter, nodes } from "../dist/nodes.js";
import { forEach, get, remove, set } from "../dist/tree.js";

function entriesOf(tree) {
  const entries = [];
  forEach(tree, (key, value) => entries.push([key, value]));
  return entries;
}

/** The true height, or NaN if a node is out of balance or has a wrong height. */
function heightOf(tree) {
  if (!tree) return 0;
  const { left, right, height } = nodes.view(tree);
  const sides = [heightOf(left), heightOf(right)];
  return Math.abs(sides[0] - sides[1]) <= 1 && height === 1 + Math.max(...sides) ? height : Number.NaN;
}

const key = fc.integer({ min: 0, max: 40 });
const step = fc.oneof(
  { weight: 6, arbitrary: fc.tuple(fc.constant("set"), key, fc.integer()) },
  { weight: 3, arbitrary: fc.tuple(fc.constant("remove"), key) },
  { weight: 2, arbitrary: fc.tuple(fc.constantFrom("undo", "redo"), key) },
);

test("edits, undo and redo agree with a list of Maps, stay balanced, and leave nothing live", () => {
  fc.assert(
    fc.property(fc.array(step, { maxLength: 120, size: "max" }), (steps) => {
      const history = createHistory();
      const models = [new Map()];
      let now = 0;
      for (const [action, key, value] of steps) {
        if (action === "undo" || action === "redo") {
          const next = now + (action === "undo" ? -1 : 1);
          expect({ undo, redo }[action](history)).toBe(next in models);
          if (next in models) now = next;
        } else {
          using old = counter.hold(present(history));
          using changed = counter.hold({ set, remove }[action](old.value, key, value));
          commit(history, changed.value);
          const model = new Map(models[now]);
          if (action === "set") model.set(key, value);
          else model.delete(key);
          models.splice(++now, Number.POSITIVE_INFINITY, model);
        }
        using tree = counter.hold(present(history));
        expect(entriesOf(tree.value).join(" ")).toBe([...models[now]].sort(([a], [b]) => a - b).join(" "));
        expect(get(tree.value, key)).toBe(models[now].get(key));
        expect(heightOf(tree.value)).not.toBeNaN();
      }
      counter.release(history);
      expect(counter.stats().live).toBe(0);
    }),
  );
  expectSound(counter.memory);
});

test("a new version costs one path, and shares the rest", () => {
  let tree = NULL;
  for (let key = 0; key < 1023; key++) {
    using old = counter.hold(tree);
    tree = set(old.value, key, 0);
  }
  using first = counter.hold(tree);
  using second = counter.hold(set(first.value, 0, 7));
  expect(counter.stats().live).toBe(1023 + 10);
  expect([get(first.value, 0), get(second.value, 0)]).toEqual([0, 7]);
});

test("NaN is refused as a key", () => {
  expect(() => set(NULL, Number.NaN, 1)).toThrow("NaN");
});

test.each(["tree", "history", "main"])("%s.ts does no counting of its own", (name) => {
  expect(readFileSync(new URL(`../src/${name}.ts`, import.meta.url), "utf8")).not.toMatch(/retain|release|hold\(/);
});

test("the program runs, and ends with nothing live", async () => {
  const folder = fileURLToPath(new URL("..", import.meta.url));
  const output = await node(folder, [`offheap-${process.env.OFFHEAP_BUILD}`], "dist/main.js");
  expect(output.match(/\d+(?= keys)/g)).toEqual(["10000", "1000", "1001", "1000"]);
  expect(output).toMatch(/: 0 blocks live\n$/);
});
