import ts from "typescript";
import { LOOKS_ONLY, passArgument } from "./arguments.js";
import type { Context } from "./context.js";
import type { Refusal } from "./errors.js";
import type { Policy } from "./marker.js";
import { isAccess, isAssignment, isInvocation, STORES, topOf, unwrap } from "./syntax.js";
import { borrow } from "./values.js";

const { SyntaxKind } = ts;

const COMPARISONS = new Set([
  SyntaxKind.EqualsEqualsEqualsToken,
  SyntaxKind.ExclamationEqualsEqualsToken,
  SyntaxKind.EqualsEqualsToken,
  SyntaxKind.ExclamationEqualsToken,
  SyntaxKind.LessThanToken,
  SyntaxKind.LessThanEqualsToken,
  SyntaxKind.GreaterThanToken,
  SyntaxKind.GreaterThanEqualsToken,
  SyntaxKind.InstanceOfKeyword,
]);

/** Parents that test, print or discard a value. */
const ONLY_LOOKING = new Set([
  SyntaxKind.ExpressionStatement,
  SyntaxKind.IfStatement,
  SyntaxKind.WhileStatement,
  SyntaxKind.DoStatement,
  SyntaxKind.ForStatement,
  SyntaxKind.CaseClause,
  SyntaxKind.ConditionalExpression,
  SyntaxKind.VoidExpression,
  SyntaxKind.TypeOfExpression,
  SyntaxKind.TemplateSpan,
]);

/** Deals with a reference that no variable or `return` takes: `node` is the outermost expression with its value. */
export function use(context: Context, node: ts.Expression, policy: Policy): void {
  const { parent } = node;
  if (isInvocation(parent) && parent.expression !== node) {
    passArgument(context, parent, node, policy);
    return;
  }
  const outcome = lifeOf(context, node, policy);
  if (typeof outcome === "string") context.errors.add(node, outcome);
  else borrow(context, node, outcome);
}

/** The node during which the value is borrowed, undefined if it is only looked at, or why it is refused. */
function lifeOf(context: Context, node: ts.Expression, policy: Policy): ts.Node | undefined | Refusal {
  const { parent } = node;
  if (ts.isTemplateSpan(parent) && ts.isTaggedTemplateExpression(parent.parent.parent)) return "widened";
  if (ONLY_LOOKING.has(parent.kind)) return undefined;
  if (ts.isSwitchStatement(parent)) return parent;
  if (ts.isPrefixUnaryExpression(parent))
    return parent.operator === SyntaxKind.ExclamationToken ? undefined : "widened";
  if (isAccess(parent)) return parent.expression === node ? parent.parent : "container";
  if (ts.isBinaryExpression(parent)) return lifeOfOperand(context, node, parent, policy);
  if (ts.isObjectLiteralElementLike(parent) || ts.isArrayLiteralExpression(parent))
    return lifeInLiteral(context, node, policy);
  if (ts.isPropertyDeclaration(parent)) return "container";
  if (ts.isVariableDeclaration(parent) && !ts.isIdentifier(parent.name)) return parent;
  const isTyped = [ts.isVariableDeclaration, ts.isParameter, ts.isReturnStatement, ts.isArrowFunction];
  return isTyped.some((test) => test(parent)) ? "widened" : "unsupported";
}

function lifeOfOperand(
  context: Context,
  node: ts.Expression,
  parent: ts.BinaryExpression,
  policy: Policy,
): ts.Node | undefined | Refusal {
  const { types, checker } = context;
  const { kind } = parent.operatorToken;
  if (kind === SyntaxKind.AmpersandAmpersandToken || kind === SyntaxKind.CommaToken) return undefined;
  if (COMPARISONS.has(kind)) return parent.left === node ? parent.right : undefined;
  if (!isAssignment(parent)) {
    // An offset into a block may go straight to the Memory.
    const call = topOf(parent).parent;
    return ts.isCallExpression(call) && LOOKS_ONLY.test(types.memberName(call)) ? call : "widened";
  }
  const target = unwrap(parent.left);
  if (!STORES.has(kind) || !isAccess(target)) return "widened";
  if (policy.type || !types.isView(types.at(target.expression))) return "container";
  const holdsLinks =
    types.policyOf(types.at(target)) || types.isLinkField(types.fieldOf(checker.getSymbolAtLocation(target)));
  // The field's own hook retains the value before anything is released.
  return holdsLinks ? undefined : "widened";
}

/** A literal may hold a reference only on its way into a block. */
function lifeInLiteral(context: Context, node: ts.Expression, policy: Policy): ts.Node | Refusal {
  const { types, checker } = context;
  let literal = node;
  let field: ts.Type | undefined;
  for (;;) {
    const { parent } = literal;
    if (ts.isArrayLiteralExpression(parent)) {
      literal = topOf(parent);
    } else if (ts.isPropertyAssignment(parent) || ts.isShorthandPropertyAssignment(parent)) {
      const type = checker.getContextualType(parent.parent);
      const key = (parent.name as ts.Identifier).text;
      field ??= types.fieldOf(type && checker.getNonNullableType(type).getProperty(key));
      literal = topOf(parent.parent);
    } else break;
  }

  const { parent } = literal;
  const target = isAssignment(parent) ? unwrap(parent.left) : undefined;
  const expected = checker.getContextualType(literal);
  const isInit = expected !== undefined && checker.getNonNullableType(expected).aliasSymbol?.name === "Init";
  const entersBlock = target
    ? isAccess(target) && types.isView(types.at(target.expression))
    : isInvocation(parent) && (isInit || types.isViewCall(parent));
  if (policy.type || !entersBlock) return "container";
  return types.policyOf(checker.getContextualType(node)) || types.isLinkField(field) ? parent : "widened";
}
