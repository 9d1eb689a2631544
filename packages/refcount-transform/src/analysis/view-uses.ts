import ts from "typescript";
import { isAccess, topOf } from "../syntax/expressions.js";
import { callWith, isOnlyInspected } from "../syntax/positions.js";
import { isLinkField } from "../types/blocks.js";
import { callsLibrary, memberName, parameterFor } from "../types/calls.js";
import { FILLS_BYTES, INSPECTS, READS_VIEW, SHARES_BYTES } from "../types/library.js";
import { libraryName, mayBeObject } from "../types/queries.js";
import type { Types } from "../types/types.js";
import { onlyBorrows } from "./escapes.js";

/** A parameter that is typed as a view borrows, by the convention. Any other must be seen to. */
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
  if (INSPECTS.test(member) || FILLS_BYTES.test(member)) return true;
  if (callsLibrary(types, call, "addressOf") || callsLibrary(types, call, "toObject")) return true;
  if (READS_VIEW.test(member)) return isBytes || member.startsWith("JSON") || !hasLinks(types, types.at(argument));
  // A view that is re-aimed would outlive what it is aimed at.
  if (!parameter || parameter.dotDotDotToken || /^(Allocator|StructAccess)\.view$/.test(member)) return false;
  const result = libraryName(types.at(call));
  if (/Generator|Iterator/.test(result) || (result === "Promise" && !ts.isAwaitExpression(topOf(call).parent)))
    return false;

  const declared = types.at(parameter);
  if (types.isView(declared)) return true;
  const isBrief = (use: ts.Expression): boolean => {
    const top = topOf(use);
    const { parent } = top;
    if (!isAccess(parent))
      return isOnlyInspected(top) || isIterated(top) || isBorrowedByCallee(types, top, isBytes, seen);
    if (isBytes && ts.isPropertyAccessExpression(parent) && SHARES_BYTES.test(parent.name.text))
      return ts.isCallExpression(parent.parent) && isBrief(parent.parent);
    return (
      !mayBeObject(types.at(parent)) || (ts.isCallExpression(parent.parent) && parent.parent.expression === parent)
    );
  };
  const isUntyped = types.isGeneric(declared) || (declared.flags & (ts.TypeFlags.Any | ts.TypeFlags.Unknown)) !== 0;
  const isCopied = ts.isCallExpression(call) || /^\w+ArrayConstructor\.$/.test(member);
  return onlyBorrows(types, argument, isBrief, seen) ?? (isBytes && !isUntyped && isCopied);
}

/** Whether what is read from the view may be a reference or another view. */
export function hasLinks(types: Types, view: ts.Type): boolean {
  const [element] = types.typeArguments(view);
  return element === undefined || isLinkField(types, element) || /^(Struct|ArrayField)$/.test(libraryName(element));
}

function isIterated({ parent }: ts.Expression): boolean {
  return ts.isForOfStatement(parent) || ts.isSpreadElement(parent);
}
