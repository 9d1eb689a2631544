import ts from "typescript";
import { isCallable } from "../syntax/functions.js";
import { tagsOf } from "../syntax/tags.js";
import { walk } from "../syntax/tree.js";
import { isCompatible, isSignatureCompatible, specialResultOf } from "../types/conventions.js";
import type { Types } from "../types/types.js";
import type { Errors } from "./errors.js";

/** Refuses an overload or an override through which callers would count differently from the function's body. */
export function checkSignatures(source: ts.SourceFile, types: Types, errors: Errors): void {
  walk(source, (node) => {
    if (isCallable(node)) checkOverloads(node, types, errors);
    else if (ts.isClassLike(node) || ts.isInterfaceDeclaration(node)) checkOverrides(node, types, errors);
  });
}

function checkOverloads(callable: ts.SignatureDeclaration, types: Types, errors: Errors): void {
  const { checker } = types;
  const siblings = ts.isConstructorDeclaration(callable)
    ? callable.parent.members
    : callable.name && checker.getSymbolAtLocation(callable.name)?.declarations;
  for (const overload of siblings ?? []) {
    if (overload.kind !== callable.kind || !ts.isFunctionLike(overload) || isCallable(overload)) continue;
    const [body, declared] = [callable, overload].map((each) => checker.getSignatureFromDeclaration(each));
    // A manual body is trusted to follow each of its overloads.
    const isManual = tagsOf(callable).some(([tag]) => tag === "manual");
    if (body && declared && !isManual && !isSignatureCompatible(types, body, declared))
      errors.add(overload, "signature");
  }
}

function checkOverrides(node: ts.ClassLikeDeclaration | ts.InterfaceDeclaration, types: Types, errors: Errors): void {
  const bases = (node.heritageClauses ?? []).flatMap((clause) => clause.types).map((base) => types.at(base));
  for (const member of bases.length > 0 ? node.members : []) {
    const own = member.name && types.checker.getSymbolAtLocation(member.name);
    if (!member.name || !own || ts.getCombinedModifierFlags(member) & ts.ModifierFlags.Static) continue;
    for (const inherited of bases.flatMap((base) => base.getProperty(own.name) ?? [])) {
      const [from, to] = [own, inherited].map((symbol) => types.checker.getTypeOfSymbol(symbol));
      if (!isCompatible(types, from, to)) errors.add(member.name, specialResultOf(types, from) ?? "signature");
    }
  }
}
