import ts from "typescript";
import { containerFieldOf } from "../analysis/container-fields.js";
import { mayFail } from "../analysis/throws.js";
import { checkContainerField, checkInherited, hasFieldsToRelease } from "../checks/classes.js";
import { Layer } from "../output/edits.js";
import { eachOf } from "../output/regions.js";
import { binderOfThis, type Callable, isAsync, isCallable } from "../syntax/functions.js";
import { hasTag } from "../syntax/tags.js";
import { contains, someNode, walk } from "../syntax/tree.js";
import {
  baseTypeOf,
  disposerOf,
  type FieldDeclaration,
  instanceTypeOf,
  isField,
  policyOfField,
} from "../types/classes.js";
import { symbolProperty } from "../types/queries.js";
import type { Types } from "../types/types.js";
import type { Context } from "./context.js";
import { DISPOSED } from "./markers.js";
import { own } from "./ownership.js";

const MARK_DISPOSED = `Reflect.defineProperty(this, ${DISPOSED}, { value: true });`;

/** A field that the object gives up at its end, and the statement that does so. */
interface Release {
  readonly field: FieldDeclaration;
  readonly text: string;
}

/**
 * Makes a class own its fields, and undo an object whose construction throws. Returns what is left to do once its
 * members have been rewritten.
 */
export function rewriteClass(context: Context, node: ts.ClassLikeDeclaration): () => void {
  const { types, edits, regions } = context;
  const constructors = node.members.filter(ts.isConstructorDeclaration).filter(isCallable) as Callable[];
  const fields = [...node.members, ...constructors.flatMap(({ parameters }) => parameters)].filter(isField);
  const releases = fields.flatMap((field) => releaseOf(types, field) ?? []);
  const base = baseTypeOf(types, node);
  for (const field of fields) checkContainerField(context, field);
  if (base) checkInherited(context, node, fields, base);
  const undo = (done: readonly Release[]): string =>
    eachOf([...done.map(({ text }) => text), ...(base ? endOfBase(types, base) : [])]);

  for (const member of node.members.filter(ts.isPropertyDeclaration)) {
    const { initializer } = member;
    if (initializer === undefined || ts.getCombinedModifierFlags(member) & ts.ModifierFlags.Static) continue;
    const earlier = undo(releases.filter(({ field }) => ts.isPropertyDeclaration(field) && field.pos < member.pos));
    if (earlier && mayFail(types, member)) {
      const error = edits.name("error");
      const close = `); } catch (${error}) { ${rethrow(earlier, error)} } })()`;
      edits.surround(initializer, "(() => { try { return (", close, Layer.statement);
    }
    const policy = policyOfField(types, member);
    if (policy === undefined) continue;
    // The base's constructor or an earlier initializer may have called a method that stored to this field.
    const mayBeSet =
      base ||
      fields.some((other) => other.pos < member.pos && ts.isPropertyDeclaration(other) && mayFail(types, other));
    if (mayBeSet && ts.isIdentifier(member.name))
      edits.surround(initializer, `${policy.swap}(`, `, (this as any).${member.name.text})`, Layer.statement);
    regions.protectOwned(initializer, policy);
    own(context, initializer, policy, policy.keep);
  }
  if (releases.length > 0)
    releaseOnDispose(context, node, `${MARK_DISPOSED} ${eachOf(releases.map(({ text }) => text))}`);
  return () => {
    for (const each of constructors) if (!hasTag(each, "manual")) guardConstructor(context, each, undo(releases));
  };
}

/** The error that stopped the construction matters more than one from undoing it. */
function rethrow(undo: string, error: string): string {
  return `try { ${undo} } finally { throw ${error}; }`;
}

function releaseOf(types: Types, field: FieldDeclaration): Release | undefined {
  const { name } = field;
  const policy = policyOfField(types, field);
  if (!policy && containerFieldOf(types, field)?.source !== "made") return undefined;
  const place = `(this as any).${name.text}`;
  // The field is emptied, so a second call releases nothing.
  const text = policy
    ? `${policy.release}(${place}, ${place} = ${emptyValueOf(types, types.at(name))});`
    : `void ${place}?.dispose();`;
  // A hook may dispose of an object whose construction stopped before this field existed.
  return { field, text: ts.isPrivateIdentifier(name) ? `if (${name.text} in this) ${text}` : text };
}

function emptyValueOf(types: Types, type: ts.Type): string {
  const variants = type.isUnion() ? type.types : [type];
  const has = (flag: ts.TypeFlags): boolean => variants.some(({ flags }) => flags & flag);
  if (has(ts.TypeFlags.Null)) return "null";
  return types.isPrimitive(type) && !has(ts.TypeFlags.Undefined) ? "0" : "undefined";
}

/** Once `super()` has returned, the base is a whole object, which nobody else could end if the constructor throws. */
function endOfBase(types: Types, base: ts.Type): string[] {
  const policy = types.policyOf(base);
  if (policy) return [`${policy.release}(this);`];
  return hasFieldsToRelease(types, base) ? ["super[Symbol.dispose]();"] : [];
}

/** The method's own code runs first, so it can still read the fields. */
function releaseOnDispose({ types, edits }: Context, node: ts.ClassLikeDeclaration, release: string): void {
  const disposer = disposerOf(types, node);
  if (disposer?.parent !== node) {
    const method = `; override [Symbol.dispose](): void { try { super[Symbol.dispose](); } finally { ${release} } } `;
    edits.surroundRange(node.end - 1, node.end - 1, method, "", Layer.body);
  }
  if (hasTag(disposer, "manual")) return;
  // `await using` calls only the asynchronous one.
  const later = symbolProperty(instanceTypeOf(types, node), "asyncDispose")?.valueDeclaration;
  for (const method of [disposer, later]) {
    if (method?.parent !== node || !isCallable(method) || hasTag(method, "manual")) continue;
    if (method === later && !isAsync(method)) continue;
    const { body } = method;
    edits.surroundRange(body.getStart() + 1, body.end - 1, " try {", `} finally { ${release} } `, Layer.body);
  }
}

function isSuperCall(node: ts.Node): node is ts.CallExpression {
  return ts.isCallExpression(node) && node.expression.kind === ts.SyntaxKind.SuperKeyword;
}

/** Retains the parameters that are fields, and runs `undo` if the constructor throws once the object exists. */
function guardConstructor({ types, edits, regions, retains }: Context, callable: Callable, undo: string): void {
  const body = callable.body as ts.Block;
  if (undo === "") return;
  const [abandon, error] = [edits.name("abandon"), edits.name("error")];
  let begin = `${abandon} = () => { ${undo} }`;
  for (const parameter of callable.parameters) {
    const policy = policyOfField(types, parameter);
    if (policy === undefined) continue;
    retains.written++;
    begin = `${policy.keep}(this.${parameter.name.getText()}), ${begin}`;
  }

  // With fields, TypeScript wants `super()` at the top level. So the `try` starts after it, unless it is in one already.
  const superCall = body.statements.find((each) => ts.isExpressionStatement(each) && isSuperCall(each.expression));
  // It must not come between a name and its declaration either.
  const isLater = (part: ts.Node): boolean => {
    const declaration = ts.isIdentifier(part) ? types.symbols.symbolOf(part)?.valueDeclaration : undefined;
    return (
      !!superCall &&
      part.end <= superCall.end &&
      !!declaration &&
      contains(body, declaration) &&
      declaration.pos >= superCall.end
    );
  };
  const start =
    superCall && !regions.releasesIn(callable) && !someNode(callable, isLater) ? superCall.end : body.getStart() + 1;
  const isOwnSuperCall = (part: ts.Node): boolean => isSuperCall(part) && binderOfThis(part) === callable;
  const isAfterSuper = start === superCall?.end || !someNode(body, isOwnSuperCall);
  const open = `; let ${abandon}: any; ${isAfterSuper ? `${begin}; ` : ""}try { `;
  edits.surroundRange(
    start,
    body.end - 1,
    open,
    ` } catch (${error}) { ${rethrow(`${abandon}?.();`, error)} } `,
    Layer.body,
  );
  if (isAfterSuper) return;
  if (superCall) edits.surround(superCall, "", `; ${begin};`, Layer.expression);
  else walk(body, (part) => isOwnSuperCall(part) && edits.surround(part, "(", `, ${begin}, this)`));
}
