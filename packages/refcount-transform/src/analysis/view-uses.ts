import ts from "typescript";
import { type Invocation, isAccess, topOf } from "../syntax/expressions.js";
import { callWith, isOnlyInspected } from "../syntax/positions.js";
import { isLinkField } from "../types/blocks.js";
import { calleeOf, callsLibrary, memberName, parameterFor } from "../types/calls.js";
import { CALLS_BACK_SYNCHRONOUSLY, INSPECTS, READS_VIEW, SHARES_BYTES } from "../types/library.js";
import { libraryName, mayBeObject } from "../types/queries.js";
import type { Types } from "../types/types.js";
import { calleeConfines } from "./escapes.js";

/**
 * Whether the callee is done with the view or typed array `argument` when it returns. A parameter that is typed as a
 * view borrows by convention. For any other, the callee's body is examined if it is in this file.
 */
export function isBorrowedByCallee(
  types: Types,
  argument: ts.Expression,
  isBytes: boolean,
  seen: Set<ts.Node>,
): boolean {
  const call = callWith(argument);
  if (call === undefined) return false;
  const member = memberName(types, call);
  const parameter = parameterFor(types, call, argument);
  if (INSPECTS.test(member)) return true;
  if (callsLibrary(types, call, "addressOf") || callsLibrary(types, call, "toObject")) return true;
  if (READS_VIEW.test(member)) return isBytes || member.startsWith("JSON") || !mayYieldLinks(types, types.at(argument));
  // `view(handle, target)` points `target` at another block, which its own reference does not keep alive.
  if (!parameter || parameter.dotDotDotToken || /^(Allocator|StructAccess)\.view$/.test(member)) return false;
  const result = libraryName(types.at(call));
  if (/Generator|Iterator/.test(result) || (result === "Promise" && !ts.isAwaitExpression(topOf(call).parent)))
    return false;

  const declared = types.at(parameter);
  if (types.isView(declared)) return true;
  const isConfined = (use: ts.Expression): boolean => {
    const top = topOf(use);
    const { parent } = top;
    if (!isAccess(parent))
      return isOnlyInspected(top) || isIterated(top) || isBorrowedByCallee(types, top, isBytes, seen);
    if (isBytes && ts.isPropertyAccessExpression(parent) && SHARES_BYTES.test(parent.name.text))
      return ts.isCallExpression(parent.parent) && isConfined(parent.parent);
    return (
      !mayBeObject(types.at(parent)) || (ts.isCallExpression(parent.parent) && parent.parent.expression === parent)
    );
  };
  const isUntyped = types.isGeneric(declared) || (declared.flags & (ts.TypeFlags.Any | ts.TypeFlags.Unknown)) !== 0;
  // Where the body is not known, a call is trusted not to keep a typed array, unless its signature shows that it goes
  // on later. A typed array's constructor copies it.
  const isTrusted = (ts.isCallExpression(call) && !reportsLater(types, call)) || /^\w+ArrayConstructor\.$/.test(member);
  return calleeConfines(types, argument, isConfined, seen) ?? (isBytes && !isUntyped && isTrusted);
}

/** Whether a library's function takes a callback that it may call after it has returned, as a stream's `write` does. */
function reportsLater(types: Types, call: Invocation): boolean {
  const callee = calleeOf(types, call);
  if (!callee?.getSourceFile().isDeclarationFile) return false;
  if (CALLS_BACK_SYNCHRONOUSLY.some((members) => members.test(memberName(types, call)))) return false;
  return callee.parameters.some((parameter) => types.at(parameter).getNonNullableType().getCallSignatures().length > 0);
}

/** Whether what is read from the view may be a reference or another view. */
export function mayYieldLinks(types: Types, view: ts.Type): boolean {
  const [element] = types.typeArguments(view);
  return (
    element === undefined ||
    isLinkField(types, element) ||
    /^(Struct|(Array|Vector|Bytes|Nullable)Field)$/.test(libraryName(element))
  );
}

function isIterated({ parent }: ts.Expression): boolean {
  return ts.isForOfStatement(parent) || ts.isSpreadElement(parent);
}
