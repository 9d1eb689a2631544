import ts from "typescript";
import { isEmpty } from "../analysis/references.js";
import { eachOf } from "../output/regions.js";
import { isAccess, leavesOf, topOf, withWrappers } from "../syntax/expressions.js";
import type { Callable } from "../syntax/functions.js";
import { destructurerOf, isLiteral, type Literal, membersOf } from "../syntax/patterns.js";
import { isOnlyInspected } from "../syntax/positions.js";
import { describeGroup, type Group, groupAt } from "../types/groups.js";
import type { Releaser } from "../types/policy.js";
import type { Context } from "./context.js";
import { swapDeclaration } from "./markers.js";
import { checkOptionalChain, expandShorthand, own } from "./ownership.js";

/** The functions that release each member of such a group. With them, a group is a temporary or a result like any other. */
export function releaserOf({ edits, groupReleasers }: Context, group: Group): Releaser {
  const known = groupReleasers.get(describeGroup(group));
  if (known) return known;
  const [release, swap] = [edits.name("releaseGroup"), edits.name("swapGroup")];
  const members = [...group].map(([key, policy]) => `${policy.release}(group[${JSON.stringify(key)}]);`);
  edits.tail +=
    `function ${release}(group: any, _?: unknown): void { if (group) { ${eachOf(members)} } } ` +
    `${swapDeclaration({ release, swap })}void ${swap}; `;
  groupReleasers.set(describeGroup(group), { release, swap });
  return { release, swap };
}

/** Keeps the group that `leaf` gives until the end of its statement. What is read from it is borrowed. */
export function useGroup(context: Context, leaf: ts.Expression, group: Group): void {
  const { types, errors, regions } = context;
  const top = topOf(leaf);
  const { parent } = top;
  if (ts.isAwaitExpression(withWrappers(leaf).parent)) return;
  // A method such as `slice` would copy the members.
  const isRead = isAccess(parent) && parent.expression === top && types.at(parent).getCallSignatures().length === 0;
  if (!isRead && !destructurerOf(leaf) && !isOnlyInspected(top)) errors.add(leaf, "group");
  checkOptionalChain(context, leaf);
  regions.temporary(leaf, releaserOf(context, group));
}

/** Makes every value that the returned `value` may have a group that owns its members. */
export function ownGroup(context: Context, callable: Callable, value: ts.Expression, group: Group): void {
  const { types, errors, handled } = context;
  for (const leaf of leavesOf(value)) {
    handled.add(leaf);
    if (isLiteral(leaf)) ownMembers(context, callable, leaf, group);
    else if (!isEmpty(context, leaf) && describeGroup(groupAt(types, leaf)) !== describeGroup(group))
      errors.add(leaf, "returnedLiteral");
  }
}

function ownMembers(context: Context, callable: Callable, literal: Literal, group: Group): void {
  const { edits, errors, regions } = context;
  const byKey = membersOf(literal);
  if (byKey === undefined) errors.add(literal, "returnedLiteral");
  const members = [...(byKey ?? [])];
  let moves = "";
  for (const [index, [key, value]] of members.entries()) {
    const policy = group.get(key);
    if (policy === undefined) continue;
    expandShorthand(context, value);
    // Until the literal is whole, a slot owns each member, in case a later one throws.
    const isFollowed = members.slice(index + 1).some(([, later]) => !ts.isIdentifier(later));
    if (isFollowed) moves += `${regions.temporary(value, policy)} = `;
    own(context, value, policy);
  }
  // Among the added code, a literal would lose the type that the function's result gives it.
  const isContextual = callable.type || (ts.isArrayLiteralExpression(literal) && withWrappers(literal) === literal);
  const whole = withWrappers(literal);
  if (isContextual) edits.surround(whole, "(", " as never)");
  if (moves) edits.surround(whole, `${releaserOf(context, group).swap}(`, `, 0, ${moves}0)`);
}
