import ts from "typescript";
import { isStable, policyAt } from "../analysis/references.js";
import { type Invocation, isAccess, leavesOf, unwrap, withWrappers } from "../syntax/expressions.js";
import { isAmbient } from "../syntax/scopes.js";
import { hasTag } from "../syntax/tags.js";
import { calleeOf } from "../types/calls.js";
import { isMarked } from "../types/markers.js";
import type { CheckContext } from "./context.js";
import type { Refusal } from "./errors.js";

// The transform has not written a foreign function, so it goes by what the signature shows.

/** Whether it is only declared, as a library's functions are. */
function isDeclared(callee: ts.SignatureDeclaration): boolean {
  return callee.getSourceFile().isDeclarationFile || isAmbient(callee);
}

function isForeign(callee: ts.SignatureDeclaration): boolean {
  return isDeclared(callee) || hasTag(callee, "manual") || !isMarked(callee.getSourceFile());
}

/** `this` is nearly always returned with no retain, but the convention says that a result is owned. */
function returnsUntaggedThis({ types }: CheckContext, call: Invocation, callee: ts.SignatureDeclaration): boolean {
  if (!types.policyOf(types.promised(types.at(call))) || hasTag(callee, "borrowed") || hasTag(callee, "owned"))
    return false;
  const declared = types.checker.getSignatureFromDeclaration(callee)?.getReturnType();
  const result = declared && types.promised(declared);
  // The symbol of a `this` type is that of its class or interface.
  const isThis = ({ flags, symbol }: ts.Type): boolean =>
    (flags & ts.TypeFlags.TypeParameter) !== 0 &&
    (symbol.flags & (ts.SymbolFlags.Class | ts.SymbolFlags.Interface)) !== 0;
  return result !== undefined && (result.isUnion() ? result.types : [result]).some(isThis);
}

/** Whether the callee may go on using a reference after its owner has released it. */
function outlivesOperands(context: CheckContext, call: Invocation, callee: ts.SignatureDeclaration): boolean {
  const { types, variables } = context;
  const type = types.at(call);
  if (types.promised(type) === type || ts.isAwaitExpression(withWrappers(call).parent)) return false;
  const target = ts.isCallExpression(call) ? unwrap(call.expression) : undefined;
  const receivers = target && isAccess(target) ? [target.expression] : [];
  // Code that is written by hand retains its arguments, as the convention asks. A library has never heard of that.
  const lent = isDeclared(callee) && !hasTag(callee, "consumes") ? (call.arguments ?? []) : [];
  const lastsForEver = (leaf: ts.Expression): boolean =>
    ts.isIdentifier(leaf) && isStable(context, leaf) && (variables.of(leaf)?.isModule ?? true);
  return [...receivers, ...lent]
    .flatMap((operand) => leavesOf(operand))
    .some((leaf) => policyAt(context, leaf) && !lastsForEver(leaf));
}

export function refusalOfForeignCall(context: CheckContext, call: Invocation): Refusal | undefined {
  const callee = calleeOf(context.types, call);
  if (callee === undefined) return undefined;
  if (returnsUntaggedThis(context, call, callee) && isForeign(callee)) return "returnsThis";
  return outlivesOperands(context, call, callee) && isForeign(callee) ? "unsettled" : undefined;
}
