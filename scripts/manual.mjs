// A package's README links to the rest of the manual. For a tarball, the manual is copied into the package, and the
// README's links are pointed at that copy.
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join, posix } from "node:path";
import { fileURLToPath } from "node:url";
import { root } from "./pnpm.mjs";

const ROOT = fileURLToPath(root);
const LINK = /\[([^\]\n]*)\]\((?![a-z]+:|#)([^)#\s]+)(#[^)\s]*)?\)/g;

/** The manual's files, from the root. */
function pages() {
  const inside = (/** @type {string} */ folder) => readdirSync(join(ROOT, folder)).map((name) => `${folder}/${name}`);
  const readmes = [...inside("packages"), ...inside("examples")].map((folder) => `${folder}/README.md`);
  return ["README.md", "LICENSE", ...inside("docs"), ...readmes].filter((file) => existsSync(join(ROOT, file)));
}

/**
 * The text of `page`, with each link changed by `relink`. A link to a file that is not shipped becomes plain text.
 * @param {string} page
 * @param {string[]} shipped
 * @param {(written: string, target: string) => string} relink
 */
function relinked(page, shipped, relink) {
  return readFileSync(join(ROOT, page), "utf8").replace(LINK, (_, label, written, anchor = "") => {
    const target = posix.join(posix.dirname(page), written);
    return shipped.includes(target) ? `[${label}](${relink(written, target)}${anchor})` : label;
  });
}

const originalOf = (/** @type {string} */ folder) => join(folder, ".tmp/README.md");

/**
 * Puts the packages in these folders back as they were.
 * @param {string[]} folders
 */
export function removeManual(folders) {
  for (const folder of folders) {
    if (existsSync(originalOf(folder))) renameSync(originalOf(folder), join(folder, "README.md"));
    rmSync(join(folder, "manual"), { recursive: true, force: true });
  }
}

/** @param {string[]} folders */
export function addManual(folders) {
  removeManual(folders);
  const shipped = pages();
  for (const folder of folders) {
    for (const page of shipped) {
      const copy = join(folder, "manual", page);
      mkdirSync(dirname(copy), { recursive: true });
      if (page.endsWith(".md"))
        writeFileSync(
          copy,
          relinked(page, shipped, (written) => written),
        );
      else cpSync(join(ROOT, page), copy);
    }
  }
  for (const folder of folders) {
    const page = `packages/${basename(folder)}/README.md`;
    const text = relinked(page, [...shipped, posix.join(page, "../api.md")], (written, target) =>
      shipped.includes(target) ? `manual/${target}` : written,
    );
    cpSync(join(folder, "README.md"), originalOf(folder));
    writeFileSync(join(folder, "README.md"), text);
  }
}
