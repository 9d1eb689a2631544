// A destructuring statement runs as it is written, while its values are kept alive. Only then do its variables retain
// what they were given, and the old values are released at the statement's end.

import ts from "typescript";
import type { Variable } from "../analysis/variable.js";
import { refusalOfStore } from "../checks/stores.js";
import { Layer } from "../output/edits.js";
import { leavesOf, unwrap, withWrappers } from "../syntax/expressions.js";
import { type Destructuring, isLiteral, membersOf } from "../syntax/patterns.js";
import { countedFieldAt } from "../types/classes.js";
import { groupAt } from "../types/groups.js";
import type { Policy } from "../types/policy.js";
import type { Context } from "./context.js";

export function rewriteDestructuring(context: Context, node: Destructuring): void {
  const { types, variables, errors } = context;
  const sources = leavesOf(node.right).filter((leaf) => !isLiteral(leaf));
  // A store to a property may free a value that was only borrowed from the source.
  const mayFreeBorrowed = !storesOnlyNames(node) && sources.some((source) => !groupAt(types, source));

  for (const [key, place] of membersOf(node.left) ?? []) {
    const target = unwrap(place);
    const variable = variables.of(target);
    const field = countedFieldAt(types, target);
    for (const source of sources) checkMember(context, source, key, place);
    if (field) storeThroughSetter(context, target as ts.PropertyAccessExpression, field);
    else if (variable?.policy && mayFreeBorrowed) errors.add(target, "pattern");
    else if (variable?.policy) settle(context, node, variable, variable.policy);
  }
}

export function storesOnlyNames({ left }: Destructuring): boolean {
  return [...(membersOf(left)?.values() ?? [])].every((target) => ts.isIdentifier(unwrap(target)));
}

function checkMember(context: Context, source: ts.Expression, key: string, target: ts.Expression): void {
  const { types, errors } = context;
  for (const type of types.variantsOf(types.at(source))) {
    const member = types.propertyOf(type, key) ?? types.typeArguments(type).at(-1) ?? type;
    const policy = types.policyOf(member);
    const refusal = policy && refusalOfStore(context, target, policy);
    if (refusal) errors.add(target, refusal);
    else if (member.flags & ts.TypeFlags.Any && types.policyOf(types.at(target))) errors.add(source, "untyped");
  }
}

/** It also runs after a throw. If the variable was not reached by then, it retains and releases the same value. */
function settle({ regions, retains, errors }: Context, node: Destructuring, variable: Variable, policy: Policy): void {
  const { shadow, isModule, declaration } = variable;
  if (shadow === undefined) {
    retains.leftOut++;
    if (isModule) errors.add(node, "unsupported");
    return;
  }
  retains.written++;
  const statement = withWrappers(node).parent;
  const old = regions.slot(statement, policy, "old");
  const retained = `${policy.retain}(${declaration.name.getText()}!)`;
  regions.at(statement).settling += `${old} = ${policy.swap}(${shadow}, 0, ${shadow} = ${retained}); `;
}

/** A pattern can only store to a name or a property, so the counting goes in the setter of an object made for it. */
function storeThroughSetter({ edits, retains }: Context, target: ts.PropertyAccessExpression, policy: Policy): void {
  const value = edits.name("value");
  const field = `this.object.${target.name.text}`;
  const setter = `set value(${value}: any) { ${policy.release}(${field}, ${field} = ${policy.admit}(${policy.keep}(${value}), this.object)); }`;
  retains.written++;
  edits.surround(target.expression, "({ object: (", `) as any, ${setter} })`, Layer.result);
  edits.replaceRange(target.name.getStart(), target.name.end, "value");
}
