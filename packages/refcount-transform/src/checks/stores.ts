import ts from "typescript";
import { isAccess, unwrap } from "../syntax/expressions.js";
import { fieldOf, isLinkField } from "../types/blocks.js";
import { countedFieldAt } from "../types/classes.js";
import type { Policy } from "../types/policy.js";
import type { CheckContext } from "./context.js";
import type { Refusal } from "./errors.js";

/** Why a reference cannot be stored in `place`, which is the target of an assignment or a name in a pattern. */
export function refusalOfStore(
  { types, variables }: CheckContext,
  place: ts.Node,
  policy: Policy,
): Refusal | undefined {
  if (ts.isBindingElement(place)) return "parts";
  if (!ts.isExpression(place)) return undefined;
  const target = unwrap(place);
  if (!isAccess(target)) return variables.of(target)?.policy === policy ? undefined : "widened";
  if (countedFieldAt(types, target) === policy) return undefined;

  // The hooks of a cell and of a struct's field retain the value before anything is released.
  const object = types.at(target.expression);
  const property = types.checker.getSymbolAtLocation(target);
  const isTyped = types.policyOf(types.at(target)) === policy;
  if (types.isOwningContainer(object)) return isTyped ? undefined : "widened";
  if (types.countsBlocks(policy) && types.isView(object))
    return isTyped || isLinkField(types, fieldOf(types, property)) ? undefined : "widened";
  return property?.valueDeclaration && ts.findAncestor(property.valueDeclaration, ts.isClassLike)
    ? "field"
    : "container";
}
