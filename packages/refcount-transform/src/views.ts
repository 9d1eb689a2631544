import ts from "typescript";
import { LOOKS_ONLY } from "./arguments.js";
import type { Context } from "./context.js";
import { isDeferred, onlyBorrows } from "./escapes.js";
import { basesOf, lasts, lastsForCaller } from "./lifetimes.js";
import {
  callWith,
  contains,
  functionAround,
  isAccess,
  isBranch,
  isOnlyLookedAt,
  leavesOf,
  returnerOf,
  topOf,
} from "./syntax.js";
import { libraryName, type Types } from "./types.js";
import { entersBlock, outermostLiteral } from "./uses.js";
import { rootOf, SHARES_BYTES } from "./variables.js";

/** Library callees that read a view and keep nothing of it. */
const READS = /^(JSON\.stringify|\w*ArrayConstructor\.from)$/;
/** Library callees that write to a typed array and keep nothing of it. */
const FILLS = /^\w*Pool\w*\.gather$/;

/** Refuses a view of a counted block, or a typed array on one, that goes where it could outlive its reference. */
export function checkView(context: Context, node: ts.Expression): void {
  const { types, variables, errors } = context;
  if (isBranch(node)) return;
  const leaves = leavesOf(node);
  const isBytes = leaves.some((leaf) => variables.isBytes(leaf));
  if (!isBytes && !leaves.some((leaf) => types.isCountedView(types.at(leaf)))) return;
  const isRetyped = !isBytes && !types.isView(types.at(node)) && !isOnlyLookedAt(node);
  if (isRetyped || leaves.some((leaf) => isLateParameter(context, leaf)) || !isSafeUse(context, node, isBytes))
    errors.add(node, "view");
}

/** An async function or a generator cannot retain the block behind a view that it is given. */
function isLateParameter({ variables }: Context, leaf: ts.Expression): boolean {
  const variable = variables.of(leaf);
  const callable = variable && ts.isParameter(rootOf(variable.declaration)) && functionAround(variable.declaration);
  return callable ? isDeferred(callable) : false;
}

function isSafeUse(context: Context, node: ts.Expression, isBytes: boolean): boolean {
  const { types } = context;
  const { parent } = node;
  if (isOnlyLookedAt(node) || entersBlock(types, outermostLiteral(node))) return true;
  if (ts.isVariableDeclaration(parent)) {
    const isRetyped = !isBytes && parent.type !== undefined && !types.isView(types.at(parent.type));
    return !isRetyped && isSafeIn(context, node, parent.name);
  }
  if (ts.isForOfStatement(parent)) return ts.isVariableDeclarationList(parent.initializer);
  if (ts.isSpreadElement(parent)) {
    const fillsBlock = ts.isArrayLiteralExpression(parent.parent) && entersBlockAtOnce(context, parent);
    return isBytes || fillsBlock || !hasLinks(types, types.at(node));
  }
  if (isAccess(parent)) {
    // A method that is detached, or an iterator, would go on without the view.
    const isCalled = ts.isPropertyAccessExpression(parent) && ts.isCallExpression(parent.parent) && !callWith(parent);
    return isCalled || types.at(parent).getCallSignatures().length === 0;
  }
  const call = callWith(node);
  if (call && context.variables.isBuffer(node)) return types.calleeOf(call)?.getSourceFile().isDeclarationFile === true;
  if (call) return isBorrowedByCallee(types, node, isBytes, new Set());
  const callable = returnerOf(node);
  if (callable === undefined || isBytes || isDeferred(callable) || ts.isGetAccessor(callable)) return false;
  const result = types.resultOf(callable);
  const bases = basesOf(context, node);
  return !!result && types.isView(result) && !!bases?.every((base) => lastsForCaller(context, base, callable));
}

/** Whether the references in `copy`, which nothing retains, are stored in a block before any can be freed. */
export function entersBlockAtOnce({ types, quiet }: Context, copy: ts.Expression): boolean {
  const literal = outermostLiteral(copy);
  const mayFreeAfter = (node: ts.Node): boolean =>
    contains(node, copy)
      ? node !== copy && !!ts.forEachChild(node, mayFreeAfter)
      : node.pos >= copy.end && !quiet.throughout(node);
  return entersBlock(types, literal) && !mayFreeAfter(literal.parent);
}

/** Whether the variables that `name` declares can take the view `node`, or the views inside it. */
function isSafeIn(context: Context, node: ts.Expression, name: ts.BindingName): boolean {
  if (!ts.isIdentifier(name)) {
    return name.elements.every((element) => {
      if (!ts.isBindingElement(element)) return true;
      if (element.dotDotDotToken) return !hasLinks(context.types, context.types.at(node));
      const type = context.types.at(element.name);
      const isCopy = ts.isIdentifier(element.name) && !isObject(type) && !context.types.isView(type);
      return isCopy || isSafeIn(context, node, element.name);
    });
  }
  const holder = context.variables.of(name);
  if (!holder || holder.writes.length > 0) return false;
  if (!(ts.getCombinedNodeFlags(holder.declaration) & ts.NodeFlags.BlockScoped)) return false;
  return basesOf(context, node)?.every((base) => lasts(context, base, holder)) ?? false;
}

/** Whether what is read from the view may be a reference or another view. */
function hasLinks(types: Types, view: ts.Type): boolean {
  const [element] = types.typeArguments(view);
  return element === undefined || types.isLinkField(element) || /^(Struct|ArrayField)$/.test(libraryName(element));
}

/** A parameter that is typed as a view borrows, by the convention. Any other must be seen to. */
function isBorrowedByCallee(types: Types, argument: ts.Expression, isBytes: boolean, seen: Set<ts.Node>): boolean {
  const call = callWith(argument);
  if (call === undefined) return false;
  const member = types.memberName(call);
  const parameter = types.parameterFor(call, argument);
  if (LOOKS_ONLY.test(member) || FILLS.test(member)) return true;
  if (types.callsLibrary(call, "addressOf") || types.callsLibrary(call, "toObject")) return true;
  if (READS.test(member)) return isBytes || member.startsWith("JSON") || !hasLinks(types, types.at(argument));
  // A view that is re-aimed would outlive what it is aimed at.
  if (!parameter || parameter.dotDotDotToken || /^(Allocator|StructAccess)\.view$/.test(member)) return false;
  const result = libraryName(types.at(call));
  if (/Generator|Iterator/.test(result) || (result === "Promise" && !ts.isAwaitExpression(topOf(call).parent)))
    return false;

  const declared = types.at(parameter);
  if (types.isView(declared)) return true;
  const isHarmless = (use: ts.Expression): boolean => {
    const top = topOf(use);
    const { parent } = top;
    if (!isAccess(parent))
      return isOnlyLookedAt(top) || isIterated(top) || isBorrowedByCallee(types, top, isBytes, seen);
    if (isBytes && ts.isPropertyAccessExpression(parent) && SHARES_BYTES.test(parent.name.text))
      return ts.isCallExpression(parent.parent) && isHarmless(parent.parent);
    return !isObject(types.at(parent)) || (ts.isCallExpression(parent.parent) && parent.parent.expression === parent);
  };
  const isVague = types.isOpen(declared) || (declared.flags & (ts.TypeFlags.Any | ts.TypeFlags.Unknown)) !== 0;
  const isCopied = ts.isCallExpression(call) || /^\w+ArrayConstructor\.$/.test(member);
  return onlyBorrows(types, argument, isHarmless, seen) ?? (isBytes && !isVague && isCopied);
}

function isIterated({ parent }: ts.Expression): boolean {
  return ts.isForOfStatement(parent) || ts.isSpreadElement(parent);
}

function isObject(type: ts.Type): boolean {
  if (type.isUnion()) return type.types.some(isObject);
  return (type.flags & (ts.TypeFlags.Object | ts.TypeFlags.Any | ts.TypeFlags.Unknown)) !== 0;
}
