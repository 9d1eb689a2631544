import ts from "typescript";
import { type Invocation, topOf, unwrap } from "../syntax/expressions.js";
import { type Callable, isCallable, isDeferred, parametersOf } from "../syntax/functions.js";
import { callWith, isOnlyInspected } from "../syntax/positions.js";
import { contains } from "../syntax/tree.js";
import { memberName } from "../types/calls.js";
import { CALLS_BACK_SYNCHRONOUSLY } from "../types/library.js";
import type { Types } from "../types/types.js";

/** The closures and parameters under examination. One that is reached again is skipped, which ends a recursion. */
type Seen = Set<ts.Node>;

/** Whether `use` is in a closure that may run after `extent` is done. */
export function escapes(types: Types, use: ts.Node, extent: ts.Node, seen: Seen = new Set()): boolean {
  const closure = ts.findAncestor(use.parent, (node) => isCallable(node) || ts.isPropertyDeclaration(node));
  if (closure === undefined || closure === extent || !contains(extent, closure) || seen.has(closure)) return false;
  seen.add(closure);
  // A closure made in a loop's header captures the variables of the first iteration, and can be called in later ones.
  if (ts.isForStatement(extent) && extent.initializer && contains(extent.initializer, closure)) return true;
  const uses = isCallable(closure) && !isDeferred(closure) ? usesOfClosure(types, closure) : undefined;
  return !uses?.every((use) => isCalledSynchronously(types, use, seen) && !escapes(types, use, extent, seen));
}

/** The expressions that evaluate to the closure, or undefined if they are not all known. */
function usesOfClosure(types: Types, closure: Callable): readonly ts.Expression[] | undefined {
  const named = closure.name && ts.isIdentifier(closure.name) ? types.symbols.usesOf(closure.name) : [];
  if (ts.isFunctionDeclaration(closure)) return named;
  if (!ts.isArrowFunction(closure) && !ts.isFunctionExpression(closure)) return undefined;
  const { parent } = topOf(closure);
  if (!ts.isVariableDeclaration(parent) || !ts.isIdentifier(parent.name)) return [...named, closure];
  // A `var` outlives its block.
  const isScoped = ts.getCombinedNodeFlags(parent) & ts.NodeFlags.BlockScoped;
  return isScoped ? [...named, ...types.symbols.usesOf(parent.name)] : undefined;
}

/** Whether this use of a closure only tests it, calls it, or passes it to a function that does not keep it. */
function isCalledSynchronously(types: Types, use: ts.Expression, seen: Seen): boolean {
  const top = topOf(use);
  const call = top.parent;
  if (!ts.isCallExpression(call)) return isOnlyInspected(top);
  if (call.expression === top) return true;
  const isKnown = CALLS_BACK_SYNCHRONOUSLY[call.arguments.indexOf(top)]?.test(memberName(types, call));
  return isKnown || calleeConfines(types, top, (use) => isCalledSynchronously(types, use, seen), seen) === true;
}

/**
 * Whether the function that is given `argument` uses it only in ways that are `isAllowed`, and only before it returns.
 * Undefined if its body is not known.
 */
export function calleeConfines(
  types: Types,
  argument: ts.Expression,
  isAllowed: (use: ts.Expression) => boolean,
  seen: Seen,
): boolean | undefined {
  const call = callWith(argument);
  const callee = call && bodyOf(types, call);
  if (!call?.arguments || !callee) return undefined;
  const parameter = parametersOf(callee)[call.arguments.indexOf(argument)];
  if (!parameter || parameter.dotDotDotToken || call.arguments.some(ts.isSpreadElement)) return false;
  if (seen.has(parameter) || !ts.isIdentifier(parameter.name)) return true;
  seen.add(parameter);
  const isConfined = (use: ts.Identifier): boolean => isAllowed(use) && !escapes(types, use, callee, seen);
  return !isDeferred(callee) && types.symbols.usesOf(parameter.name).every(isConfined);
}

/**
 * The function of this file that `call` is sure to reach. A method may be overridden, and a change to a body in
 * another file does not make this one be transformed again.
 */
function bodyOf(types: Types, call: Invocation): Callable | undefined {
  const declarations = ts.isCallExpression(call)
    ? types.symbols.originOf(unwrap(call.expression))?.declarations
    : undefined;
  for (const declaration of declarations ?? []) {
    const isConstant = ts.isVariableDeclaration(declaration) && declaration.parent.flags & ts.NodeFlags.Const;
    const callee = isConstant ? declaration.initializer : ts.isFunctionDeclaration(declaration) && declaration;
    if (callee && isCallable(callee) && callee.getSourceFile() === call.getSourceFile()) return callee;
  }
  return undefined;
}
