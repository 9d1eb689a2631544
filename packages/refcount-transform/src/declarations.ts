import ts from "typescript";
import type { Context } from "./context.js";
import { Layer } from "./edits.js";
import type { Policy } from "./marker.js";
import { holderOf } from "./regions.js";
import {
  type Callable,
  functionAround,
  hasTag,
  isAsync,
  isCallable,
  isInvocation,
  leavesOf,
  STORES,
  some,
  unwrap,
} from "./syntax.js";
import { borrow, isEmpty, isSteady, own } from "./values.js";
import type { Declaration, Variable } from "./variables.js";

/** Gives a variable a shadow, unless what it holds is sure to outlive it. */
function decide(context: Context, variable: Variable, policy: Policy): void {
  const { declaration, scope, writes } = variable;
  const { initializer } = declaration;
  const leaves = initializer && ts.isVariableDeclaration(declaration) ? leavesOf(initializer) : [];
  const isAlias = leaves.length > 0 && leaves.every((leaf) => isSteady(context, leaf) || isEmpty(context, leaf));
  let owns =
    variable.isModule || !((isAlias && writes.length === 0) || (!variable.isShared && context.quiet.during(scope)));

  if (ts.isParameter(declaration)) {
    const callable = declaration.parent as Callable;
    if (hasTag(callable, "consumes", declaration.name.getText())) owns = true;
    else if (writes.length === 0 && !isAsync(callable)) return;
  }
  if (owns) variable.shadow = context.regions.slot(scope, policy, declaration.name.getText());
  else context.retains.leftOut++;
  for (const leaf of owns ? [] : leaves) {
    const source = context.variables.of(leaf);
    if (source) source.leanedOn = true;
  }
}

/** Decides for every variable under `root`, before any use is rewritten, since a function may come first. */
export function decideAll(context: Context, declarations: readonly Declaration[]): void {
  for (const declaration of declarations) {
    const variable = context.variables.of(declaration.name);
    if (variable?.policy) decide(context, variable, variable.policy);
  }
}

export function declare(context: Context, declaration: Declaration): void {
  const { types, variables, errors } = context;
  const variable = variables.of(declaration.name);
  if (variable?.policy === undefined) {
    if (ts.isIdentifier(declaration.name) && types.isMixed(types.at(declaration.name)))
      errors.add(declaration, "widened");
    return;
  }
  if (ts.isParameter(declaration)) declareParameter(context, declaration, variable, variable.policy);
  else declareLocal(context, declaration, variable, variable.policy);
}

function declareLocal(context: Context, declaration: Declaration, { shadow, scope }: Variable, policy: Policy): void {
  const { edits, errors, regions, retains } = context;
  const { initializer } = declaration;
  const root = ts.isBindingElement(declaration) ? ts.walkUpBindingElementsAndPatterns(declaration) : declaration;
  const flags = ts.getCombinedNodeFlags(root) & ts.NodeFlags.BlockScoped;
  const isAmbient = ts.getCombinedModifierFlags(root) & ts.ModifierFlags.Ambient;
  if (!ts.isParameter(root) && flags !== ts.NodeFlags.Let && flags !== ts.NodeFlags.Const && !isAmbient) {
    errors.add(declaration, "declaration");
  }
  if (root !== declaration && initializer) errors.add(initializer, "pattern");

  if (root === declaration && initializer) {
    context.settled.add(initializer);
    if (shadow === undefined) {
      borrow(context, initializer, undefined);
    } else {
      edits.wrap(initializer, `${shadow} = `, "");
      own(context, initializer, policy);
    }
    return;
  }

  // What a pattern or a loop binds is borrowed, and is retained as soon as it has its name.
  const isBound = ts.isParameter(root) || ts.isForOfStatement(root.parent.parent);
  if (shadow === undefined || (root === declaration && !isBound)) return;
  const retained = `${shadow} = ${policy.retain}(${declaration.name.getText()})`;
  retains.written++;
  if (isBound) regions.at(scope).prologue += `${retained}; `;
  else edits.wrap(root, "", `, ${edits.name("_")} = ${retained}`, Layer.statement + 0.5);
  if (root.initializer && !isBound && ts.isExpression(holderOf(root.initializer))) {
    if (some(root.initializer, (node) => isInvocation(node) && context.types.isOwned(node))) errors.add(root, "view");
  }
}

function declareParameter(
  context: Context,
  parameter: ts.ParameterDeclaration,
  variable: Variable,
  policy: Policy,
): void {
  const { edits, errors, regions } = context;
  const callable = parameter.parent;
  if (!isCallable(callable)) return;
  if (ts.isParameterPropertyDeclaration(parameter, callable)) errors.add(parameter, "container");
  const { initializer } = parameter;
  const name = parameter.name.getText();
  const consumes = hasTag(callable, "consumes", name);

  if (initializer) {
    context.settled.add(initializer);
    const leaves = leavesOf(initializer);
    if (!leaves.every((leaf) => isEmpty(context, leaf) || (isSteady(context, leaf) && !consumes))) {
      // A default is made before the body's variables exist, so it is handed over in a variable of the module.
      const later = callable.parameters.slice(callable.parameters.indexOf(parameter) + 1);
      if (later.some((other) => !ts.isIdentifier(other.name) || some(other, isInvocation)))
        errors.add(parameter, "defaults");
      if (
        later.some(
          (other) =>
            other.initializer &&
            context.variables.of(other.name)?.policy &&
            !leavesOf(other.initializer).every((leaf) => isEmpty(context, leaf) || isSteady(context, leaf)),
        )
      ) {
        errors.add(parameter, "defaults");
      }
      if (!consumes) {
        const slot = regions.slot(callable.body, policy, "default");
        const region = regions.at(callable.body);
        region.prologue = `${slot} = ${policy.lent}; ${policy.lent} = 0; ${region.prologue}`;
        edits.wrap(initializer, `${policy.lent} = `, "", Layer.statement);
      }
      own(context, initializer, policy);
    }
  }

  if (variable.shadow === undefined) return;
  if (!consumes) context.retains.written++;
  regions.at(callable.body).prologue += `${variable.shadow} = ${consumes ? name : `${policy.retain}(${name})`}; `;
}

/** A store to a variable evaluates, retains, stores, and then releases the old value. */
export function assign(context: Context, node: ts.BinaryExpression, variable: Variable, policy: Policy): void {
  const { edits, errors } = context;
  const test = STORES.get(node.operatorToken.kind);
  const { shadow } = variable;
  if (test === undefined) {
    errors.add(node, "widened");
  } else if (shadow === undefined) {
    context.settled.add(node.right);
    context.retains.leftOut++;
    borrow(context, node.right, undefined);
    if (functionAround(variable.declaration) && hasTag(functionAround(variable.declaration), "manual"))
      errors.add(node, "unsupported");
  } else {
    const name = unwrap(node.left).getText();
    edits.wrap(node, `${test && `${name} ${test} `}${policy.swap}(`, `, ${shadow}, ${shadow} = ${name})`);
    if (test) edits.replaceRange(node.operatorToken.getStart(), node.operatorToken.end, "=");
    own(context, node.right, policy);
  }
}
