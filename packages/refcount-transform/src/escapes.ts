import ts from "typescript";
import {
  type Callable,
  callWith,
  contains,
  isAsync,
  isCallable,
  isOnlyLookedAt,
  parametersOf,
  topOf,
  unwrap,
} from "./syntax.js";
import type { Invocation, Types } from "./types.js";

/** Library callees that are done with a callback, their first argument, when they return. */
const SYNCHRONOUS =
  /^((Readonly)?(Map|Set)|\w*Array|PoolBase|OffheapMap)\.(forEach|map|flatMap|filter|some|every|find\w*|reduce\w*|sort|toSorted)$|^ScopeStack\.scope$|^\w*Pool\w*\.forEachView$/;
/** The same, for the second argument. */
const SYNCHRONOUS_SECOND = /^\w*ArrayConstructor\.from$|^String\.replace(All)?$/;

/** The closures and parameters under examination. One that is met again adds no new way out. */
type Seen = Set<ts.Node>;

/** Whether `use` lies in a closure that may run after `extent` is done. */
export function escapes(types: Types, use: ts.Node, extent: ts.Node, seen: Seen = new Set()): boolean {
  const holder = ts.findAncestor(use.parent, (node) => isCallable(node) || ts.isPropertyDeclaration(node));
  if (holder === undefined || holder === extent || !contains(extent, holder) || seen.has(holder)) return false;
  seen.add(holder);
  // A closure made in a loop's header keeps the first round's variables.
  if (ts.isForStatement(extent) && extent.initializer && contains(extent.initializer, holder)) return true;
  const mentions = isCallable(holder) && !isDeferred(holder) ? mentionsOf(types, holder) : undefined;
  return !mentions?.every((mention) => isCalledAtOnce(types, mention, seen) && !escapes(types, mention, extent, seen));
}

/** Whether the function's body may go on after its call has returned. */
export function isDeferred(callable: Callable): boolean {
  return isAsync(callable) || callable.asteriskToken !== undefined;
}

/** The expressions that stand for a closure, or undefined if they are not all known. */
function mentionsOf(types: Types, closure: Callable): readonly ts.Expression[] | undefined {
  const named = closure.name && ts.isIdentifier(closure.name) ? types.usesOf(closure.name) : [];
  if (ts.isFunctionDeclaration(closure)) return named;
  if (!ts.isArrowFunction(closure) && !ts.isFunctionExpression(closure)) return undefined;
  const { parent } = topOf(closure);
  if (!ts.isVariableDeclaration(parent) || !ts.isIdentifier(parent.name)) return [...named, closure];
  // A `var` outlives its block.
  const isScoped = ts.getCombinedNodeFlags(parent) & ts.NodeFlags.BlockScoped;
  return isScoped ? [...named, ...types.usesOf(parent.name)] : undefined;
}

function isCalledAtOnce(types: Types, mention: ts.Expression, seen: Seen): boolean {
  const top = topOf(mention);
  const call = top.parent;
  if (!ts.isCallExpression(call)) return isOnlyLookedAt(top);
  if (call.expression === top) return true;
  const isKnown = [SYNCHRONOUS, SYNCHRONOUS_SECOND][call.arguments.indexOf(top)]?.test(types.memberName(call));
  return isKnown || onlyBorrows(types, top, (use) => isCalledAtOnce(types, use, seen), seen) === true;
}

/**
 * Whether the function that is given `argument` uses it only in ways that are `harmless`, and only before it returns.
 * Undefined if its body is not known.
 */
export function onlyBorrows(
  types: Types,
  argument: ts.Expression,
  harmless: (use: ts.Expression) => boolean,
  seen: Seen,
): boolean | undefined {
  const call = callWith(argument);
  const callee = call && bodyOf(types, call);
  if (!call?.arguments || !callee) return undefined;
  const parameter = parametersOf(callee)[call.arguments.indexOf(argument)];
  if (!parameter || parameter.dotDotDotToken || call.arguments.some(ts.isSpreadElement)) return false;
  if (seen.has(parameter) || !ts.isIdentifier(parameter.name)) return true;
  seen.add(parameter);
  const isBrief = (use: ts.Identifier): boolean => harmless(use) && !escapes(types, use, callee, seen);
  return !isDeferred(callee) && types.usesOf(parameter.name).every(isBrief);
}

/**
 * The function of this file that `call` is sure to reach. A method may be overridden, and a change to a body in
 * another file does not make this one be transformed again.
 */
function bodyOf(types: Types, call: Invocation): Callable | undefined {
  const declarations = ts.isCallExpression(call) ? types.originOf(unwrap(call.expression))?.declarations : undefined;
  for (const declaration of declarations ?? []) {
    const isConstant = ts.isVariableDeclaration(declaration) && declaration.parent.flags & ts.NodeFlags.Const;
    const callee = isConstant ? declaration.initializer : ts.isFunctionDeclaration(declaration) && declaration;
    if (callee && isCallable(callee) && callee.getSourceFile() === call.getSourceFile()) return callee;
  }
  return undefined;
}
