import type ts from "typescript";

const MANUAL = "or count by hand in a function marked /** @refcount manual */";

/** What the transform refuses, and how to fix it. The codes count up from RC1001 in this order, so add at the end. */
const MESSAGES = {
  marker:
    "autoRefcount(counter) or autoRefcount<T>(hooks) must be a top-level statement, once for each type, and T an object or a branded type.",
  unresolved: "The types here cannot be resolved, so references could go uncounted. Fix the import or tsconfig.json.",
  early: "This runs before the autoRefcount marker. Move the marker up.",
  container: `A reference cannot be put in a JS array or object. Use a ref field of a counted struct, or store counter.hold(x), ${MANUAL}.`,
  generic: `A reference cannot pass through a generic type. Give the function or variable its own type, ${MANUAL}.`,
  widened: `A reference cannot be widened to another type, such as number or any. Keep its type, ${MANUAL}.`,
  untyped: `This value was not made as a reference, so who owns it is unknown. Give it that type where it is made, ${MANUAL}.`,
  closure:
    "A closure that may outlive this variable cannot use it. Pass it as an argument, or capture counter.hold(x) instead.",
  view: "This view may outlive the reference that it was made from. Put the reference in a const, and view that where it is used.",
  promise: "A promise of a reference must be awaited where it is made. Write await before the call.",
  generator: `A generator may never finish, so it cannot hold references. Use a callback, ${MANUAL}.`,
  declaration: "A reference needs let or const, not var or using.",
  pattern: "A reference cannot be assigned by destructuring, or be a default in a pattern. Use a plain assignment.",
  defaults: "No parameter after one whose default needs counting may have a computed default. Compute it in the body.",
  borrowed: "A borrowed result must outlive the call, and this one may not. Return an owned reference instead.",
  convention:
    "This function's way of passing references would be lost here. Call it from an arrow function that returns the right type.",
  consumed: "An argument after a consumed one could throw and leak it. Put that argument in a const first.",
  realloc: "realloc needs the only reference. Write x = counter.realloc(x, bytes), or do not use x afterwards.",
  unsupported: `A reference cannot be used here. Put it in a const, ${MANUAL}.`,
  namespace: "A namespace cannot own a reference. Make it a variable of the module.",
  finally: "A reference cannot be returned from a try statement inside a finally block. Return after that statement.",
  tag: "This @refcount tag would be ignored. Write manual, borrowed, owned, or consumes and a parameter's name, in a /** comment on the line above a function.",
  signature:
    "This passes references differently from its implementation or from the member that it overrides. Give both the same types and tags.",
  manual:
    "A manual function cannot assign to a counted variable that is declared outside it. Return the value, and assign it outside.",
  hook: `The transform calls this hook itself, so the count would be wrong. Remove the call, ${MANUAL}.`,
  eval: "A direct eval could use any reference in scope. Call (0, eval) or new Function instead.",
  fields:
    "A constructor cannot own a parameter while its class has computed fields. Set those fields in the constructor.",
  copy: "Nothing retains the references in this copy. Read them from the view, and take only the other fields from the copy.",
  popped: "pop has released the references in its result. Read the last element with get, and then call pop.",
  returnsThis:
    "This method returns this, and may or may not have retained it. Tag it /** @refcount borrowed */ if it does not, or owned if it does.",
  unsettled:
    "This call may use a reference after it has been released. Await the call, or make it in an async function of your own that takes the reference.",
  dropped:
    "Nothing could dispose of this hold, so its reference would leak. Keep it, as in using held = counter.hold(x).",
};

export type Refusal = keyof typeof MESSAGES;

export class Errors {
  private readonly source: ts.SourceFile;
  /** The refusal at each position. Only the first is kept, since later ones at that position follow from it. */
  private readonly found = new Map<number, Refusal>();

  constructor(source: ts.SourceFile) {
    this.source = source;
  }

  add(node: ts.Node, refusal: Refusal): void {
    if (!this.found.has(node.getStart())) this.found.set(node.getStart(), refusal);
  }

  throwIfAny(): void {
    const lines = [...this.found]
      .sort(([a], [b]) => a - b)
      .map(([position, refusal]) => {
        const { line, character } = this.source.getLineAndCharacterOfPosition(position);
        const code = 1001 + Object.keys(MESSAGES).indexOf(refusal);
        return `${this.source.fileName}(${line + 1},${character + 1}): error RC${code}: ${MESSAGES[refusal]}`;
      });
    if (lines.length > 0) throw new Error(lines.join("\n"));
  }
}
