// Packs each built package into a folder, as offheap-NAME.tgz. The name has no version, so a project that has
// installed these files takes an update from the same paths.
import { cpSync, existsSync, readdirSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { addManual, removeManual } from "./manual.mjs";
import { pnpm, root } from "./pnpm.mjs";

const { positionals } = parseArgs({ allowPositionals: true, strict: false });
if (positionals.length !== 1) {
  console.error("Usage: npm run pack -- FOLDER");
  process.exit(1);
}
// npm runs scripts at the root, and keeps the user's own folder in INIT_CWD.
const folder = resolve(process.env.INIT_CWD ?? "", positionals[0]);

// pnpm is started by a shell, which must not be given the user's path.
const staged = new URL(".tmp/tarballs", root);
rmSync(staged, { recursive: true, force: true });
const packages = fileURLToPath(new URL("packages", root));
const folders = readdirSync(packages)
  .map((name) => join(packages, name))
  .filter((folder) => existsSync(join(folder, "package.json")));
process.on("exit", () => removeManual(folders));
process.on("SIGINT", () => process.exit(130));
addManual(folders);
pnpm('--filter "./packages/*" --config.ignore-scripts=true pack --out .tmp/tarballs/%s.tgz');

cpSync(staged, folder, { recursive: true });
for (const file of readdirSync(staged)) console.log(join(folder, file));
