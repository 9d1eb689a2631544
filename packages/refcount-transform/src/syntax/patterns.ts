import ts from "typescript";
import { topOf, withWrappers } from "./expressions.js";
import { isAssignment } from "./operators.js";
import { isProperty } from "./positions.js";

/** An array or object literal. On the left of an assignment, it is a pattern. */
export type Literal = ts.ArrayLiteralExpression | ts.ObjectLiteralExpression;

export function isLiteral(node: ts.Node): node is Literal {
  return ts.isArrayLiteralExpression(node) || ts.isObjectLiteralExpression(node);
}

function keyOf(name: ts.Node): string | undefined {
  return ts.isIdentifier(name) || ts.isStringLiteral(name) || ts.isNumericLiteral(name) ? name.text : undefined;
}

/** The values of a literal by key. Undefined if it has a spread, a method, a computed key or a shorthand's default. */
export function membersOf(literal: Literal): Map<string, ts.Expression> | undefined {
  const members = new Map<string, ts.Expression>();
  if (ts.isArrayLiteralExpression(literal)) {
    for (const [index, element] of literal.elements.entries()) {
      if (ts.isSpreadElement(element)) return undefined;
      if (!ts.isOmittedExpression(element)) members.set(String(index), element);
    }
    return members;
  }
  for (const property of literal.properties) {
    const key = isProperty(property) ? keyOf(property.name) : undefined;
    if (key === undefined || members.has(key)) return undefined;
    if (ts.isPropertyAssignment(property)) members.set(key, property.initializer);
    else if (ts.isShorthandPropertyAssignment(property) && !property.objectAssignmentInitializer)
      members.set(key, property.name);
    else return undefined;
  }
  return members;
}

/** The literal that has `node` as an element, or in a property. */
export function literalAround(node: ts.Expression): Literal | undefined {
  const literal = isProperty(node.parent) ? node.parent.parent : node.parent;
  return isLiteral(literal) ? literal : undefined;
}

/** The key of `node` among the `membersOf` the literal. It reads the whole literal. */
export function keyIn(literal: Literal, node: ts.Expression): string | undefined {
  return [...(membersOf(literal) ?? [])].find(([, value]) => value === node)?.[0];
}

/** An assignment to a pattern. */
export type Destructuring = ts.BinaryExpression & { readonly left: Literal };

export function isDestructuring(node: ts.Node): node is Destructuring {
  return isAssignment(node) && isLiteral(node.left);
}

/** Whether `node` is the only kind of assignment to a pattern that is counted: a whole statement with plain keys. */
export function isDestructuringStatement(node: ts.Node): node is Destructuring {
  return isDestructuring(node) && ts.isExpressionStatement(withWrappers(node).parent) && !!membersOf(node.left);
}

/** Whether such a statement stores to `target`, with no default and no nested pattern in between. */
export function isDestructuringTarget(target: ts.Expression): boolean {
  const place = withWrappers(target);
  const literal = literalAround(place);
  if (literal === undefined || !isDestructuringStatement(literal.parent)) return false;
  return literal.parent.left === literal && keyIn(literal, place) !== undefined;
}

/** The declaration or statement that takes the value of `node` apart at once. */
export function destructurerOf(node: ts.Expression): ts.VariableDeclaration | Destructuring | undefined {
  const top = topOf(node);
  const { parent } = top;
  if (ts.isVariableDeclaration(parent)) return ts.isIdentifier(parent.name) ? undefined : parent;
  return isDestructuringStatement(parent) && parent.right === top ? parent : undefined;
}

/** Where the member `key` goes. A rest element and a computed key may take any member, and so are always listed. */
export function targetsFor(destructurer: ts.VariableDeclaration | Destructuring, key: string): ts.Node[] {
  if (!ts.isVariableDeclaration(destructurer)) {
    const target = membersOf(destructurer.left)?.get(key);
    return target ? [target] : [];
  }
  const pattern = destructurer.name as ts.BindingPattern;
  return [...pattern.elements].flatMap((element, index): ts.Node[] => {
    if (!ts.isBindingElement(element)) return [];
    const own = ts.isArrayBindingPattern(pattern) ? String(index) : keyOf(element.propertyName ?? element.name);
    if (element.dotDotDotToken) return ts.isArrayBindingPattern(pattern) && index > Number(key) ? [] : [element];
    return own === undefined || own === key ? [element.name] : [];
  });
}
