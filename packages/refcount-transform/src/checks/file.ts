import ts from "typescript";
import { someNode } from "../syntax/tree.js";
import type { Errors } from "./errors.js";

/** Throws if another plugin has stripped the file's types, since it would then be counted wrongly with no error. */
export function checkStillTyped(source: ts.SourceFile): void {
  const hasTypes = (file: ts.SourceFile): boolean =>
    someNode(file, (node) => ts.isTypeNode(node) && !ts.isExpression(node));
  const { fileName, languageVersion } = source;
  if (hasTypes(source) || !hasTypes(ts.createSourceFile(fileName, ts.sys.readFile(fileName) ?? "", languageVersion)))
    return;
  throw new Error(
    `${fileName}: its types were stripped before its references were counted. ` +
      "Compile TypeScript after this plugin, and in a transform step, not while loading.",
  );
}

/** Refuses an import that does not resolve. Its values would be `any`, so their references would go uncounted. */
export function checkImports(source: ts.SourceFile, checker: ts.TypeChecker, errors: Errors): void {
  for (const { importClause, moduleSpecifier } of source.statements.filter(ts.isImportDeclaration)) {
    if (importClause?.namedBindings && !checker.getSymbolAtLocation(moduleSpecifier))
      errors.add(moduleSpecifier, "unresolved");
  }
}
