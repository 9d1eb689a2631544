import type ts from "typescript";
import { type Invocation, unwrap } from "../syntax/expressions.js";
import { isLinkField } from "../types/blocks.js";
import { calleeOf, isViewCall, memberName, parameterFor } from "../types/calls.js";
import { INSPECTS, JS_CONTAINERS, OWNS_VALUES } from "../types/library.js";
import type { Policy } from "../types/policy.js";
import type { Types } from "../types/types.js";
import type { CheckContext } from "./context.js";
import type { Refusal } from "./errors.js";

/** Refuses the reference `node`, an argument of `call`, if the callee would not know it as a reference. */
export function checkArgument(
  { types, errors }: CheckContext,
  call: Invocation,
  node: ts.Expression,
  policy: Policy,
): void {
  if (isViewCall(types, call)) {
    const array = (unwrap(call.expression) as ts.PropertyAccessExpression).expression;
    const [element] = types.typeArguments(types.at(array));
    if (policy.type || !isLinkField(types, element)) errors.add(node, "widened");
  } else if (!INSPECTS.test(memberName(types, call))) {
    const parameter = parameterFor(types, call, node);
    const isTyped = types.policyOf(types.checker.getContextualType(node)) === policy;
    if (OWNS_VALUES.test(memberName(types, call))) {
      if (parameter?.name.getText() === "key") errors.add(node, "mapKey");
      else if (!isTyped) errors.add(node, "widened");
    } else if (!parameter || parameter.dotDotDotToken)
      errors.add(node, calleeOf(types, call) ? "container" : "widened");
    else if (types.isGeneric(types.at(parameter))) errors.add(node, genericRefusal(types, call));
    else if (!isTyped) errors.add(node, "widened");
  }
}

/** Why a reference cannot pass through a type parameter of this callee. */
export function genericRefusal(types: Types, call: Invocation): Refusal {
  return JS_CONTAINERS.test(memberName(types, call)) ? "jsContainer" : "generic";
}
