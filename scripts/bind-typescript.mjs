import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

/** The enums that the transform tests at every node. It pins TypeScript's version, so their values cannot change. */
const INLINED = ["SyntaxKind", "TypeFlags", "NodeFlags"];

function bindings() {
  const ts = createRequire(import.meta.url)("typescript");
  const declarations = Object.keys(ts).map((name) => {
    if (!INLINED.includes(name)) return `export const ${name} = /* @__PURE__ */ get("${name}");`;
    const members = Object.entries(ts[name]).filter(([, value]) => typeof value === "number");
    return `export const enum ${name} { ${members.map(([key, value]) => `${key} = ${value}`).join(", ")} }`;
  });
  return `import { createRequire } from "node:module";
    const compiler = createRequire(import.meta.url)("typescript");
    const get = (name) => compiler[name];
    ${declarations.join("\n")}`;
}

/**
 * Turns each `ts.name` into a constant. TypeScript's exports are getters on a very large object, which are slow to call.
 * It also loads TypeScript by `require`, since to import a CommonJS file Node first scans all of it.
 * @type {import("esbuild").Plugin}
 */
export const bindTypeScript = {
  name: "bind-typescript",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^typescript$/ }, ({ path }) => ({ path, namespace: "bound" }));
    onLoad({ filter: /^/, namespace: "bound" }, () => ({ resolveDir: ".", loader: "ts", contents: bindings() }));
    onLoad({ filter: /refcount-transform[\\/]src[\\/]/ }, ({ path }) => ({
      loader: "ts",
      contents: readFileSync(path, "utf8").replace('import ts from "typescript"', 'import * as ts from "typescript"'),
    }));
  },
};
