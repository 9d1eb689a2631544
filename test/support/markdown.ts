import { existsSync } from "node:fs";
import { dirname, resolve } from "node:path";
import Slugger from "github-slugger";
import MarkdownIt from "markdown-it";
import { read } from "./workspace.js";

const parse = (file: string) => new MarkdownIt({ html: true }).parse(read(file).replace(/^\uFEFF/, ""), {});

/** A doc's code blocks. `line` is that of the opening fence, and `words` follow the language there. */
export function blocksOf(
  file: string,
  languages = /^(ts|typescript)$/,
): { line: number; words: string[]; code: string }[] {
  return parse(file).flatMap(({ type, info, map, content }) => {
    const [language, ...words] = info.trim().split(/\s+/);
    return type === "fence" && languages.test(language) ? [{ line: map[0] + 1, words, code: content }] : [];
  });
}

function anchorsOf(file: string): string[] {
  const slugger = new Slugger();
  return parse(file)
    .filter((_, index, tokens) => tokens[index - 1]?.type === "heading_open")
    .map(({ children }) => slugger.slug(children.map(({ content }) => content).join("")));
}

/** The relative links and images that lead to no file, or to no heading. */
export function brokenLinks(file: string): string[] {
  return parse(file)
    .flatMap(({ children }) => children ?? [])
    .flatMap((token) => token.attrGet("href") ?? token.attrGet("src") ?? [])
    .filter((link) => {
      if (URL.canParse(link)) return false;
      const [path, anchor] = link.split("#").map(decodeURIComponent);
      const target = path ? resolve(dirname(file), path) : file;
      return !existsSync(target) || (anchor && target.endsWith(".md") && !anchorsOf(target).includes(anchor));
    });
}
