import ts from "typescript";
import type { Edits } from "./edits.js";
import type { Errors } from "./errors.js";
import { isCallable, some } from "./syntax.js";

export const MARKER = "autoRefcount";

/** One marker: a tracked type, and the names of the functions that the transform adds for it. */
export interface Policy {
  /** Undefined for `Rc`. */
  readonly type: ts.Type | undefined;
  readonly marker: ts.Statement;
  /** `retain(value)` returns the value. */
  readonly retain: string;
  readonly release: string;
  /** `swap(value, old)` releases the old and returns the value. */
  readonly swap: string;
  /** A variable that carries a parameter's default into the function's body. */
  readonly lent: string;
  /** The user's `release` hook, and the function that it does nothing but call. */
  readonly releasers: readonly ts.Node[];
}

/** Finds the markers, and turns each into the hooks' declaration. Checks the signatures of a file that has one. */
export function findMarkers(source: ts.SourceFile, checker: ts.TypeChecker, edits: Edits, errors: Errors): Policy[] {
  const names = new Set([MARKER]);
  for (const { importClause } of source.statements.filter(ts.isImportDeclaration)) {
    const bindings = importClause?.namedBindings;
    for (const { propertyName, name } of bindings && ts.isNamedImports(bindings) ? bindings.elements : []) {
      if (propertyName?.text === MARKER) names.add(name.text);
    }
  }

  const policies: Policy[] = [];
  some(source, (node) => {
    if (!ts.isCallExpression(node)) return false;
    const callee = ts.isPropertyAccessExpression(node.expression) ? node.expression.name : node.expression;
    if (!ts.isIdentifier(callee) || !names.has(callee.text)) return false;
    const signature = checker.getResolvedSignature(node);
    if (signature?.declaration === undefined) errors.add(node, "unresolved");
    else if (signature.declaration.parameters[0]?.getText().match(/: Ref(Counter|countHooks)\b/)) {
      const policy = policyOf(node, signature, checker, edits);
      if (policy === undefined || policies.some(({ type }) => type === policy.type)) errors.add(node, "marker");
      else policies.push(policy);
    }
    return false;
  });
  return policies;
}

/** A plain `number` or `object` says nothing of which values are references. */
function isTrackable(type: ts.Type): boolean {
  if (type.isUnion()) return type.types.every((member) => isTrackable(member) || member.isNumberLiteral());
  return (type.flags & (ts.TypeFlags.Object | ts.TypeFlags.Intersection)) !== 0;
}

function policyOf(
  call: ts.CallExpression,
  signature: ts.Signature,
  checker: ts.TypeChecker,
  edits: Edits,
): Policy | undefined {
  const marker = call.parent;
  if (!ts.isExpressionStatement(marker) || !ts.isSourceFile(marker.parent) || call.arguments.length !== 1)
    return undefined;
  const [written] = call.typeArguments ?? [];
  const type = written
    ? checker.getTypeFromTypeNode(written)
    : checker.getTypeArgumentsForResolvedSignature(signature)?.[0];
  if (type && !isTrackable(checker.getNonNullableType(type))) return undefined;

  const [hooks, retain, release, swap, lent] = ["hooks", "retain", "release", "swap", "lent"].map((hint) =>
    edits.name(hint),
  );
  // The parentheses stay. The type arguments go, but not their line breaks.
  const head = { start: call.getStart(), end: call.arguments.pos - 1 };
  const breaks = call
    .getSourceFile()
    .text.slice(head.start, head.end)
    .replace(/[^\r\n]/g, "");
  edits.replaceRange(head.start, head.end, `const ${hooks}: any = ${breaks}`);
  edits.tail +=
    `function ${retain}<T>(value: T): T { if (value) ${hooks}.retain(value); return value; } ` +
    `function ${release}(value: unknown, _?: unknown): void { if (value) ${hooks}.release(value); } ` +
    `function ${swap}<T>(value: T, old: unknown, _?: unknown): T { ${release}(old); return value; } ` +
    `var ${lent}: any; `;
  return { type, marker, retain, release, swap, lent, releasers: type ? releasersOf(call.arguments[0], checker) : [] };
}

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
