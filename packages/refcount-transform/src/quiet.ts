import ts from "typescript";
import { isConsumed } from "./parameters.js";
import {
  type Callable,
  contains,
  functionAround,
  hasTag,
  isAccess,
  isAsync,
  isBranch,
  isCallable,
  isInvocation,
  isTarget,
  leavesOf,
  STORES,
  some,
  tagsOf,
  topOf,
  unwrap,
} from "./syntax.js";
import type { Invocation, Types } from "./types.js";
import type { Variables } from "./variables.js";

/** Callees that run none of the user's code and release nothing. */
const HARMLESS = /^(Math\.\w+|Allocator\.view|ArrayView\.get|RefCounter\.(count|sizeOf|weak|upgrade))$/;
const ALLOCATES = /^(Allocator|RefCounter)\.(alloc|tryAlloc)$/;

const PRIMITIVE = ts.TypeFlags.StringLike | ts.TypeFlags.BigIntLike | ts.TypeFlags.BooleanLike;

/** The calls of some code that frees no block by itself. A call is final if none of that code runs after it. */
interface Calls {
  /** The functions of this file that it calls, and then goes on. */
  readonly inner: Callable[];
  /** The functions of this file that its final calls reach. */
  readonly final: Callable[];
  /** Whether one of its final calls is an allocation that may run destructors. */
  endsInAllocation: boolean;
}

/**
 * Proves that code is quiet: no block can be freed while it runs. Then whatever it has borrowed stays alive, and a
 * retain with its release is needless. Any release may run a destructor, so quiet code owns nothing but the result
 * that it returns. A counter's allocation may collect cycles, which runs destructors too.
 */
export class Quiet {
  private readonly source: ts.SourceFile;
  private readonly types: Types;
  private readonly variables: Variables;
  private readonly quietThroughout = new Map<ts.Node, boolean>();
  private readonly quietUntilEnd = new Map<ts.Node, boolean>();
  private readonly calls = new Map<ts.Node, Calls | undefined>();

  constructor(source: ts.SourceFile, types: Types, variables: Variables) {
    this.source = source;
    this.types = types;
    this.variables = variables;
  }

  /** Whether a value that is borrowed before `code` starts is still alive after it. */
  throughout(code: ts.Node): boolean {
    return holdsForAll(code, this.quietThroughout, (body) => {
      const calls = this.callsOf(body);
      return calls && !calls.endsInAllocation ? [...calls.inner, ...calls.final] : undefined;
    });
  }

  /**
   * Whether a value that only `code` uses is alive at each use. The code may end in an allocation: the counter
   * holds the references among that call's own values, and no other is used again.
   */
  untilLastUse(code: ts.Node): boolean {
    return holdsForAll(code, this.quietUntilEnd, (body) => {
      const calls = this.callsOf(body);
      return calls?.inner.every((callee) => this.throughout(callee)) ? calls.final : undefined;
    });
  }

  /** Undefined if `region` may free a block by itself, other than in a final allocation. */
  private callsOf(region: ts.Node): Calls | undefined {
    if (!this.calls.has(region)) {
      const calls: Calls = { inner: [], final: [], endsInAllocation: false };
      const mayFree = (node: ts.Node): boolean =>
        isInvocation(node) ? !this.addCall(node, region, calls) : this.mayFree(node, region);
      this.calls.set(region, some(region, mayFree, true) ? undefined : calls);
    }
    return this.calls.get(region);
  }

  /** Records `call` in `calls`. Returns false if it may free a block that `region` still uses. */
  private addCall(call: Invocation, region: ts.Node, calls: Calls): boolean {
    const { types } = this;
    const isPassedOn = call === region || isReturnedAtOnce(call);
    if (types.isOwned(call) && !isPassedOn) return false;
    const isFinal = call === region || (isPassedOn && !hasFallback(call));
    const member = types.memberName(call);
    const values = call.arguments ?? [];

    if (ALLOCATES.test(member) && !types.isManualHandle(types.at(call))) {
      calls.endsInAllocation = true;
      // A view among the values may be read after the destructors have run, and the counter does not hold its block.
      return isFinal && values.flatMap(partsOf).every((part) => types.isPrimitive(types.at(part)));
    }
    if (ALLOCATES.test(member) || HARMLESS.test(member)) return !values.some((value) => this.mayHideGetters(value));
    if (types.callsLibrary(call, "toObject")) return true;
    const callee = this.knownCallee(call);
    if (callee) (isFinal ? calls.final : calls.inner).push(callee);
    return callee !== undefined;
  }

  /** Whether `node`, which is no call, may release a reference or run the user's code. */
  private mayFree(node: ts.Node, region: ts.Node): boolean {
    const { types } = this;
    if (ts.isIdentifier(node)) return isTarget(node) && this.mayOwn(node, region);
    if (ts.isParameter(node)) return isConsumed(node);
    if (coercedBy(node).some((operand) => this.hasMethods(operand))) return true;
    if (isAccess(node)) return isTarget(node) ? !this.isPlainField(node) : this.mayBeGetter(node);
    if (ts.isForOfStatement(node)) return node.awaitModifier !== undefined || !this.isPlainList(node.expression);
    if (ts.isSpreadElement(node)) return !this.isPlainList(node.expression);
    if (ts.isObjectBindingPattern(node)) return !types.isView(types.at(node));
    if (ts.isVariableDeclarationList(node)) return (node.flags & ts.NodeFlags.Using) !== 0;
    return [
      ts.isAwaitExpression,
      ts.isYieldExpression,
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

/**
 * Whether `next` gives a list for `start`, and for every node that those lists lead to. Recursion among functions is
 * no obstacle. `known` keeps the answers.
 */
function holdsForAll(
  start: ts.Node,
  known: Map<ts.Node, boolean>,
  next: (node: ts.Node) => readonly ts.Node[] | undefined,
): boolean {
  const reached = new Set([start]);
  for (const node of reached) {
    if (known.get(node)) continue;
    const following = known.has(node) ? undefined : next(node);
    if (following === undefined) {
      known.set(start, false);
      return false;
    }
    for (const each of following) reached.add(each);
  }
  for (const node of reached) known.set(node, true);
  return true;
}

/** The values in `value`, with its object and array literals taken apart. A method or accessor gives its literal. */
function partsOf(value: ts.Expression): ts.Expression[] {
  return leavesOf(value).flatMap((leaf) => {
    if (ts.isArrayLiteralExpression(leaf)) return leaf.elements.flatMap(partsOf);
    if (!ts.isObjectLiteralExpression(leaf)) return [leaf];
    return leaf.properties.flatMap((property) => {
      if (ts.isPropertyAssignment(property)) return partsOf(property.initializer);
      return [ts.isShorthandPropertyAssignment(property) ? property.name : leaf];
    });
  });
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

/** Whether another operand is evaluated when `node` is empty, as in `node || other`. */
function hasFallback(node: ts.Expression): boolean {
  if (!isBranch(node)) return false;
  const parent = node.parent as ts.Expression;
  return (ts.isBinaryExpression(parent) && parent.left === node) || hasFallback(parent);
}
