import ts from "typescript";
import { type Callable, isCallable } from "../syntax/functions.js";
import { temporaryScopeOf } from "../syntax/scopes.js";
import { contains, someNode } from "../syntax/tree.js";
import type { Releaser } from "../types/policy.js";
import { type Edits, Layer } from "./edits.js";

/** An added variable that owns a reference, or is empty. */
interface Slot {
  readonly name: string;
  readonly policy: Pick<Releaser, "release">;
}

/** A block, statement or expression that releases what its slots hold when it is done, however it ends. */
class Region {
  readonly slots: Slot[] = [];
  /** Added variables that own nothing. */
  readonly scratch: string[] = [];
  /** Statements to run first. */
  prologue = "";
  /** Statements to run however the region ends, before it releases anything. */
  settling = "";
  /** Holds the owned result on its way out, so that it is released if a later release throws. */
  result: Slot | undefined;
  /** Statements to run if control reaches the end of the region with no `return`. */
  epilogue = "";
}

/**
 * The regions of a file, and the `try` statements that they become. Each owning variable gets a slot, declared outside
 * a `try` whose `finally` releases it, so the user's scopes and lines stay as they are.
 */
export class Regions {
  private readonly edits: Edits;
  private readonly regions = new Map<ts.Node, Region>();
  private readonly owned = new Map<ts.Expression, Releaser>();

  constructor(edits: Edits) {
    this.edits = edits;
  }

  /** `node` is a block, a statement, a function's body, or an expression that stands outside any statement. */
  at(node: ts.Node): Region {
    let outer = node;
    // A label must stay on its loop.
    while (!ts.isBlock(outer) && ts.isLabeledStatement(outer.parent)) outer = outer.parent;
    const region = this.regions.get(outer) ?? new Region();
    this.regions.set(outer, region);
    return region;
  }

  /** Adds a slot whose reference is released when `node` is done, and returns its name. */
  slot(node: ts.Node, policy: Slot["policy"], hint: string): string {
    const name = this.edits.name(hint);
    if (ts.isSourceFile(node)) this.edits.tail += `var ${name}: any; `;
    else this.at(node).slots.push({ name, policy });
    return name;
  }

  /** Makes the owned value of `node` a temporary, which lives to the end of its statement. Returns its slot. */
  temporary(node: ts.Expression, policy: Releaser): string {
    const { edits } = this;
    const statement = temporaryScopeOf(node);
    const name = this.slot(holderOf(statement), policy, "temporary");
    if (holderOf(statement) !== statement) {
      edits.surround(statement, "", `; ${policy.release}(${name}, ${name} = 0);`, Layer.statement);
      edits.surround(node, `(${name} = `, ")");
      return name;
    }
    // A loop's test or step releases its temporaries each time that it has been evaluated.
    const part = testAndStep(statement).find((each) => each && contains(each, node));
    if (part) edits.surround(part, `${policy.swap}((`, `), ${name}, ${name} = 0)`, Layer.region);
    const isRebound =
      (ts.isForOfStatement(statement) || ts.isForInStatement(statement)) && contains(statement.initializer, node);
    if (isRebound) edits.surround(node, ...this.replacing(statement, name, policy));
    else edits.surround(node, `(${name} = `, ")");
    return name;
  }

  /** Adds a variable that owns nothing, and lasts while `node` is evaluated. Returns its name. */
  scratch(node: ts.Expression, hint: string): string {
    const name = this.edits.name(hint);
    const holder = holderOf(temporaryScopeOf(node));
    if (ts.isSourceFile(holder)) this.edits.tail += `var ${name}: any; `;
    else this.at(holder).scratch.push(name);
    return name;
  }

  /** Records that `node` gives an owned value, which must not leak if the release of one of its temporaries throws. */
  protectOwned(node: ts.Expression, policy: Releaser): void {
    this.owned.set(node, policy);
  }

  /** The slot that holds the owned result of `node` on its way out. */
  resultSlot(node: ts.Node, policy: Releaser): string {
    const name = this.edits.name("result");
    this.at(node).result = { name, policy };
    return name;
  }

  /** The text to put around an owned value so that it is stored in `slot`, and the slot's old value is released. */
  replacing(region: ts.Node, slot: string, { swap }: Releaser): [open: string, close: string] {
    const next = this.edits.name("next");
    this.at(region).scratch.push(next);
    return [`${swap}(${next} = `, `, ${slot}, ${slot} = ${next})`];
  }

  /** Whether anything in `callable` is released by a region. */
  releasesIn(callable: Callable): boolean {
    return someNode(callable.body, (node) => (this.regions.get(node)?.slots.length ?? 0) > 0, true);
  }

  /** Adds the `try` statements to the edits. No slot may be added afterwards. */
  emit(): void {
    for (const [node, policy] of this.owned) {
      if (this.regions.has(node)) this.edits.surround(node, `${this.resultSlot(node, policy)} = (`, ")", Layer.result);
    }
    for (const [node, region] of this.regions) this.surround(node, ...this.textAround(region));
  }

  /** One `try…finally` for each slot, so that a release that throws does not skip the others. */
  private textAround({ slots, scratch, prologue, settling, result, epilogue }: Region): [open: string, close: string] {
    const names = [...slots, ...(result ? [result] : [])].map(({ name }) => name).concat(scratch);
    let open = prologue;
    let close = epilogue && `; ${epilogue}`;
    if (settling) [open, close] = [`try { ${open}`, `${close} } finally { ${settling}}`];
    for (const { name, policy } of slots.toReversed()) {
      open = `try { ${open}`;
      close += ` } finally { ${policy.release}(${name}); }`;
    }
    if (result) {
      const error = this.edits.name("error");
      open = `try { ${open}`;
      close += ` } catch (${error}) { ${result.policy.release}(${result.name}); throw ${error}; }`;
    }
    if (names.length > 0) open = `let ${names.map((name) => `${name}: any`).join(", ")}; ${open}`;
    return [open, close];
  }

  private surround(node: ts.Node, open: string, close: string): void {
    const { edits } = this;
    if (ts.isBlock(node)) {
      edits.surroundRange(node.getStart() + 1, node.end - 1, ` ${open}`, `${close} `, Layer.block);
    } else if (!ts.isExpression(node)) {
      edits.enclose(node, open, close);
    } else if (isCallable(node.parent) && node.parent.body === node) {
      edits.surround(node, `{ ${open}return (`, `)${close} }`, Layer.region);
    } else {
      const arrow = someNode(node, ts.isAwaitExpression, true) ? "await (async " : "(";
      edits.surround(node, `${arrow}() => { ${open}return (`, `)${close} })()`, Layer.region);
    }
  }
}

/** A `try` around a declaration would end its scope, so the enclosing block releases its temporaries after a throw. */
function holderOf(statement: ts.Node): ts.Node {
  if (!ts.isVariableStatement(statement) || !(statement.declarationList.flags & ts.NodeFlags.BlockScoped))
    return statement;
  const { parent } = statement;
  return ts.isCaseOrDefaultClause(parent) ? parent.parent.parent : parent;
}

function testAndStep(loop: ts.Node): (ts.Expression | undefined)[] {
  if (ts.isForStatement(loop)) return [loop.condition, loop.incrementor];
  return ts.isWhileStatement(loop) || ts.isDoStatement(loop) ? [loop.expression] : [];
}

/** Runs each statement, even if an earlier one throws. */
export function eachOf(statements: readonly string[]): string {
  return statements.reduceRight((rest, first) => (rest ? `try { ${first} } finally { ${rest} }` : first), "");
}
