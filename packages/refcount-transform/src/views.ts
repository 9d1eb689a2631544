import ts from "typescript";
import type { Context } from "./context.js";
import { between, contains, isAccess, isAssignment, isInvocation, isLoop, leavesOf, topOf, unwrap } from "./syntax.js";
import { isSteady, policyAt } from "./values.js";
import type { Variable } from "./variables.js";

/** Refuses a view of a counted block that goes anywhere it could outlive its reference. */
export function checkView(context: Context, node: ts.Expression): void {
  if (!isSafeUse(context, node)) context.errors.add(node, "view");
}

function isSafeUse(context: Context, node: ts.Expression): boolean {
  const { types, variables } = context;
  const { parent } = node;
  if (ts.isVariableDeclaration(parent)) {
    if (!ts.isIdentifier(parent.name)) return !bindsView(context, parent.name) || outlives(context, node, undefined);
    const variable = variables.of(parent.name);
    return variable !== undefined && variable.writes.length === 0 && outlives(context, node, variable);
  }
  if (ts.isForOfStatement(parent) || ts.isSpreadElement(parent)) {
    return ts.isForOfStatement(parent) || !types.typeArguments(types.at(node)).some((each) => types.isLinkField(each));
  }
  if (isInvocation(parent)) {
    // A callee borrows a view, unless it is re-aimed or the callee could keep it.
    const index = parent.arguments?.indexOf(node) ?? -1;
    const parameter = types.calleeOf(parent)?.parameters[index];
    const isKept = parameter && types.isOpen(types.checker.getTypeAtLocation(parameter));
    const isDeferred = types.at(parent).symbol?.name === "Promise" && !ts.isAwaitExpression(topOf(parent).parent);
    return !isKept && !isDeferred && !/^(Allocator\.view|Array\.\w+)$/.test(types.memberName(parent));
  }
  if (isAssignment(parent)) {
    const target = unwrap(parent.left);
    return isAccess(target) && types.isView(types.at(target.expression));
  }
  if (ts.isObjectLiteralElementLike(parent)) {
    const call = topOf(parent.parent as ts.Expression).parent;
    return isInvocation(call) && types.memberName(call).startsWith("Allocator.");
  }
  const keeps = [
    ts.isReturnStatement,
    ts.isArrowFunction,
    ts.isArrayLiteralExpression,
    ts.isPropertyDeclaration,
    ts.isExportAssignment,
    ts.isYieldExpression,
    ts.isParameter,
  ];
  return !keeps.some((test) => test(parent));
}

function bindsView(context: Context, pattern: ts.BindingPattern): boolean {
  return pattern.elements.some((element) => {
    if (!ts.isBindingElement(element)) return false;
    return ts.isIdentifier(element.name)
      ? context.types.isView(context.types.at(element.name))
      : bindsView(context, element.name);
  });
}

/** Whether every reference that the view `node` may be made from lives as long as `holder` is used. */
function outlives(context: Context, node: ts.Expression, holder: Variable | undefined): boolean {
  const { types, variables } = context;
  return leavesOf(node).every((leaf) => {
    if (isAccess(leaf)) return types.isView(types.at(leaf.expression)) && outlives(context, leaf.expression, holder);
    if (types.isViewCall(leaf))
      return outlives(context, (unwrap(leaf.expression) as ts.PropertyAccessExpression).expression, holder);
    if (ts.isIdentifier(leaf)) {
      // A view of a view is as good as what the first was made from.
      const declaration = variables.of(leaf)?.declaration;
      const initializer = declaration && ts.isVariableDeclaration(declaration) ? declaration.initializer : undefined;
      return initializer === undefined || outlives(context, initializer, holder);
    }
    if (!isInvocation(leaf)) return types.isEmpty(types.at(leaf));
    return (leaf.arguments ?? [])
      .flatMap(leavesOf)
      .every((base) => !policyAt(context, base) || lasts(context, base, holder));
  });
}

function lasts(context: Context, base: ts.Expression, holder: Variable | undefined): boolean {
  const variable = context.variables.of(base);
  if (variable && variable.writes.length === 0) variable.leanedOn = true;
  if (isSteady(context, base)) return true;
  if (holder === undefined || holder.isModule || context.types.isOwned(base)) return false;
  const { scope, reads } = holder;
  if (context.quiet.during(scope) && contains(scope, base)) return true;
  if (!variable || variable.isShared || variable.isModule || reads.some((read) => holder.isCaptured(read)))
    return false;

  // A variable that is reassigned will do if the view's last use comes first, on every path.
  return variable.writes.every((write) => {
    if (write.pos < base.end || !contains(scope, write)) return !(isLoop(scope) && contains(scope, write));
    const loop = between(write, scope, isLoop) ?? (isLoop(scope) ? scope : undefined);
    const isEarlier = (read: ts.Node): boolean =>
      read.end <= write.parent.end && (contains(write.parent, read) || !contains(statementOf(write), read));
    return reads.every((read) => isEarlier(read) && !(loop && between(read, scope.parent, isLoop)));
  });
}

function statementOf(node: ts.Node): ts.Node {
  return ts.findAncestor(node, ts.isStatement) as ts.Node;
}
