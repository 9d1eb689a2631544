import ts from "typescript";
import { analyse } from "../analysis/analysis.js";
import { policyAt } from "../analysis/references.js";
import { checkDeclaration } from "../checks/declarations.js";
import type { Errors } from "../checks/errors.js";
import { checkExpression } from "../checks/expressions.js";
import { checkImports, checkStillTyped } from "../checks/file.js";
import { checkInManualFunction } from "../checks/manual.js";
import { checkSignatures } from "../checks/signatures.js";
import { checkTags } from "../checks/tags.js";
import type { Edits } from "../output/edits.js";
import { Regions } from "../output/regions.js";
import { branchesOf, isBranch, leavesOf } from "../syntax/expressions.js";
import { isCallable } from "../syntax/functions.js";
import { isAssignment } from "../syntax/operators.js";
import { isTarget, isValue } from "../syntax/positions.js";
import { type Declaration, isDeclaration } from "../syntax/scopes.js";
import { hasTag } from "../syntax/tags.js";
import { walk } from "../syntax/tree.js";
import { groupAt } from "../types/groups.js";
import { rewriteAssignment } from "./assignments.js";
import { rewriteClass } from "./classes.js";
import { disposeOfLocalContainer } from "./containers.js";
import type { Context, Retains } from "./context.js";
import { rewriteDeclaration } from "./declarations.js";
import { useGroup } from "./groups.js";
import { rewriteMarkers } from "./markers.js";
import { declareThis } from "./parameters.js";
import { rewriteReturns } from "./results.js";
import { assignShadows } from "./shadows.js";
import { useReference } from "./uses.js";

interface Outcome {
  readonly retains: Retains;
  /** The files in which the bodies of functions bear on this one's counting. */
  readonly bodiesRead: readonly ts.SourceFile[];
  /** Whether the file uses a name that the program does not declare. */
  readonly hasUnknownName: boolean;
}

/** Adds all the counting of a file to `edits`, and all that it refuses to `errors`. */
export function rewrite(source: ts.SourceFile, checker: ts.TypeChecker, edits: Edits, errors: Errors): Outcome {
  const retains = { written: 0, leftOut: 0 };
  const policies = rewriteMarkers(source, checker, edits, errors);
  if (policies.length === 0) return { retains, bodiesRead: [], hasUnknownName: false };

  checkStillTyped(source);
  const regions = new Regions(edits);
  const context: Context = {
    ...analyse(source, checker, policies),
    errors,
    edits,
    regions,
    retains,
    groupReleasers: new Map(),
    handled: new Set(),
  };
  checkTags(source, errors);
  checkSignatures(source, context.types, errors);
  checkImports(source, checker, errors);
  assignShadows(context, declarationsIn(context, source));
  visit(context, source);
  regions.emit();
  return { retains, bodiesRead: [...context.types.bodiesRead], hasUnknownName: context.types.symbols.hasUnknownName };
}

/** Whether `node` has no code to count: it is a type, an import or export list, an overload or a marker. */
function isSkipped({ types }: Context, node: ts.Node): boolean {
  return (
    (ts.isTypeNode(node) && !ts.isExpression(node)) ||
    ts.isInterfaceDeclaration(node) ||
    ts.isImportDeclaration(node) ||
    ts.isExportDeclaration(node) ||
    (ts.isFunctionLike(node) && !isCallable(node)) ||
    types.policies.some(({ statement }) => statement === node)
  );
}

function isManual(node: ts.Node): boolean {
  return isCallable(node) && hasTag(node, "manual");
}

/** The variables and parameters that the transform counts, which leaves out those of manual functions. */
function declarationsIn(context: Context, source: ts.SourceFile): Declaration[] {
  const declarations: Declaration[] = [];
  const collect = (node: ts.Node): void => {
    if (isSkipped(context, node) || isManual(node)) return;
    if (isDeclaration(node)) declarations.push(node);
    ts.forEachChild(node, collect);
  };
  collect(source);
  return declarations;
}

/** Visits a parent before its children, so that the edit for a value's use surrounds the edits that make the value. */
function visit(context: Context, node: ts.Node): void {
  if (isSkipped(context, node)) return;
  if (isValue(node)) visitValue(context, node);
  if (isManual(node)) {
    walk(node, (inner) => checkInManualFunction(context, node, inner));
    return;
  }
  if (isDeclaration(node)) {
    checkDeclaration(context, node);
    rewriteDeclaration(context, node);
    disposeOfLocalContainer(context, node);
  }
  if (isCallable(node)) declareThis(context, node);
  const finish = isCallable(node) ? rewriteReturns(context, node) : ts.isClassLike(node) && rewriteClass(context, node);
  ts.forEachChild(node, (child) => visit(context, child));
  if (finish) finish();
}

/** Whether `node` only reads or computes a number, a string or a boolean, and so is nothing to count or refuse. */
function isPlainValue({ types }: Context, node: ts.Expression): boolean {
  if (isBranch(node)) return false;
  if (ts.isNumericLiteral(node) || ts.isStringLiteralLike(node)) return true;
  const isOperation = ts.isBinaryExpression(node) && !isAssignment(node) && branchesOf(node).length === 0;
  if (!isOperation && !ts.isIdentifier(node) && !ts.isPropertyAccessExpression(node)) return false;
  return (types.at(node).flags & (ts.TypeFlags.Number | ts.TypeFlags.String | ts.TypeFlags.Boolean)) !== 0;
}

function visitValue(context: Context, node: ts.Expression): void {
  if (isPlainValue(context, node)) return;
  checkExpression(context, node);
  if (!context.handled.has(node) && !isBranch(node) && !isTarget(node)) {
    const policy = [node, ...leavesOf(node)].map((leaf) => policyAt(context, leaf)).find(Boolean);
    if (policy) useReference(context, node, policy);
  }
  const group = context.handled.has(node) ? undefined : groupAt(context.types, node);
  if (group) useGroup(context, node, group);
  if (isAssignment(node)) rewriteAssignment(context, node as ts.BinaryExpression);
}
