import { type CodeBuilder, createCodeBuilder, type Memory } from "@offheap/pool";
import { childOf, type Field, type Plan } from "./plan.js";

// Each message gets a function of its own for each Memory, with its tags and offsets as numbers in the source. Only numbers
// enter it; all else is passed in as a constant.

/** The source of one message's function. */
export class Source {
  readonly code: CodeBuilder;
  readonly use: CodeBuilder["use"];
  /** Expressions for the Memory's arrays, which are good even after it has grown. */
  readonly i32: string;
  readonly u8: string;
  private declarations = "";
  private children = 0;
  private readonly compileChild: (plan: Plan) => unknown;

  constructor(memory: Memory, compileChild: (plan: Plan) => unknown) {
    this.code = createCodeBuilder(memory);
    this.use = this.code.use;
    this.i32 = this.code.array("i32");
    this.u8 = this.code.array("u8");
    this.compileChild = compileChild;
  }

  /** An expression for a nested message's function. That is compiled on first use, since a message can hold itself. */
  child(field: Field): string {
    const name = `c${this.children++}`;
    this.declarations += `var ${name};`;
    return `(${name}||(${name}=${this.use(() => this.compileChild(childOf(field)))}()))`;
  }

  compile<F>(parameters: string, body: string): F | undefined {
    return this.code.compile(`${this.declarations}return function(${parameters}){${body}}`);
  }
}

/** Gives the function that `write` makes for a plan and a Memory, or `undefined` where the host forbids generated code. */
export function generator<F>(
  write: (source: Source, plan: Plan) => F | undefined,
): (plan: Plan, memory: Memory) => F | undefined {
  const byMemory = new WeakMap<Memory, WeakMap<Plan, F | undefined>>();

  function generate(plan: Plan, memory: Memory): F | undefined {
    const known = byMemory.get(memory) ?? new WeakMap();
    byMemory.set(memory, known);
    if (!known.has(plan)) known.set(plan, write(new Source(memory, (child) => generate(child, memory)), plan));
    return known.get(plan);
  }
  // A call of `generate` makes garbage, even where it has nothing to do.
  return (plan, memory) => {
    const known = byMemory.get(memory);
    return known?.get(plan) ?? (known?.has(plan) ? undefined : generate(plan, memory));
  };
}
