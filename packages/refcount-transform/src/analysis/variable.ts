import ts from "typescript";
import { functionAround } from "../syntax/functions.js";
import { type Declaration, rootOf, scopeOf } from "../syntax/scopes.js";
import type { Policy } from "../types/policy.js";

/** A variable or parameter of this file. */
export class Variable {
  readonly declaration: Declaration;
  readonly policy: Policy | undefined;
  /** It lives until this node is done. */
  readonly scope: ts.Node;
  readonly reads: ts.Identifier[] = [];
  readonly writes: ts.Identifier[] = [];
  /** The added variable that holds its reference for the release, if it owns one. */
  shadow: string | undefined;
  /** Whether another variable leans on its reference. */
  isPinned = false;

  constructor(declaration: Declaration, policy: Policy | undefined) {
    this.declaration = declaration;
    this.policy = policy;
    this.scope = scopeOf(declaration);
  }

  get isModule(): boolean {
    return ts.isSourceFile(this.scope);
  }

  /** The code that can name it, which for a parameter includes the other parameters. */
  get extent(): ts.Node {
    const root = rootOf(this.declaration);
    return ts.isParameter(root) ? root.parent : this.scope;
  }

  /** Whether a call could reassign it. */
  get isAssignedInClosure(): boolean {
    return this.writes.some((write) => this.isCaptured(write));
  }

  isCaptured(use: ts.Node): boolean {
    return functionAround(use) !== functionAround(this.declaration);
  }
}
