import ts from "typescript";
import { agrees, signatureAgrees } from "./conventions.js";
import type { Errors } from "./errors.js";
import { isCallable, tagNodesOf, tagsOf, walk } from "./syntax.js";
import type { Types } from "./types.js";

/** Refuses a function that its callers would know by another convention than the one that it keeps. */
export function checkSignatures(source: ts.SourceFile, types: Types, errors: Errors): void {
  walk(source, (node) => {
    if (ts.isFunctionLike(node)) {
      if (!tagsOf(node).every((tag) => isValidTag(node, tag))) errors.add(node.name ?? node, "tag");
      if (isCallable(node)) checkOverloads(node, types, errors);
    } else if (ts.isClassLike(node) || ts.isInterfaceDeclaration(node)) {
      checkOverrides(node, types, errors);
    }
  });
  checkStrayTags(source, errors);
}

/** TypeScript drops a doc comment that follows code on its line, and any comment of another form. */
function checkStrayTags(source: ts.SourceFile, errors: Errors): void {
  const { text } = source;
  if (!text.includes("@refcount")) return;
  const heeded: ts.Node[] = [];
  const comments = new Map<number, { end: number; node: ts.Node }>();
  walk(source, (node) => {
    if (ts.isFunctionLike(node)) heeded.push(...tagNodesOf(node));
    if (node === source || ts.isJsxText(node)) return;
    const ranges = [ts.getTrailingCommentRanges, ts.getLeadingCommentRanges].flatMap(
      (get) => get(text, node.pos) ?? [],
    );
    for (const { pos, end } of ranges) {
      if (!comments.has(pos) && /^[\s/*]*@refcount\s/m.test(text.slice(pos, end))) comments.set(pos, { end, node });
    }
  });
  for (const [pos, { end, node }] of comments) {
    if (!heeded.some((tag) => pos <= tag.pos && tag.pos < end)) errors.add(node, "tag");
  }
}

function isValidTag({ parameters }: ts.SignatureDeclaration, [tag, ...words]: string[]): boolean {
  if (tag !== "consumes") return tag === "manual" || tag === "borrowed";
  return words.length > 0 && words.every((word) => parameters.some(({ name }) => name.getText() === word));
}

function checkOverloads(callable: ts.SignatureDeclaration, types: Types, errors: Errors): void {
  const { checker } = types;
  const siblings = ts.isConstructorDeclaration(callable)
    ? callable.parent.members
    : callable.name && checker.getSymbolAtLocation(callable.name)?.declarations;
  for (const overload of siblings ?? []) {
    if (overload.kind !== callable.kind || !ts.isFunctionLike(overload) || isCallable(overload)) continue;
    const [body, face] = [callable, overload].map((each) => checker.getSignatureFromDeclaration(each));
    // A manual body answers for its own types.
    const isManual = tagsOf(callable).some(([tag]) => tag === "manual");
    if (body && face && !isManual && !signatureAgrees(types, body, face)) errors.add(overload, "signature");
  }
}

function checkOverrides(node: ts.ClassLikeDeclaration | ts.InterfaceDeclaration, types: Types, errors: Errors): void {
  const bases = (node.heritageClauses ?? []).flatMap((clause) => clause.types).map((base) => types.at(base));
  for (const member of bases.length > 0 ? node.members : []) {
    const own = member.name && types.checker.getSymbolAtLocation(member.name);
    if (!member.name || !own || ts.getCombinedModifierFlags(member) & ts.ModifierFlags.Static) continue;
    for (const inherited of bases.flatMap((base) => base.getProperty(own.name) ?? [])) {
      const [from, to] = [own, inherited].map((symbol) => types.checker.getTypeOfSymbol(symbol));
      if (!agrees(types, from, to)) errors.add(member.name, "signature");
    }
  }
}
