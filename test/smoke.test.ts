import { expect, test } from "vitest";
import { BOUNDARY } from "./support/boundary.js";
import { expectedReport, smokeFolder } from "./support/smoke.js";
import { node, packages } from "./support/workspace.js";

test("the smoke test has a check for each package that runs anywhere", () => {
  const names = packages.map(({ name }) => name).filter((name) => !BOUNDARY[name]?.tool && !BOUNDARY[name]?.usesNode);
  expect(Object.keys(expectedReport("release").private).sort()).toEqual(names.sort());
});

// Node has no Web Workers. The packages' own tests cover its worker threads.
test.each(["release", "debug"])("the %s build passes the smoke test in Node", async (build) => {
  const output = await node(smokeFolder, [`offheap-${build}`], "main.js");
  expect(JSON.parse(output)).toEqual(expectedReport(build, { threads: false }));
});
