import ts from "typescript";
import { LOOKS_ONLY, passArgument } from "./arguments.js";
import type { Context } from "./context.js";
import type { Refusal } from "./errors.js";
import type { Policy } from "./marker.js";
import { holderOf } from "./regions.js";
import {
  callWith,
  isAccess,
  isAssignment,
  isComparison,
  isInvocation,
  isOffset,
  isOnlyLookedAt,
  STORES,
  topOf,
  unwrap,
} from "./syntax.js";
import type { Invocation, Types } from "./types.js";
import { borrow } from "./values.js";
import { LENDS_BYTES } from "./variables.js";

/** The node during which a value is borrowed, undefined if it is only looked at, or why it is refused. */
type Life = ts.Node | undefined | Refusal;

/** Deals with a reference that no variable or `return` takes: `node` is the outermost expression with its value. */
export function use(context: Context, node: ts.Expression, policy: Policy): void {
  if (node.kind === ts.SyntaxKind.SuperKeyword) return;
  const call = callWith(node);
  const { types } = context;
  if (call && !LENDS_BYTES.test(types.memberName(call)) && !isAssertion(types, call)) {
    passArgument(context, call, node, policy);
    return;
  }
  const life = call ? holderOf(call) : lifeOf(types, node, policy);
  if (typeof life === "string") context.errors.add(node, life);
  else borrow(context, node, life);
}

/** Node's `assert` only looks at its arguments, and is the usual way to rule out `NULL`. */
function isAssertion(types: Types, call: Invocation): boolean {
  return types.calleeOf(call)?.getSourceFile().fileName.endsWith("/@types/node/assert.d.ts") === true;
}

function lifeOf(types: Types, node: ts.Expression, policy: Policy): Life {
  const { parent } = node;
  if (isComparison(parent) && parent.left === node) return parent.right;
  if (isOnlyLookedAt(node)) return undefined;
  if (ts.isSwitchStatement(parent) || ts.isForOfStatement(parent) || isInvocation(parent)) return parent;
  if (isAccess(parent)) {
    if (parent.expression !== node) return "container";
    return ts.isPropertyAccessExpression(parent) && parent.name.text === "valueOf" ? "widened" : parent.parent;
  }
  if (isAssignment(parent)) return lifeInStore(types, parent, policy);
  if (ts.isBinaryExpression(parent)) return lifeInArithmetic(types, parent);
  if (ts.isObjectLiteralElementLike(parent) || ts.isArrayLiteralExpression(parent))
    return lifeInLiteral(types, node, policy);
  if (ts.isPropertyDeclaration(parent)) return "container";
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

/** What is computed from an address may be text or be tested, and an offset may go straight to the Memory. */
function lifeInArithmetic(types: Types, operation: ts.BinaryExpression): Life {
  let top: ts.Expression = operation;
  let isAddress = true;
  for (;;) {
    if (types.at(top).flags & ts.TypeFlags.StringLike) return undefined;
    isAddress &&= isOffset(top);
    top = topOf(top);
    if (isOnlyLookedAt(top)) return undefined;
    if (!ts.isBinaryExpression(top.parent) || isAssignment(top.parent)) break;
    top = top.parent;
  }
  const call = callWith(top);
  const member = call ? types.memberName(call) : "";
  if (LENDS_BYTES.test(member)) return isAddress ? holderOf(top) : "widened";
  return LOOKS_ONLY.test(member) ? call : "widened";
}

function lifeInStore(types: Types, store: ts.BinaryExpression, policy: Policy): Life {
  const target = unwrap(store.left);
  if (!STORES.has(store.operatorToken.kind) || !isAccess(target)) return "widened";
  if (!types.countsBlocks(policy) || !types.isView(types.at(target.expression))) return "container";
  const field = types.fieldOf(types.checker.getSymbolAtLocation(target));
  // The field's own hook retains the value before anything is released.
  return types.policyOf(types.at(target)) || types.isLinkField(field) ? undefined : "widened";
}

function lifeInLiteral(types: Types, node: ts.Expression, policy: Policy): Life {
  const { checker } = types;
  const literal = outermostLiteral(node);
  const call = callWith(literal);
  if (call && types.memberName(call).startsWith("Console.")) return call;
  if (!types.countsBlocks(policy) || !entersBlock(types, literal)) return "container";
  if (types.policyOf(checker.getContextualType(node))) return literal.parent;

  const property = ts.findAncestor(node, (above) => (above === literal ? "quit" : isProperty(above)));
  if (!property || !isProperty(property)) return "widened";
  const init = checker.getContextualType(property.parent);
  const key = (property.name as ts.Identifier).text;
  const field = types.fieldOf(init && checker.getNonNullableType(init).getProperty(key));
  return types.isLinkField(field) ? literal.parent : "widened";
}

function isProperty(node: ts.Node): node is ts.PropertyAssignment | ts.ShorthandPropertyAssignment {
  return ts.isPropertyAssignment(node) || ts.isShorthandPropertyAssignment(node);
}

/** The object or array literal that `top` is part of, at any depth; or `top` itself. */
export function outermostLiteral(top: ts.Expression): ts.Expression {
  const parent = isProperty(top.parent) || ts.isSpreadAssignment(top.parent) ? top.parent.parent : top.parent;
  const isPart = ts.isArrayLiteralExpression(parent) || ts.isObjectLiteralExpression(parent);
  return isPart ? outermostLiteral(topOf(parent)) : top;
}

/** Whether `top` is copied into a block and then forgotten. */
export function entersBlock(types: Types, top: ts.Expression): boolean {
  const call = callWith(top);
  if (call) return types.isViewCall(call) || /^Allocator\.(alloc|tryAlloc)$/.test(types.memberName(call));
  const { parent } = top;
  if (!isAssignment(parent) || !isOnlyLookedAt(topOf(parent))) return false;
  const target = unwrap(parent.left);
  return isAccess(target) && types.isView(types.at(target.expression));
}
