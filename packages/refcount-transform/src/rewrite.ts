import ts from "typescript";
import { assign } from "./assignments.js";
import type { Context, Job } from "./context.js";
import { decideAll, declare } from "./declarations.js";
import { Quiet } from "./quiet.js";
import { checkExpression, checkManual } from "./refusals.js";
import { Regions } from "./regions.js";
import { returnResults } from "./results.js";
import { checkSignatures } from "./signatures.js";
import { hasTag, isAssignment, isBranch, isCallable, isTarget, isValue, leavesOf, some } from "./syntax.js";
import { Types } from "./types.js";
import { use } from "./uses.js";
import { policyAt } from "./values.js";
import { type Declaration, Variables } from "./variables.js";

function isDeclaration(node: ts.Node): node is Declaration {
  return ts.isVariableDeclaration(node) || ts.isParameter(node) || ts.isBindingElement(node);
}

/** Adds to `job.edits` all the counting of a file, and to `job.errors` all that stands in its way. */
export function rewrite(job: Job): void {
  const { source, checker, policies, errors } = job;
  const types = new Types(checker, policies);
  checkSignatures(source, types, errors);
  const variables = new Variables(source, types);
  const quiet = new Quiet(source, types, variables);
  const context: Context = { ...job, types, variables, quiet, regions: new Regions(job.edits), settled: new Set() };

  const isSkipped = (node: ts.Node): boolean =>
    (ts.isTypeNode(node) && !ts.isExpression(node)) ||
    ts.isInterfaceDeclaration(node) ||
    ts.isImportDeclaration(node) ||
    ts.isExportDeclaration(node) ||
    (ts.isFunctionLike(node) && !isCallable(node)) ||
    policies.some(({ marker }) => marker === node);
  const isManual = (node: ts.Node): boolean => isCallable(node) && hasTag(node, "manual");

  const declarations: Declaration[] = [];
  const collect = (node: ts.Node): void => {
    if (isSkipped(node) || isManual(node)) return;
    if (isDeclaration(node)) declarations.push(node);
    ts.forEachChild(node, collect);
  };
  collect(source);
  decideAll(context, declarations);

  for (const { importClause, moduleSpecifier } of source.statements.filter(ts.isImportDeclaration)) {
    if (importClause?.namedBindings && !checker.getSymbolAtLocation(moduleSpecifier))
      errors.add(moduleSpecifier, "unresolved");
  }

  // Outside first, so that of two edits around one expression the user of its value lies outermost.
  const visit = (node: ts.Node): void => {
    if (isSkipped(node)) return;
    if (isValue(node)) visitValue(context, node);
    if (isManual(node)) {
      some(node, (inner) => {
        checkManual(context, node, inner);
        return false;
      });
      return;
    }
    if (isDeclaration(node)) declare(context, node);
    const finish = isCallable(node) ? returnResults(context, node) : undefined;
    ts.forEachChild(node, visit);
    finish?.();
  };
  visit(source);
  context.regions.emit();
}

function visitValue(context: Context, node: ts.Expression): void {
  checkExpression(context, node);
  if (!context.settled.has(node) && !isBranch(node) && !isTarget(node)) {
    const policy = [node, ...leavesOf(node)].map((leaf) => policyAt(context, leaf)).find(Boolean);
    if (policy) use(context, node, policy);
  }
  if (isAssignment(node)) assign(context, node as ts.BinaryExpression);
}
