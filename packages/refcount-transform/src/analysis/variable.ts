import ts from "typescript";
import { functionAround } from "../syntax/functions.js";
import { type Declaration, rootOf, scopeOf } from "../syntax/scopes.js";
import type { Policy } from "../types/policy.js";

/** A variable or parameter of this file. */
export class Variable {
  readonly declaration: Declaration;
  readonly policy: Policy | undefined;
  /** The variable lives until this node is done. */
  readonly scope: ts.Node;
  readonly reads: ts.Identifier[] = [];
  readonly writes: ts.Identifier[] = [];
  /**
   * If the variable owns its reference, the name of its *shadow*: a slot with the same value, declared outside the
   * `try` so that the `finally` can release it.
   */
  shadow: string | undefined;
  /** Whether an alias or a view relies on this variable's reference, which therefore cannot move to a callee. */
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

  /** Whether `use` is in another function than the declaration. */
  isCaptured(use: ts.Node): boolean {
    return functionAround(use) !== functionAround(this.declaration);
  }
}
