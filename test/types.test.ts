import { join, relative } from "node:path";
import { expect, test } from "vitest";
import { compile, typeErrors } from "./support/compiler.js";
import { filesIn, packages, project, root } from "./support/workspace.js";

const typeTestsIn = (folder: string) => filesIn(join(folder, "test"), /\.test-d\.ts$/);

const files = packages.flatMap(({ folder }) => typeTestsIn(folder));
const [bad] = typeTestsIn(
  project({
    "test/deep/bad.test-d.ts": `import { createMemory } from "@offheap/pool";
      createMemory({ maxBytes: "many" });
      // @ts-expect-error
      const unused = createMemory();`,
  }),
);
const program = compile([...files, bad]);

test.each(files.map((file) => relative(root, file)))("%s compiles against the built types", (file) => {
  expect(typeErrors(program, join(root, file))).toEqual([]);
});

test("a type error fails, and so does an expected error that does not come", () => {
  expect(typeErrors(program, bad, "bad").sort()).toEqual([
    "bad:2: Type 'string' is not assignable to type 'number'.",
    "bad:3: Unused '@ts-expect-error' directive.",
  ]);
});
