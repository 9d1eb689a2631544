import ts from "typescript";
import type { Context } from "./context.js";
import { Layer } from "./edits.js";
import type { Policy } from "./marker.js";
import { type Callable, hasTag, isCallable, leavesOf } from "./syntax.js";
import { mayThrow } from "./throws.js";
import { isEmpty, isLasting, leanOn, own } from "./values.js";
import type { Variable } from "./variables.js";

/** Whether `node` is a parameter that takes over its caller's reference. */
export function isConsumed(node: ts.Node): boolean {
  return ts.isParameter(node) && hasTag(node.parent, "consumes", node.name.getText());
}

export function declareParameter(
  context: Context,
  parameter: ts.ParameterDeclaration,
  { shadow }: Variable,
  policy: Policy,
): void {
  const { errors, regions, retains } = context;
  const callable = parameter.parent;
  if (!isCallable(callable)) return;
  if (ts.isParameterPropertyDeclaration(parameter, callable)) errors.add(parameter, "container");
  const name = parameter.name.getText();
  const consumed = isConsumed(parameter);
  // Only the body releases it, so no other default may throw first.
  if (consumed && callable.parameters.some((other) => other !== parameter && mayThrow(context.types, other)))
    errors.add(parameter, "defaults");
  if ((consumed || hasCountedDefault(context, parameter)) && hasComputedFields(context, callable))
    errors.add(parameter, "fields");
  if (parameter.initializer) declareDefault(context, callable, parameter, parameter.initializer, policy);

  if (shadow === undefined) return;
  if (!consumed) retains.written++;
  regions.at(callable.body).prologue += `${shadow} = ${consumed ? name : `${policy.retain}(${name})`}; `;
}

/** A class's fields may be compiled into the top of its constructor, ahead of the code that takes a reference over. */
function hasComputedFields(context: Context, callable: Callable): boolean {
  if (!ts.isConstructorDeclaration(callable)) return false;
  return callable.parent.members.some((member) => ts.isPropertyDeclaration(member) && mayThrow(context.types, member));
}

/** Whether the function must own the default of `parameter`, since nothing else is sure to. */
function hasCountedDefault(context: Context, parameter: ts.ParameterDeclaration): boolean {
  const { initializer, name } = parameter;
  if (initializer === undefined || !context.variables.of(name)?.policy) return false;
  if (isConsumed(parameter)) return !leavesOf(initializer).every((leaf) => isEmpty(context, leaf));
  return !isLasting(context, initializer);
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
    context.settled.add(initializer);
    leanOn(context, initializer);
    return;
  }
  const later = callable.parameters.slice(callable.parameters.indexOf(parameter) + 1);
  if (
    later.some(
      (other) => !ts.isIdentifier(other.name) || mayThrow(context.types, other) || hasCountedDefault(context, other),
    )
  )
    errors.add(parameter, "defaults");

  if (!isConsumed(parameter)) {
    // A default is made before the body's variables exist, so it is handed over in a variable of the module.
    const region = regions.at(callable.body);
    const name = edits.name("default");
    region.slots.unshift({ name, policy });
    region.prologue = `${name} = ${policy.lent}; ${policy.lent} = 0; ${region.prologue}`;
    edits.wrap(initializer, `${policy.lent} = `, "", Layer.statement);
  }
  regions.givesOwned(initializer, policy);
  own(context, initializer, policy);
}
