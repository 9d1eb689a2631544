import ts from "typescript";
import { isConsumed } from "./parameters.js";
import {
  type Callable,
  contains,
  functionAround,
  hasTag,
  isAccess,
  isAsync,
  isCallable,
  isInvocation,
  isTarget,
  STORES,
  some,
  tagsOf,
  topOf,
  unwrap,
} from "./syntax.js";
import type { Invocation, Types } from "./types.js";
import type { Variables } from "./variables.js";

/** Callees that run none of the user's code and release nothing. */
const HARMLESS =
  /^(Math\.\w+|Allocator\.(view|alloc|tryAlloc)|ArrayView\.get|RefCounter\.(alloc|tryAlloc|count|sizeOf|weak|upgrade))$/;

const PRIMITIVE = ts.TypeFlags.StringLike | ts.TypeFlags.BigIntLike | ts.TypeFlags.BooleanLike;

/**
 * Proves that no block can be freed while some code runs. Then whatever it has borrowed stays alive, and a retain
 * with its release is needless. Releasing anything at all may run a destructor, so quiet code owns nothing but
 * the result that it returns.
 */
export class Quiet {
  private readonly source: ts.SourceFile;
  private readonly types: Types;
  private readonly variables: Variables;
  private readonly regions = new Map<ts.Node, boolean>();
  private readonly summaries = new Map<ts.Node, Callable[] | undefined>();

  constructor(source: ts.SourceFile, types: Types, variables: Variables) {
    this.source = source;
    this.types = types;
    this.variables = variables;
  }

  during(region: ts.Node): boolean {
    let quiet = this.regions.get(region);
    if (quiet === undefined) {
      const bodies = new Set([region]);
      quiet = true;
      for (const body of bodies) {
        const callees = this.calleesOf(body);
        quiet = callees !== undefined && this.regions.get(body) !== false;
        if (!quiet) break;
        if (!this.regions.get(body)) for (const callee of callees ?? []) bodies.add(callee);
      }
      for (const body of quiet ? bodies : [region]) this.regions.set(body, quiet);
    }
    return quiet;
  }

  /** The functions of this file that `region` calls, or undefined if it may free a block by itself. */
  private calleesOf(region: ts.Node): Callable[] | undefined {
    if (!this.summaries.has(region)) {
      const callees: Callable[] = [];
      this.summaries.set(
        region,
        some(region, (node) => this.isLoud(node, region, callees), true) ? undefined : callees,
      );
    }
    return this.summaries.get(region);
  }

  private isLoud(node: ts.Node, region: ts.Node, callees: Callable[]): boolean {
    const { types } = this;
    if (isInvocation(node)) {
      if (node !== region && types.isOwned(node) && !isReturnedAtOnce(node)) return true;
      if (HARMLESS.test(types.memberName(node)))
        return node.arguments?.some((value) => this.mayHideGetters(value)) ?? false;
      const callee = this.knownCallee(node);
      if (callee) callees.push(callee);
      return callee === undefined;
    }
    if (ts.isIdentifier(node)) return isTarget(node) && this.mayOwn(node, region);
    if (ts.isParameter(node)) return isConsumed(node);
    if (coercedBy(node).some((operand) => this.hasMethods(operand))) return true;
    if (isAccess(node)) return isTarget(node) ? !this.isPlainField(node) : this.mayBeGetter(node);
    if (ts.isForOfStatement(node)) return node.awaitModifier !== undefined || !this.isPlainList(node.expression);
    if (ts.isObjectBindingPattern(node)) return !types.isView(types.at(node));
    if (ts.isVariableDeclarationList(node)) return (node.flags & ts.NodeFlags.Using) !== 0;
    return [
      ts.isAwaitExpression,
      ts.isYieldExpression,
      ts.isSpreadElement,
      ts.isSpreadAssignment,
      ts.isArrayBindingPattern,
      ts.isTaggedTemplateExpression,
      ts.isClassLike,
      ts.isDeleteExpression,
      ts.isJsxOpeningLikeElement,
    ].some((test) => test(node));
  }

  /** Whether a store to `name` may release something. A variable of quiet code owns only what it was handed. */
  private mayOwn(name: ts.Identifier, region: ts.Node): boolean {
    const variable = this.variables.of(name);
    return variable?.policy !== undefined && (!contains(region, variable.scope) || isConsumed(variable.declaration));
  }

  /** A function of this file that the call is sure to reach, and whose counting is the transform's. */
  private knownCallee(call: Invocation): Callable | undefined {
    const name = unwrap(call.expression);
    const declaration = ts.isIdentifier(name) ? this.variables.symbolOf(name)?.valueDeclaration : undefined;
    const isConstant = declaration && ts.isVariableDeclaration(declaration) && this.variables.isConstant(name);
    const callee = isConstant ? declaration.initializer : declaration;
    if (!callee || !isCallable(callee) || callee.getSourceFile() !== this.source || isAsync(callee)) return undefined;
    return tagsOf(callee).length === 0 || hasTag(callee, "borrowed") ? callee : undefined;
  }

  private mayHideGetters(value: ts.Expression): boolean {
    const inner = unwrap(value);
    return ts.isObjectLiteralExpression(inner) ? inner.properties.some(ts.isAccessor) : this.hasMethods(inner);
  }

  private hasMethods(value: ts.Expression): boolean {
    const type = this.types.at(value);
    return (type.flags & ts.TypeFlags.Object) !== 0 && !this.types.isView(type);
  }

  private mayBeGetter(node: ts.PropertyAccessExpression | ts.ElementAccessExpression): boolean {
    const { types } = this;
    if (types.isView(types.at(node.expression)) || this.isPlainList(node.expression)) return false;
    // A method is judged where it is called.
    if (isInvocation(node.parent) && node.parent.expression === node) return false;
    const declarations = types.checker.getSymbolAtLocation(node)?.declarations;
    return !declarations?.every(
      (each) => ts.isPropertyDeclaration(each) || ts.isPropertyAssignment(each) || ts.isEnumMember(each),
    );
  }

  /** A field of a view that cannot hold a reference. */
  private isPlainField(node: ts.PropertyAccessExpression | ts.ElementAccessExpression): boolean {
    const { types } = this;
    if (!types.isView(types.at(node.expression))) return false;
    const field = types.fieldOf(types.checker.getSymbolAtLocation(node));
    const { flags } = types.at(node);
    return (
      (flags & PRIMITIVE) !== 0 || ((flags & ts.TypeFlags.NumberLike) !== 0 && !!field && !types.isLinkField(field))
    );
  }

  private isPlainList(node: ts.Expression): boolean {
    const type = this.types.at(node);
    return this.types.checker.isArrayType(type) || this.types.isView(type);
  }
}

/** Operators that never call an operand's `valueOf` or `toString`. */
const INERT = new Set([
  ...STORES.keys(),
  ts.SyntaxKind.EqualsEqualsEqualsToken,
  ts.SyntaxKind.ExclamationEqualsEqualsToken,
  ts.SyntaxKind.AmpersandAmpersandToken,
  ts.SyntaxKind.BarBarToken,
  ts.SyntaxKind.QuestionQuestionToken,
  ts.SyntaxKind.CommaToken,
  ts.SyntaxKind.ExclamationToken,
]);

/** The operands that `node` turns into primitives. */
function coercedBy(node: ts.Node): ts.Expression[] {
  if (ts.isTemplateSpan(node)) return [node.expression];
  if (ts.isPrefixUnaryExpression(node)) return INERT.has(node.operator) ? [] : [node.operand];
  return ts.isBinaryExpression(node) && !INERT.has(node.operatorToken.kind) ? [node.left, node.right] : [];
}

/** Whether the value of `call` goes straight to the caller, with no `finally` that could replace it. */
function isReturnedAtOnce(call: ts.Expression): boolean {
  const top = topOf(call);
  const callable = functionAround(top);
  const isReturned = ts.isReturnStatement(top.parent) || callable?.body === top;
  return isReturned && callable !== undefined && !some(callable, ts.isTryStatement, true);
}
