import ts from "typescript";
import { isEmpty, isStableOrEmpty, pin, policyAt } from "../analysis/references.js";
import { mayFail, mayThrow } from "../analysis/throws.js";
import type { Variable } from "../analysis/variable.js";
import { Layer } from "../output/edits.js";
import { leavesOf } from "../syntax/expressions.js";
import { binderOfThis, type Callable, isAsync, isCallable } from "../syntax/functions.js";
import { isConsumedParameter } from "../syntax/tags.js";
import { walk } from "../syntax/tree.js";
import { policyOfField } from "../types/classes.js";
import type { Policy } from "../types/policy.js";
import type { Context } from "./context.js";
import { own } from "./ownership.js";

/** Counts a parameter's default and, if the parameter owns its reference, fills its shadow on entry. */
export function declareParameter(
  context: Context,
  parameter: ts.ParameterDeclaration,
  { shadow }: Variable,
  policy: Policy,
): void {
  const { errors, regions, retains } = context;
  const callable = parameter.parent;
  if (!isCallable(callable)) return;
  const isField: boolean = ts.isParameterPropertyDeclaration(parameter, callable);
  if (isField && !policyOfField(context.types, parameter)) errors.add(parameter, "field");
  const name = parameter.name.getText();
  const consumed = isConsumedParameter(parameter);
  // Only the body releases a consumed parameter, so it would leak if another parameter's default threw.
  if (consumed && callable.parameters.some((other) => other !== parameter && mayThrow(context.types, other)))
    errors.add(parameter, "defaults");
  if ((consumed || isField || hasCountedDefault(context, parameter)) && hasComputedFields(context, callable))
    errors.add(parameter, "fields");
  if (parameter.initializer) declareDefault(context, callable, parameter, parameter.initializer, policy);

  if (shadow === undefined) return;
  if (!consumed) retains.written++;
  regions.at(callable.body).prologue += `${shadow} = ${consumed ? name : `${policy.retain}(${name})`}; `;
}

/** An async method goes on after its caller may have released the receiver, so it owns `this` as it does a parameter. */
export function declareThis(context: Context, callable: Callable): void {
  if (!isAsync(callable) || ts.isArrowFunction(callable) || callable.asteriskToken) return;
  let policy: Policy | undefined;
  walk(callable.body, (node) => {
    const isReceiver = node.kind === ts.SyntaxKind.ThisKeyword || node.kind === ts.SyntaxKind.SuperKeyword;
    if (isReceiver && binderOfThis(node) === callable) policy ??= policyAt(context, node as ts.Expression);
  });
  if (policy === undefined) return;
  const slot = context.regions.slot(callable.body, policy, "this");
  context.retains.written++;
  context.regions.at(callable.body).prologue += `${slot} = ${policy.retain}(this); `;
}

/** A class's fields may be compiled into the top of its constructor, ahead of the code that takes a reference over. */
function hasComputedFields(context: Context, callable: Callable): boolean {
  if (!ts.isConstructorDeclaration(callable)) return false;
  return callable.parent.members.some((member) => ts.isPropertyDeclaration(member) && mayFail(context.types, member));
}

/** Whether the function must own the default of `parameter`, since nothing else is sure to keep it alive. */
function hasCountedDefault(context: Context, parameter: ts.ParameterDeclaration): boolean {
  const { initializer, name } = parameter;
  if (initializer === undefined || !context.variables.of(name)?.policy) return false;
  if (isConsumedParameter(parameter)) return !leavesOf(initializer).every((leaf) => isEmpty(context, leaf));
  return !isStableOrEmpty(context, initializer);
}

function declareDefault(
  context: Context,
  callable: Callable,
  parameter: ts.ParameterDeclaration,
  initializer: ts.Expression,
  policy: Policy,
): void {
  const { edits, errors, regions } = context;
  if (!hasCountedDefault(context, parameter)) {
    context.handled.add(initializer);
    pin(context, initializer);
    return;
  }
  const later = callable.parameters.slice(callable.parameters.indexOf(parameter) + 1);
  if (
    later.some(
      (other) => !ts.isIdentifier(other.name) || mayThrow(context.types, other) || hasCountedDefault(context, other),
    )
  )
    errors.add(parameter, "defaults");

  if (!isConsumedParameter(parameter)) {
    // A default is made before the body's variables exist, so it reaches the body through a variable of the module.
    const region = regions.at(callable.body);
    const name = edits.name("default");
    region.slots.unshift({ name, policy });
    region.prologue = `${name} = ${policy.pendingDefault}; ${policy.pendingDefault} = 0; ${region.prologue}`;
    edits.surround(initializer, `${policy.pendingDefault} = `, "", Layer.statement);
  }
  regions.protectOwned(initializer, policy);
  own(context, initializer, policy);
}
