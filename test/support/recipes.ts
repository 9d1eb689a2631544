import { cpSync, existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { blocksOf, brokenLinks } from "./markdown.js";
import { shell } from "./shell.js";
import { node, packageAt, packages, read, root } from "./workspace.js";

const SCOPE = "@offheap/";
const cache = packageAt(join(root, "examples/cache"));
const cacheNeeds = Object.entries<string>(cache.manifest.dependencies);

/** These packages of ours and their peers among ours, each after its peers. */
export function withPeers(names: string[]): string[] {
  const ours = names.flatMap((name) => packages.filter((pkg) => pkg.name === name));
  const peersOf = ({ manifest }) => withPeers(Object.keys(manifest.peerDependencies ?? {}));
  return [...new Set(ours.flatMap((pkg) => [...peersOf(pkg), pkg.name]))];
}

/** Which of our packages a project has. */
export const installedIn = (app: string) => readdirSync(join(app, "node_modules", SCOPE)).map((name) => SCOPE + name);

/** Each copy of the workspace would otherwise build pool again, from the same sources. */
const SETTINGS = { TURBO_CACHE_DIR: join(root, ".turbo/cache"), npm_config_prefer_offline: "true" };

export const install = (app: string, script: string, variables = {}) =>
  shell(app, script, { ...SETTINGS, ...variables });

/** Follows the root README's recipe that has `mark` in it, word for word but for the packages' names. */
export async function installByRecipe(app: string, clone: string, mark: string, names: string[]) {
  const { code } = blocksOf(join(root, "README.md"), /^sh$/).find(({ code }) => code.includes(mark));
  await install(app, code.replace(/(?<=for name in )[^;]+/, names.join(" ")), { OFFHEAP: clone });
}

/** Puts the cache example in a project. Our packages come by that recipe, and the others by the command `add`. */
export async function installCache(app: string, clone: string, mark: string, add: string) {
  const names = withPeers(cacheNeeds.map(([name]) => name)).map((name) => name.slice(SCOPE.length));
  await installByRecipe(app, clone, mark, names);

  const others = cacheNeeds.filter(([name]) => !name.startsWith(SCOPE));
  await install(app, `${add} ${others.map(([name, range]) => `"${name}@${range}"`).join(" ")}`);
  cpSync(join(cache.folder, "dist"), join(app, "dist"), { recursive: true });
}

/** The example fails by itself if a hit gives the wrong bytes. */
export async function expectCacheRuns(app: string, build: string) {
  const output = await node(app, [`offheap-${build}`], "dist/main.js", "package.json", "--entries=2000", "--json");
  expect(JSON.parse(output.trimEnd().split("\n").at(-1)).results.offheap.hits).toBeGreaterThan(300);

  const serving = `
    import { createStore, startServer } from "./dist/serve/index.js";
    const server = await startServer(createStore(2 ** 23, 10), { port: 0 });
    await fetch(new URL("/keys/a", server.url), { method: "PUT", body: "stored" });
    const reply = await fetch(new URL("/batch", server.url), { method: "POST", body: "\\n\\x01a" });
    console.log(await reply.text());
    await server.close(0);`;
  expect(await node(app, [`offheap-${build}`], "--input-type=module", "--eval", serving)).toContain("stored");
}

export function expectShipped(app: string, name: string) {
  const folder = join(app, "node_modules", name);
  expect(read(join(folder, "LICENSE"))).toBe(read(join(root, "LICENSE")));
  expect(read(join(folder, "README.md"))).toContain(`# ${name}\n`);
  const manual = readdirSync(join(folder, "manual"), { recursive: true }).map((file) => join("manual", file));
  const pages = ["README.md", ...manual].filter((file) => file.endsWith(".md"));
  expect(pages.flatMap((page) => brokenLinks(join(folder, page)))).toEqual([]);
  expect(["src", "test"].filter((part) => existsSync(join(folder, part)))).toEqual([]);
  for (const { types } of packageAt(folder).entries) expect(existsSync(join(folder, types)), types).toBe(true);
}
