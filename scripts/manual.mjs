// A package's README links to the rest of the manual. For a tarball, the manual is copied into the package, and the
// README's links are pointed at that copy.
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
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
 * The text of `page`, with each link replaced by what `relink` gives. It is called with the link's target, from the root.
 * @param {string} page
 * @param {(link: { whole: string, label: string, target: string, anchor: string }) => string} relink
 */
function relinked(page, relink) {
  return readFileSync(join(ROOT, page), "utf8").replace(LINK, (whole, label, written, anchor = "") =>
    relink({ whole, label, target: posix.join(posix.dirname(page), written), anchor }),
  );
}

const readmeOf = (/** @type {string} */ folder) => `packages/${basename(folder)}/README.md`;

/**
 * Takes the manual out of the packages in these folders. It changes only the links back, so it loses no edit that was made
 * after a pack was interrupted.
 * @param {string[]} folders
 */
export function removeManual(folders) {
  for (const folder of folders) {
    const page = readmeOf(folder);
    const home = posix.dirname(page);
    const text = relinked(page, ({ whole, label, target, anchor }) => {
      const original = posix.relative(`${home}/manual`, target);
      return original.startsWith("..") ? whole : `[${label}](${posix.relative(home, original)}${anchor})`;
    });
    writeFileSync(join(ROOT, page), text);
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
      // A link to a source file, which is not shipped, becomes plain text.
      const text = () => relinked(page, ({ whole, label, target }) => (shipped.includes(target) ? whole : label));
      if (page.endsWith(".md")) writeFileSync(copy, text());
      else cpSync(join(ROOT, page), copy);
    }
  }
  for (const page of folders.map(readmeOf)) {
    const text = relinked(page, ({ whole, label, target, anchor }) =>
      shipped.includes(target) ? `[${label}](manual/${target}${anchor})` : whole,
    );
    writeFileSync(join(ROOT, page), text);
  }
}
