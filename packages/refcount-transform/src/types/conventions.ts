import ts from "typescript";
import { parametersOf } from "../syntax/functions.js";
import { tagsOf } from "../syntax/tags.js";
import { hasGenericResult } from "./calls.js";
import { isCountedField } from "./classes.js";
import { isHoldingGenerator } from "./generators.js";
import { describeGroup, groupReturnedBy } from "./groups.js";
import { libraryName } from "./queries.js";
import type { Types } from "./types.js";

// TypeScript lets a value stand for any type that it fits. Counting needs more: wherever one type has a reference,
// in a property, a parameter or a result, the other must have one too, and pass it in the same way.

const MAX_DEPTH = 4;

/** Whether a value of the type `from` is still counted correctly when it is used as a `to`. */
export function isCompatible(types: Types, from: ts.Type, to: ts.Type, depth = 0): boolean {
  if (from === to || depth > MAX_DEPTH) return true;
  const policy = types.policyOf(from);
  if (policy) return types.policyOf(to) === policy;
  if (types.isCountedView(from) && types.isView(to)) return true;
  if (types.isCountedView(from) && depth > 0) return false;
  if (types.isContainerOfReferences(from) && !types.isContainerOfReferences(to)) return false;

  const targets = types.variantsOf(to);
  return types.variantsOf(from).every((source) => {
    if (!(source.flags & (ts.TypeFlags.Object | ts.TypeFlags.Intersection))) return true;
    return targets
      .filter((target) => targets.length === 1 || types.checker.isTypeAssignableTo(source, target))
      .every((target) => source === target || isObjectCompatible(types, source, target, depth));
  });
}

function isObjectCompatible(types: Types, from: ts.Type, to: ts.Type, depth: number): boolean {
  const { checker } = types;
  const calls = from.getCallSignatures();
  if (calls.length > 0 && to.getCallSignatures().length === 0) return !calls.some((call) => needsCounting(types, call));
  for (const kind of [ts.SignatureKind.Call, ts.SignatureKind.Construct]) {
    const given = checker.getSignaturesOfType(from, kind);
    const hasMatch = (wanted: ts.Signature): boolean =>
      given.some((each) => isSignatureCompatible(types, each, wanted, depth));
    if (given.length > 0 && !checker.getSignaturesOfType(to, kind).every(hasMatch)) return false;
  }

  const wanted = types.typeArguments(to);
  if (wanted.length > 0 && libraryName(from) !== "" && libraryName(to) !== "") {
    const given = types.typeArguments(from);
    return given.every((inner, index) => isCompatible(types, inner, wanted[index] ?? inner, depth + 1));
  }
  // A method that is called through `any` has an untyped result, so each property is compared with `any`.
  const isAny = (to.flags & ts.TypeFlags.Any) !== 0;
  if (isAny && depth > 0) return true;
  const indexed = to.getStringIndexType();
  if (indexed) {
    const values = [...from.getProperties().map((each) => checker.getTypeOfSymbol(each)), from.getStringIndexType()];
    if (values.some((value) => value && !isCompatible(types, value, indexed, depth + 1))) return false;
  }
  const properties = new Map(from.getProperties().map((property) => [property.escapedName, property]));
  return (isAny ? from : to).getProperties().every((target) => {
    const source = properties.get(target.escapedName);
    if (source === undefined || (source === target && !isAny)) return true;
    if (!isAny && isCountedField(types, target) && !isCountedField(types, source) && to.isClass()) return false;
    return isCompatible(
      types,
      checker.getTypeOfSymbol(source),
      isAny ? to : checker.getTypeOfSymbol(target),
      depth + 1,
    );
  });
}

/** Whether a function with the signature `from` may be called as one with the signature `to`. */
export function isSignatureCompatible(types: Types, from: ts.Signature, to: ts.Signature, depth = 0): boolean {
  if (conventionOf(types, from) !== conventionOf(types, to)) return false;
  const [given, wanted] = [from, to].map((signature) => types.promised(signature.getReturnType()));
  // An empty result matches any other, except `void`: the caller would drop a reference without releasing it.
  const isEmptyResult = types.isEmpty(given) || (types.isEmpty(wanted) && !(wanted.flags & ts.TypeFlags.Void));
  if (!isEmptyResult && types.policyOf(given) !== types.policyOf(wanted)) return false;
  const isCounted = types.policyOf(given) || types.isCountedView(given);
  if (isCounted && hasGenericResult(types, declarationOf(to))) return false;
  if (!types.isEmpty(wanted) && !isCompatible(types, given, wanted, depth + 1)) return false;

  const isRest = parametersOf(declarationOf(from)).at(-1)?.dotDotDotToken;
  return to.parameters.every((_, index) => {
    if (index >= from.parameters.length && !isRest) return true;
    const passed = to.getTypeParameterAtPosition(index);
    // A rest parameter is a JS array, which cannot hold references or counted views.
    if (isRest && index >= from.parameters.length - 1) return !types.policyOf(passed) && !types.isCountedView(passed);
    return isCompatible(types, passed, from.getTypeParameterAtPosition(index), depth + 1);
  });
}

/** Whether its caller has anything to count: a result to release or to keep alive, or an argument to give up. */
export function needsCounting(types: Types, signature: ts.Signature): boolean {
  const result = types.promised(signature.getReturnType());
  return types.policyOf(result) !== undefined || types.isCountedView(result) || conventionOf(types, signature) !== "";
}

/** Whether a callee of this union type may be functions that a caller must treat in different ways. */
export function hasMixedConventions(types: Types, callee: ts.Type): boolean {
  const variants = types.variantsOf(callee);
  if (variants.length < 2) return false;
  const signatures = variants.flatMap((variant) => variant.getCallSignatures());
  return new Set(signatures.map((signature) => conventionOf(types, signature))).size > 1;
}

/** The rule that is lost when a function of this type is used under another, where that is not the usual one. */
export function specialResultOf(types: Types, type: ts.Type): "groupType" | "generatorType" | undefined {
  const declarations = type.getCallSignatures().flatMap((signature) => declarationOf(signature) ?? []);
  if (declarations.some((each) => groupReturnedBy(types, each))) return "groupType";
  return declarations.some((each) => isHoldingGenerator(types, each)) ? "generatorType" : undefined;
}

function declarationOf({ declaration }: ts.Signature): ts.SignatureDeclaration | undefined {
  return declaration && !ts.isJSDocSignature(declaration) ? declaration : undefined;
}

/** What a caller must do beyond the usual rules: follow tags, take a group apart, or consume a generator at once. */
function conventionOf(types: Types, signature: ts.Signature): string {
  const declaration = declarationOf(signature);
  const position = (word: string): number => parametersOf(declaration).findIndex(({ name }) => name.getText() === word);
  const parts = tagsOf(declaration).flatMap(([tag, ...words]) =>
    tag === "consumes" ? words.map(position).map(String) : tag === "borrowed" ? [tag] : [],
  );
  const group = declaration && groupReturnedBy(types, declaration);
  if (group) parts.push(describeGroup(group));
  if (declaration && isHoldingGenerator(types, declaration)) parts.push("generator");
  return [...new Set(parts)].sort().join();
}
