import ts from "typescript";
import type { Refusal } from "../checks/errors.js";
import { yieldsReference } from "../checks/generators.js";
import { refusalOfStore } from "../checks/stores.js";
import { type Invocation, isAccess, isInvocation, topOf } from "../syntax/expressions.js";
import { isAssignment, isComparison, isOffset, STORES } from "../syntax/operators.js";
import { destructurerOf, isDestructuringStatement, keyIn, literalAround, targetsFor } from "../syntax/patterns.js";
import { callWith, functionReturning, isOnlyInspected, isProperty, outermostLiteral } from "../syntax/positions.js";
import { temporaryScopeOf } from "../syntax/scopes.js";
import { fieldOf, isLinkField } from "../types/blocks.js";
import { calleeOf, entersBlock, memberName } from "../types/calls.js";
import { INSPECTS, RETURNS_BYTES } from "../types/library.js";
import type { Policy } from "../types/policy.js";
import type { Types } from "../types/types.js";
import { passArgument } from "./arguments.js";
import type { Context } from "./context.js";
import { storesOnlyNames } from "./destructuring.js";
import { borrow } from "./ownership.js";

/** The node during which a value is borrowed, undefined if it is used at once, or why it is refused. */
type Span = ts.Node | undefined | Refusal;

/** Counts a reference that is not stored in a variable or returned. `node` is a top, as `topOf` gives. */
export function useReference(context: Context, node: ts.Expression, policy: Policy): void {
  if (node.kind === ts.SyntaxKind.SuperKeyword) return;
  const call = callWith(node);
  const { types } = context;
  if (call && !RETURNS_BYTES.test(memberName(types, call)) && !isAssertion(types, call)) {
    passArgument(context, call, node, policy);
    return;
  }
  const span = call ? temporaryScopeOf(call) : spanOf(context, node, policy);
  if (typeof span === "string") context.errors.add(node, span);
  else borrow(context, node, span);
}

/** Node's `assert` does not keep its arguments, and is the usual way to rule out `NULL`. */
function isAssertion(types: Types, call: Invocation): boolean {
  return calleeOf(types, call)?.getSourceFile().fileName.endsWith("/@types/node/assert.d.ts") === true;
}

function spanOf(context: Context, node: ts.Expression, policy: Policy): Span {
  const { types } = context;
  const { parent } = node;
  if (isComparison(parent) && parent.left === node) return parent.right;
  if (isOnlyInspected(node)) return undefined;
  if (ts.isSwitchStatement(parent) || ts.isForOfStatement(parent) || isInvocation(parent)) return parent;
  if (isAccess(parent)) {
    if (parent.expression !== node) return "container";
    return ts.isPropertyAccessExpression(parent) && parent.name.text === "valueOf" ? "widened" : parent.parent;
  }
  if (isDestructuringStatement(parent)) return parent;
  if (isAssignment(parent))
    return STORES.has(parent.operatorToken.kind) ? refusalOfStore(context, parent.left, policy) : "widened";
  if (ts.isYieldExpression(parent)) return yieldsReference(types, parent, policy) ? parent : "widened";
  if (functionReturning(node)?.asteriskToken) return "generatorExit";
  if (ts.isBinaryExpression(parent)) return spanInArithmetic(types, parent);
  if (ts.isObjectLiteralElementLike(parent) || ts.isArrayLiteralExpression(parent))
    return spanInPattern(context, node, policy) ?? spanInLiteral(types, node, policy);
  if (ts.isPropertyDeclaration(parent)) return "field";
  if (ts.isVariableDeclaration(parent) && !ts.isIdentifier(parent.name)) return parent;
  const widens = [
    ts.isVariableDeclaration,
    ts.isParameter,
    ts.isReturnStatement,
    ts.isArrowFunction,
    ts.isPrefixUnaryExpression,
    ts.isTemplateSpan,
  ];
  return widens.some((test) => test(parent)) ? "widened" : "unsupported";
}

/** Arithmetic on a reference is allowed if its result is text, is only tested, or goes straight to a Memory method. */
function spanInArithmetic(types: Types, operation: ts.BinaryExpression): Span {
  let top: ts.Expression = operation;
  let isAddress = true;
  for (;;) {
    if (types.at(top).flags & ts.TypeFlags.StringLike) return undefined;
    isAddress &&= isOffset(top);
    top = topOf(top);
    if (isOnlyInspected(top)) return undefined;
    if (!ts.isBinaryExpression(top.parent) || isAssignment(top.parent)) break;
    top = top.parent;
  }
  const call = callWith(top);
  const member = call ? memberName(types, call) : "";
  if (RETURNS_BYTES.test(member)) return isAddress ? temporaryScopeOf(top) : "widened";
  return INSPECTS.test(member) ? call : "widened";
}

/** A member of a literal that is taken apart at once is borrowed until its variable or field has retained it. */
function spanInPattern(context: Context, node: ts.Expression, policy: Policy): Span {
  const literal = literalAround(node);
  const destructurer = literal && destructurerOf(literal);
  if (literal === undefined || destructurer === undefined) return undefined;
  const key = keyIn(literal, node);
  if (key === undefined) return undefined;
  const refusal = targetsFor(destructurer, key)
    .map((target) => refusalOfStore(context, target, policy))
    .find(Boolean);
  const isPlain = !ts.isVariableDeclaration(destructurer) && storesOnlyNames(destructurer);
  return refusal ?? (isPlain ? literal : destructurer);
}

function spanInLiteral(types: Types, node: ts.Expression, policy: Policy): Span {
  const { checker } = types;
  const literal = outermostLiteral(node);
  const call = callWith(literal);
  if (call && memberName(types, call).startsWith("Console.")) return call;
  if (functionReturning(literal)) return "returnedLiteral";
  if (!types.countsBlocks(policy) || !entersBlock(types, literal)) return "container";
  if (types.policyOf(checker.getContextualType(node))) return literal.parent;

  const property = ts.findAncestor(node, (above) => (above === literal ? "quit" : isProperty(above)));
  if (!property || !isProperty(property)) return "widened";
  const init = checker.getContextualType(property.parent);
  const key = (property.name as ts.Identifier).text;
  const field = fieldOf(types, init && checker.getNonNullableType(init).getProperty(key));
  return isLinkField(types, field) ? literal.parent : "widened";
}
