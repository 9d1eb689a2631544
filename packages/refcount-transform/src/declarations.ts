import ts from "typescript";
import type { Context } from "./context.js";
import { Layer } from "./edits.js";
import type { Policy } from "./marker.js";
import { declareParameter, isConsumed } from "./parameters.js";
import { holderOf } from "./regions.js";
import { type Callable, isAsync, isInvocation, some } from "./syntax.js";
import { borrow, isLasting, leanOn, own } from "./values.js";
import type { Declaration, Variable } from "./variables.js";

/** Decides for every variable before any use is rewritten, since a function may come first. */
export function decideAll(context: Context, declarations: readonly Declaration[]): void {
  for (const declaration of declarations) {
    const variable = context.variables.of(declaration.name);
    if (variable?.policy && !isAmbient(declaration)) decide(context, variable, variable.policy);
  }
}

/** Gives a variable a shadow, unless what it holds is sure to outlive it. */
function decide(context: Context, variable: Variable, policy: Policy): void {
  const { declaration, scope, writes } = variable;
  const initializer = ts.isVariableDeclaration(declaration) ? declaration.initializer : undefined;
  const consumed = isConsumed(declaration);
  if (ts.isParameter(declaration) && !consumed && writes.length === 0 && !isAsync(declaration.parent as Callable)) {
    return;
  }

  const isAlias = initializer !== undefined && writes.length === 0 && isLasting(context, initializer);
  if (variable.isModule || consumed || (!isAlias && (variable.isShared || !context.quiet.untilLastUse(scope)))) {
    variable.shadow = context.regions.slot(scope, policy, declaration.name.getText());
  } else {
    context.retains.leftOut++;
    if (initializer) leanOn(context, initializer);
  }
}

export function declare(context: Context, declaration: Declaration): void {
  const { types, variables, errors } = context;
  const variable = variables.of(declaration.name);
  if (ts.isVariableDeclaration(declaration) && unpacksTooLate(context, declaration)) errors.add(declaration, "view");
  if (variable?.policy === undefined) {
    if (ts.isIdentifier(declaration.name) && types.isMixed(types.at(declaration.name)))
      errors.add(declaration, "widened");
  } else if (ts.isParameter(declaration)) declareParameter(context, declaration, variable, variable.policy);
  else if (!isAmbient(declaration)) declareLocal(context, variable, variable.policy);
}

function isAmbient(declaration: Declaration): boolean {
  const isDeclared = (node: ts.Node): boolean =>
    ts.canHaveModifiers(node) && !!ts.getModifiers(node)?.some(({ kind }) => kind === ts.SyntaxKind.DeclareKeyword);
  return ts.findAncestor(declaration, isDeclared) !== undefined;
}

/** Outside a function, temporaries end with the initializer, which is before a pattern takes its value apart. */
function unpacksTooLate({ types }: Context, { name, initializer }: ts.VariableDeclaration): boolean {
  if (ts.isIdentifier(name) || initializer === undefined || holderOf(initializer) !== initializer) return false;
  const type = types.at(initializer);
  const isCounted = types.isCountedView(type) || types.policyOf(type) !== undefined;
  return isCounted && some(initializer, (node) => isInvocation(node) && types.isOwned(node), true);
}

function declareLocal(context: Context, { declaration, shadow, scope }: Variable, policy: Policy): void {
  const { edits, errors, regions, retains } = context;
  const { initializer } = declaration;
  const root = ts.isBindingElement(declaration) ? ts.walkUpBindingElementsAndPatterns(declaration) : declaration;
  const flags = ts.getCombinedNodeFlags(root) & ts.NodeFlags.BlockScoped;
  if (!ts.isParameter(root) && flags !== ts.NodeFlags.Let && flags !== ts.NodeFlags.Const) {
    errors.add(declaration, "declaration");
  }
  if (ts.isModuleBlock(scope)) errors.add(declaration, "namespace");
  if (root !== declaration && initializer) errors.add(initializer, "pattern");

  if (root === declaration && initializer) {
    if (shadow === undefined) {
      context.settled.add(initializer);
      borrow(context, initializer, undefined);
    } else {
      edits.wrap(initializer, `${shadow} = `, "");
      own(context, initializer, policy);
    }
    return;
  }

  // What a pattern or a loop binds is borrowed, and is retained as soon as it has its name.
  const isBound = ts.isParameter(root) || ts.isForOfStatement(root.parent.parent);
  if (root !== declaration && runsCodeAfter(context, root, declaration)) errors.add(declaration, "pattern");
  if (shadow === undefined || (root === declaration && !isBound)) return;
  const retained = `${shadow} = ${policy.retain}(${declaration.name.getText()})`;
  retains.written++;
  if (isBound) regions.at(scope).prologue += `${retained}; `;
  else edits.wrap(root, "", `, ${edits.name("_")} = ${retained}`, Layer.region);
}

/** Whether a later default, in the pattern or in another parameter, could free what `element` has bound but not yet retained. */
function runsCodeAfter(
  { quiet }: Context,
  root: ts.VariableDeclaration | ts.ParameterDeclaration,
  element: Declaration,
): boolean {
  const isLoud = (node: ts.Node): boolean =>
    (ts.isBindingElement(node) || ts.isParameter(node)) &&
    node.pos >= element.end &&
    !!node.initializer &&
    !quiet.throughout(node);
  const patterns = ts.isParameter(root) ? root.parent.parameters : [root.name];
  return patterns.some((pattern) => some(pattern, isLoud, true));
}
