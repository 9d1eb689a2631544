import ts from "typescript";
import { tagNodesOf, tagsOf } from "../syntax/tags.js";
import { walk } from "../syntax/tree.js";
import type { Errors } from "./errors.js";

/** Refuses each `@refcount` tag that would have no effect. */
export function checkTags(source: ts.SourceFile, errors: Errors): void {
  if (!source.text.includes("@refcount")) return;
  walk(source, (node) => {
    if (ts.isFunctionLike(node) && !tagsOf(node).every((tag) => isValidTag(node, tag)))
      errors.add(node.name ?? node, "tag");
  });
  checkStrayTags(source, errors);
}

/**
 * Refuses a tag that belongs to no function. TypeScript ignores a doc comment that follows code on its line, and every
 * comment that is not a doc comment.
 */
function checkStrayTags(source: ts.SourceFile, errors: Errors): void {
  const { text } = source;
  const attached: ts.Node[] = [];
  const comments = new Map<number, { end: number; node: ts.Node }>();
  walk(source, (node) => {
    if (ts.isFunctionLike(node)) attached.push(...tagNodesOf(node));
    if (node === source || ts.isJsxText(node)) return;
    const ranges = [ts.getTrailingCommentRanges, ts.getLeadingCommentRanges].flatMap(
      (get) => get(text, node.pos) ?? [],
    );
    for (const { pos, end } of ranges) {
      if (!comments.has(pos) && /^[\s/*]*@refcount\s/m.test(text.slice(pos, end))) comments.set(pos, { end, node });
    }
  });
  for (const [pos, { end, node }] of comments) {
    if (!attached.some((tag) => pos <= tag.pos && tag.pos < end)) errors.add(node, "tag");
  }
}

function isValidTag({ parameters }: ts.SignatureDeclaration, [tag, ...words]: string[]): boolean {
  if (tag !== "consumes") return tag === "manual" || tag === "borrowed" || tag === "owned";
  return words.length > 0 && words.every((word) => parameters.some(({ name }) => name.getText() === word));
}
