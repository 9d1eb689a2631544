import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { sampleProject } from "./samples.js";

const project = sampleProject({ "rope.ts": readFileSync(new URL("programs/rope.ts", import.meta.url), "utf8") });

test("a rope editor gives the text that strings give, and leaves nothing live", () => {
  project.build("rope.ts");
  const script = `
    import { counter, Doc, loadAll, report } from "./rope.js";
    let text = "hello world, this is a rope";
    const doc = new Doc(text);
    const history = [];
    for (let step = 0; step < 200; step++) {
      const at = (step * 37) % text.length;
      if (step % 7 === 6) { doc.undo(); text = history.pop(); continue; }
      doc.insert(at, "<" + step + ">");
      history.push(text);
      text = text.slice(0, at) + "<" + step + ">" + text.slice(at);
    }
    doc.mark("end");
    doc.undo();
    doc.restore("end");
    const saved = doc.save();
    const { joined, depth } = report(doc);
    doc[Symbol.dispose]();
    console.log(await saved === text, joined === text, depth > 1, await loadAll(["long", "x"]), counter.stats().live);`;
  expect(project.run(script)).toBe("true true true xlong 0\n");
});
