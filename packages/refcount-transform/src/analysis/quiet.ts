import ts from "typescript";
import { hasFallback, type Invocation, isInvocation, partsOf, unwrap } from "../syntax/expressions.js";
import { type Callable, isCallable, isDeferred } from "../syntax/functions.js";
import { isReturnedDirectly, isTarget } from "../syntax/positions.js";
import { hasTag, isConsumedParameter, tagsOf } from "../syntax/tags.js";
import { contains, someNode } from "../syntax/tree.js";
import { isPoolHandle } from "../types/blocks.js";
import { callsLibrary, isOwned, memberName } from "../types/calls.js";
import { groupAt } from "../types/groups.js";
import { ALLOCATES, FREES_NOTHING } from "../types/library.js";
import type { Types } from "../types/types.js";
import { hasHiddenEffect, mayHideGetters } from "./effects.js";
import type { Variables } from "./variables.js";

/** The calls of some code that frees no block by itself. A call is final if none of that code runs after it. */
interface Calls {
  /** The functions of this file that it calls, and then goes on. */
  readonly inner: Callable[];
  /** The functions of this file that its final calls reach. */
  readonly final: Callable[];
  /** Whether one of its final calls is an allocation that may run destructors. */
  endsInAllocation: boolean;
}

/**
 * Proves that code is quiet: no block can be freed while it runs. Then whatever it has borrowed stays alive, and a
 * retain with its release is needless. Any release may run a destructor, so quiet code owns nothing but the result
 * that it returns. A counter's allocation may collect cycles, which runs destructors too.
 */
export class Quiet {
  private readonly source: ts.SourceFile;
  private readonly types: Types;
  private readonly variables: Variables;
  private readonly quietThroughout = new Map<ts.Node, boolean>();
  private readonly quietUntilEnd = new Map<ts.Node, boolean>();
  private readonly calls = new Map<ts.Node, Calls | undefined>();

  constructor(source: ts.SourceFile, types: Types, variables: Variables) {
    this.source = source;
    this.types = types;
    this.variables = variables;
  }

  /** Whether a value that is borrowed before `code` starts is still alive after it. */
  throughout(code: ts.Node): boolean {
    return isTrueOfAllReached(code, this.quietThroughout, (body) => {
      const calls = this.callsOf(body);
      return calls && !calls.endsInAllocation ? [...calls.inner, ...calls.final] : undefined;
    });
  }

  /**
   * Whether a value that only `code` uses is alive at each use. The code may end in an allocation: the counter
   * holds the references among that call's own values, and no other is used again.
   */
  untilLastUse(code: ts.Node): boolean {
    return isTrueOfAllReached(code, this.quietUntilEnd, (body) => {
      const calls = this.callsOf(body);
      return calls?.inner.every((callee) => this.throughout(callee)) ? calls.final : undefined;
    });
  }

  /** Undefined if `code` may free a block by itself, other than in a final allocation. */
  private callsOf(code: ts.Node): Calls | undefined {
    if (!this.calls.has(code)) {
      const calls: Calls = { inner: [], final: [], endsInAllocation: false };
      const mayFree = (node: ts.Node): boolean =>
        isInvocation(node) ? !this.addCall(node, code, calls) : this.mayFree(node, code);
      this.calls.set(code, someNode(code, mayFree, true) ? undefined : calls);
    }
    return this.calls.get(code);
  }

  /** Records `call` in `calls`. Returns false if it may free a block that `code` still uses. */
  private addCall(call: Invocation, code: ts.Node, calls: Calls): boolean {
    const { types } = this;
    const isPassedOn = call === code || isReturnedDirectly(call);
    if ((isOwned(types, call) && !isPassedOn) || groupAt(types, call)) return false;
    const isFinal = call === code || (isPassedOn && !hasFallback(call));
    const member = memberName(types, call);
    const values = call.arguments ?? [];

    if (ALLOCATES.test(member) && !isPoolHandle(types, types.at(call))) {
      calls.endsInAllocation = true;
      // A view among the values may be read after the destructors have run, and the counter does not hold its block.
      return isFinal && values.flatMap(partsOf).every((part) => types.isPrimitive(types.at(part)));
    }
    if (ALLOCATES.test(member) || FREES_NOTHING.test(member))
      return !values.some((value) => mayHideGetters(types, value));
    if (callsLibrary(types, call, "toObject")) return true;
    const callee = this.knownCallee(call);
    if (callee) (isFinal ? calls.final : calls.inner).push(callee);
    return callee !== undefined;
  }

  /** Whether `node`, which is not a call, may release a reference or run the user's code. */
  private mayFree(node: ts.Node, code: ts.Node): boolean {
    if (ts.isIdentifier(node)) return isTarget(node) && this.mayOwn(node, code);
    if (ts.isParameter(node)) return isConsumedParameter(node);
    return hasHiddenEffect(this.types, node);
  }

  /** Whether a store to `name` may release something. In quiet code, only a consumed parameter owns a reference. */
  private mayOwn(name: ts.Identifier, code: ts.Node): boolean {
    const variable = this.variables.of(name);
    return (
      variable?.policy !== undefined && (!contains(code, variable.scope) || isConsumedParameter(variable.declaration))
    );
  }

  /** A function of this file that the call is sure to reach, and that the transform itself counts. */
  private knownCallee(call: Invocation): Callable | undefined {
    const name = unwrap(call.expression);
    const declaration = ts.isIdentifier(name) ? this.types.symbols.symbolOf(name)?.valueDeclaration : undefined;
    const isConstant = declaration && ts.isVariableDeclaration(declaration) && this.variables.isConstant(name);
    const callee = isConstant ? declaration.initializer : declaration;
    if (!callee || !isCallable(callee) || callee.getSourceFile() !== this.source || isDeferred(callee))
      return undefined;
    return tagsOf(callee).length === 0 || hasTag(callee, "borrowed") ? callee : undefined;
  }
}

/**
 * Whether `next` gives a list for `start`, and for every node that those lists lead to. Each node is visited once, so
 * recursive functions are allowed. `known` caches the answers.
 */
function isTrueOfAllReached(
  start: ts.Node,
  known: Map<ts.Node, boolean>,
  next: (node: ts.Node) => readonly ts.Node[] | undefined,
): boolean {
  const reached = new Set([start]);
  for (const node of reached) {
    if (known.get(node)) continue;
    const following = known.has(node) ? undefined : next(node);
    if (following === undefined) {
      known.set(start, false);
      return false;
    }
    for (const each of following) reached.add(each);
  }
  for (const node of reached) known.set(node, true);
  return true;
}
