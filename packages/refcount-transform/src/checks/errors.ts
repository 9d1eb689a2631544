import type ts from "typescript";

const MANUAL = "or count by hand in a function marked /** @refcount manual */";

/** What the transform refuses, and how to fix it. The codes count up from RC1001 in this order, so add at the end. */
const MESSAGES = {
  marker:
    "autoRefcount(counter) or autoRefcount<T>(hooks) must be a top-level statement, once for each type, and T an object or a branded type.",
  unresolved: "The types here cannot be resolved, so references could go uncounted. Fix the import or tsconfig.json.",
  early: "This runs before the autoRefcount marker. Move the marker up.",
  container: `A reference cannot be put in a JS array or object. Use counter.array(), counter.map(), counter.cell(), counter.hold(x) or a ref field of a struct, ${MANUAL}.`,
  generic: `A reference cannot pass through a generic type. Name the type in the signature, or constrain it, as in <T extends Rc>, ${MANUAL}.`,
  widened: `A reference cannot be widened to another type, such as number or any. Keep its type, ${MANUAL}.`,
  untyped: `This value was not made as a reference, so who owns it is unknown. Give it that type where it is made, ${MANUAL}.`,
  closure:
    "A closure that may outlive this variable cannot use it. Pass it as an argument, or capture counter.hold(x) instead.",
  view: "This view may outlive the reference that it was made from. Put the reference in a const, and view that where it is used.",
  promise: "A promise of a reference must be awaited where it is made. Write await before the call.",
  generator:
    "This generator holds references, so it must be run to its end or closed. Consume it where it is called, with for…of, a spread or yield*.",
  declaration: "A reference needs let or const, not var or using.",
  pattern:
    "This pattern cannot take a reference. Make it a statement of its own, with no default, rest or nested pattern; or use a plain assignment.",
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
    "A constructor cannot own this parameter while a field's initializer makes a call, which could throw. Set that field in the constructor.",
  copy: "Nothing retains the references in this copy. Read them from the view, and take only the other fields from the copy.",
  popped: "pop has released the references in its result. Read the last element with get, and then call pop.",
  returnsThis:
    "This method returns this, and may or may not have retained it. Tag it /** @refcount borrowed */ if it does not, or owned if it does.",
  unsettled:
    "This call may use a reference after it has been released. Await the call, or make it in an async function of your own that takes the reference.",
  dropped:
    "Nothing could dispose of this hold or container, so its reference would leak. Keep it, as in using held = counter.hold(x).",
  group:
    "This result owns references, so it must be taken apart where it is made, as in const [a, b] = f(). It can also be returned as it is.",
  inherited:
    "The base class releases its fields in its [Symbol.dispose]. Call super[Symbol.dispose]() here, and do not declare those fields again.",
  containerField:
    "It is not clear whether this object owns the container in this field. Dispose of it in [Symbol.dispose], or always assign a new one directly.",
};

/** The causes that share a code with one of the above, and need another way out. */
const CAUSES = {
  field: [
    "container",
    "A field can hold a reference only if its class has a [Symbol.dispose] method, even an empty one, and the store is through that class's own type. For a static field, use a variable of the module.",
  ],
  returnedLiteral: [
    "container",
    "A returned literal can hold references only as direct members, with no spread, in a function that is not a callback and always returns a new one. Declare an array's type as a tuple, such as [A, B].",
  ],
  parts: [
    "container",
    "This copies references out of their owner, and nothing would count the copies. Read them one at a time, as with for…of.",
  ],
  jsContainer: [
    "generic",
    "JS arrays, maps and promises do not count references. Use counter.array() or counter.map(), or take one at a time in a for…of loop.",
  ],
  mapKey: ["generic", "A map does not count its keys. Use counter.weak(x) as the key."],
  generatorExit: [
    "generator",
    "A generator that holds references cannot yield in a finally block, return a reference or be sent one. Yield it before the generator ends.",
  ],
  generatorType: [
    "convention",
    "This generator holds references, and under this type it could be left unfinished. Call it by its own name, in for…of, a spread or yield*.",
  ],
  groupType: [
    "convention",
    "This function's result owns references, and this type does not say so. Tag the type's signature /** @refcount owned */, or call the function by its own name.",
  ],
  collectedResult: [
    "convention",
    "This method would keep or drop the references that this function returns, and count none. Call the function in a for…of loop.",
  ],
  droppedResult: [
    "convention",
    "forEach would drop the reference that this function returns. Put the function's body in braces, so that it returns nothing.",
  ],
  unionCall: [
    "convention",
    "This may call one of several functions, which pass references in different ways. Narrow its type first, or give them the same tags.",
  ],
  replacedContainer: [
    "containerField",
    "This would drop a container with its references. Call clear() on it, or dispose of it first.",
  ],
  lateElement: [
    "promise",
    "An element could be freed while it is awaited. Use a plain for…of, and await or yield in its body.",
  ],
} satisfies Record<string, [keyof typeof MESSAGES, string]>;

export type Refusal = keyof typeof MESSAGES | keyof typeof CAUSES;

function describe(refusal: Refusal): string {
  const [kind, message] =
    refusal in CAUSES ? CAUSES[refusal as keyof typeof CAUSES] : [refusal, MESSAGES[refusal as keyof typeof MESSAGES]];
  return `error RC${1001 + Object.keys(MESSAGES).indexOf(kind)}: ${message}`;
}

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

  get isEmpty(): boolean {
    return this.found.size === 0;
  }

  throwIfAny(): void {
    const lines = [...this.found]
      .sort(([a], [b]) => a - b)
      .map(([position, refusal]) => {
        const { line, character } = this.source.getLineAndCharacterOfPosition(position);
        return `${this.source.fileName}(${line + 1},${character + 1}): ${describe(refusal)}`;
      });
    if (lines.length > 0) throw new Error(lines.join("\n"));
  }
}
