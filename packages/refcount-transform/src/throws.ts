import ts from "typescript";
import { isAccess, isAssignment, isCallable, isInvocation, some, unwrap, wrapped } from "./syntax.js";
import { libraryName, type Types } from "./types.js";

/** Whether evaluating `node` may throw: it runs the user's code, a destructor included, or makes a checked access. */
export function mayThrow(types: Types, node: ts.Node): boolean {
  const runsCode = (part: ts.Node): boolean => isInvocation(part) || ts.isAwaitExpression(part) || isAssignment(part);
  return !isCallable(node) && some(node, (part) => runsCode(part) || mayFailCheck(types, part), true);
}

/** A `Held` throws once it is disposed of. A view throws once its block is freed, or if a store does not fit. */
function mayFailCheck(types: Types, node: ts.Node): boolean {
  if (!isAccess(node)) return false;
  const object = types.at(node.expression);
  if (types.members(object).some((member) => libraryName(member) === "Held")) return !isHeldByUsing(types, node);
  // The transform keeps the block of a counted view alive.
  return types.isView(object) && (!types.isCountedView(object) || isIncremented(node));
}

function isIncremented(node: ts.Expression): boolean {
  const { parent } = wrapped(node);
  if (!ts.isPrefixUnaryExpression(parent) && !ts.isPostfixUnaryExpression(parent)) return false;
  return parent.operator === ts.SyntaxKind.PlusPlusToken || parent.operator === ts.SyntaxKind.MinusMinusToken;
}

/** Whether `node` is `held.value`, for a `using held` that nothing can dispose of early. */
export function isHeldByUsing(types: Types, node: ts.Expression): boolean {
  const held = ts.isPropertyAccessExpression(node) ? types.originOf(node.expression)?.valueDeclaration : undefined;
  if (!held || !ts.isVariableDeclaration(held) || !ts.isIdentifier(held.name) || !held.initializer) return false;
  const call = unwrap(held.initializer);
  return (
    isInvocation(call) &&
    types.memberName(call) === "RefCounter.hold" &&
    (held.parent.flags & ts.NodeFlags.BlockScoped) === ts.NodeFlags.Using &&
    types.usesOf(held.name).every(({ parent }) => ts.isPropertyAccessExpression(parent) && parent.name.text === "value")
  );
}
