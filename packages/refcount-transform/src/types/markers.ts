import ts from "typescript";
import { isCallable } from "../syntax/functions.js";
import { walk } from "../syntax/tree.js";
import type { Marker } from "./policy.js";

export const MARKER = "autoRefcount";

const callsByFile = new WeakMap<ts.SourceFile, readonly ts.CallExpression[]>();

/** The calls of `autoRefcount`, by that name or one that it is imported as. Some may be of the user's own function. */
export function callsNamedAsMarker(source: ts.SourceFile): readonly ts.CallExpression[] {
  const known = callsByFile.get(source);
  if (known) return known;
  const names = new Set([MARKER]);
  for (const { importClause } of source.statements.filter(ts.isImportDeclaration)) {
    const bindings = importClause?.namedBindings;
    for (const { propertyName, name } of bindings && ts.isNamedImports(bindings) ? bindings.elements : []) {
      if (propertyName?.text === MARKER) names.add(name.text);
    }
  }

  const calls: ts.CallExpression[] = [];
  if (source.text.includes(MARKER))
    walk(source, (node) => {
      if (!ts.isCallExpression(node)) return;
      const callee = ts.isPropertyAccessExpression(node.expression) ? node.expression.name : node.expression;
      if (ts.isIdentifier(callee) && names.has(callee.text)) calls.push(node);
    });
  callsByFile.set(source, calls);
  return calls;
}

/** Whether the transform writes the counting of `source`. */
export function isMarked(source: ts.SourceFile): boolean {
  return callsNamedAsMarker(source).length > 0;
}

/** The type that each marker of `source` tracks, with undefined for `Rc`. */
export function typesTrackedIn(source: ts.SourceFile, checker: ts.TypeChecker): (ts.Type | undefined)[] {
  return callsNamedAsMarker(source).flatMap((call) => {
    const signature = checker.getResolvedSignature(call);
    const marker = signature && isMarkerSignature(signature) ? readMarker(call, signature, checker) : undefined;
    return marker ? [marker.type] : [];
  });
}

/** Whether the signature is one of the two that @offheap/refcount declares for `autoRefcount`. */
export function isMarkerSignature({ declaration }: ts.Signature): boolean {
  return /: Ref(Counter|countHooks)\b/.test(declaration?.parameters[0]?.getText() ?? "");
}

/** Undefined if the call is not a top-level statement, or names a type that cannot be tracked. */
export function readMarker(
  call: ts.CallExpression,
  signature: ts.Signature,
  checker: ts.TypeChecker,
): Marker | undefined {
  const statement = call.parent;
  if (!ts.isExpressionStatement(statement) || !ts.isSourceFile(statement.parent) || call.arguments.length !== 1)
    return undefined;
  const [written] = call.typeArguments ?? [];
  const type = written
    ? checker.getTypeFromTypeNode(written)
    : checker.getTypeArgumentsForResolvedSignature(signature)?.[0];
  if (type && !isTrackable(checker.getNonNullableType(type))) return undefined;
  return { type, statement, releasers: type ? releasersOf(call.arguments[0], checker) : [] };
}

/** A plain `number` or `object` cannot be tracked, since its type does not tell references from other values. */
function isTrackable(type: ts.Type): boolean {
  if (type.isUnion()) return type.types.every((member) => isTrackable(member) || member.isNumberLiteral());
  return (type.flags & (ts.TypeFlags.Object | ts.TypeFlags.Intersection)) !== 0;
}

/** Finds the functions for `Marker.releasers`. */
function releasersOf(hooks: ts.Expression, checker: ts.TypeChecker): ts.Node[] {
  const property = checker.getTypeAtLocation(hooks).getProperty("release");
  const hook = property && checker.getTypeOfSymbol(property).getCallSignatures()[0]?.declaration;
  if (hook === undefined) return [];
  let inner: ts.Node | undefined = isCallable(hook) ? hook.body : undefined;
  if (inner && ts.isBlock(inner) && inner.statements.length === 1) inner = inner.statements[0];
  if (inner && (ts.isExpressionStatement(inner) || ts.isReturnStatement(inner))) inner = inner.expression;
  const callee = inner && ts.isCallExpression(inner) ? checker.getResolvedSignature(inner)?.declaration : undefined;
  return callee ? [hook, callee] : [hook];
}
