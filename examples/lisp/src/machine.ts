import type { Gc } from "@offheap/gc";
import { NULL, type Null, OffheapError } from "@offheap/pool";
import { NO_LINE, Op } from "./code.js";
import { SchemeError } from "./errors.js";
import type { Heap } from "./heap.js";
import type { Lists } from "./lists.js";
import type { Primitive } from "./primitives.js";
import type { Printer } from "./printer.js";
import type { Symbols } from "./symbols.js";
import {
  APPLY,
  FALSE,
  fromInteger,
  isPrimitive,
  TRUE,
  toInteger,
  toPrimitiveIndex,
  UNBOUND,
  UNSPECIFIED,
  type Value,
} from "./values.js";

/** A call that waits for another takes about five words. */
const MAX_STACK = 8_000_000;

type Code = Gc<"Code">;
type Environment = Gc<"Environment">;

/**
 * Runs compiled code in one loop, with a stack of its own: Scheme's recursion never uses the JS stack, and a tail call
 * pushes nothing.
 *
 * Rooting: it runs outside any scope, since a scope would hold all that a long loop allocates. Its three registers and
 * its stack are the roots, through `addRoots`. Whatever is needed after an allocation must be in one of them.
 */
export function createMachine(
  { gc, codes, closures, environments, isClosure }: Heap,
  symbols: Symbols,
  { brief }: Printer,
  { itemsOf, listOf }: Lists,
  primitives: Primitive[],
) {
  let code: Code | Null = NULL;
  let environment: Environment | Null = NULL;
  /** The result of the last code to finish. */
  let value = UNSPECIFIED;
  /** Operands, and for each node that waits: its code, its environment and its next step, as an immediate. */
  const stack: Value[] = [];
  /** How many of its parts `code` has evaluated. */
  let step = 0;
  let line = NO_LINE;

  // Changes to these need no barrier: the collector calls this again before it frees anything.
  const removeRoots = gc.addRoots(() => {
    gc.mark(code);
    gc.mark(environment);
    gc.mark(value);
    for (const word of stack) gc.mark(word);
  });

  function push(word: Value): void {
    if (stack.length >= MAX_STACK)
      throw new SchemeError(`recursion too deep, or too many arguments: over ${MAX_STACK} words of stack`);
    stack.push(word);
  }

  /** Goes on with `next`, for good. */
  function jump(next: Value): void {
    code = next as Code;
    step = 0;
  }

  /** Evaluates `part`, and comes back to the next step of this node. */
  function descend(part: Value): void {
    push(code);
    push(environment);
    push(fromInteger(step + 1));
    jump(part);
  }

  /** Hands `result` to the node that waits for it. */
  function finish(result: Value): void {
    value = result;
    if (stack.length === 0) {
      code = NULL;
      return;
    }
    step = toInteger(stack.pop() as Value);
    environment = stack.pop() as Environment | Null;
    code = stack.pop() as Code;
  }

  function slotsAt(up: Value) {
    let view = environments.view(environment as Environment);
    for (let count = toInteger(up); count > 0; count--) view = environments.view(view.parent as Environment);
    return view.slots;
  }

  function bound(symbol: Value, content: Value): Value {
    if (content === UNBOUND) throw new SchemeError(`${brief(symbol)} is not defined`);
    return content;
  }

  function arityError(name: string, least: number, most: number, count: number): SchemeError {
    const wanted = least === most ? least : most === Infinity ? `at least ${least}` : `${least} to ${most}`;
    const noun = least === 1 && most !== 2 ? "argument" : "arguments";
    return new SchemeError(`${name}: expected ${wanted} ${noun}, got ${count}`);
  }

  /** Puts the procedure's name before the message of a `SchemeError`. */
  const blame = (name: string, error: unknown): unknown =>
    error instanceof SchemeError ? new SchemeError(`${name}: ${error.message}`) : error;

  function callPrimitive({ name, least, most, run }: Primitive, base: number): void {
    // A copy: the arguments stay on the stack, and so rooted, until the primitive returns.
    const args = stack.slice(base + 1);
    if (args.length < least || args.length > most) throw arityError(name, least, most, args.length);
    try {
      value = run(args);
    } catch (error) {
      throw blame(name, error);
    }
    stack.length = base;
    finish(value);
  }

  function callClosure(closure: Gc<"Closure">, base: number): void {
    const { lambda, environment: parent } = closures.view(closure);
    const { parts } = codes.view(lambda as Code);
    const least = toInteger(parts.get(2));
    const takesMore = parts.get(3) === TRUE;
    const size = toInteger(parts.get(4));
    const count = stack.length - base - 1;
    if (count < least || (count > least && !takesMore)) {
      const name = parts.get(1) === FALSE ? "lambda" : brief(parts.get(1));
      throw arityError(name, least, takesMore ? Infinity : least, count);
    }
    if (takesMore) {
      const more = listOf(stack.slice(base + 1 + least));
      stack.length = base + 1 + least;
      push(more);
    }
    const slots = stack.slice(base + 1);
    while (slots.length < size) slots.push(UNBOUND);
    environment = environments.alloc({ parent, slots }, size);
    // Only now may the closure leave the stack: it may have been the last root of its code.
    stack.length = base;
    jump(parts.get(0));
  }

  /** Turns `apply f a (b c)` on the stack into `f a b c`. */
  function spread(base: number): void {
    const count = stack.length - base - 1;
    if (count < 2) throw arityError("apply", 2, Infinity, count);
    stack.splice(base, 1);
    try {
      for (const item of itemsOf(stack.pop() as Value)) push(item);
    } catch (error) {
      throw blame("apply", error);
    }
  }

  /** Calls the procedure at `base` with all that lies above it. */
  function call(base: number): void {
    while (stack[base] === APPLY) spread(base);
    const procedure = stack[base];
    if (isPrimitive(procedure)) callPrimitive(primitives[toPrimitiveIndex(procedure)], base);
    else if (isClosure(procedure)) callClosure(procedure, base);
    else throw new SchemeError(`expected a procedure to call, got ${brief(procedure)}`);
  }

  function advance(current: Code): void {
    const node = codes.view(current);
    const { op, parts } = node;
    const last = parts.length - 1;
    if (node.line !== NO_LINE) line = node.line;

    switch (op) {
      case Op.Constant:
        finish(parts.get(0));
        break;
      case Op.Local:
        finish(bound(parts.get(0), slotsAt(parts.get(1)).get(toInteger(parts.get(2)))));
        break;
      case Op.Global:
        finish(bound(parts.get(0), symbols.view(parts.get(0) as Gc<"Symbol">).value));
        break;
      case Op.SetLocal:
      case Op.SetGlobal:
      case Op.Define: {
        if (step === 0) {
          descend(parts.get(last));
          break;
        }
        const symbol = parts.get(0) as Gc<"Symbol">;
        if (op === Op.SetGlobal) bound(symbol, symbols.view(symbol).value);
        if (op === Op.SetLocal) slotsAt(parts.get(1)).set(toInteger(parts.get(2)), value);
        else symbols.define(symbol, value);
        finish(UNSPECIFIED);
        break;
      }
      case Op.If:
        if (step === 0) descend(parts.get(0));
        else jump(parts.get(value === FALSE ? 2 : 1));
        break;
      case Op.Or:
      case Op.Sequence:
        if (op === Op.Or && step > 0 && value !== FALSE) finish(value);
        else if (step < last) descend(parts.get(step));
        else jump(parts.get(last));
        break;
      case Op.Lambda:
        finish(closures.alloc({ lambda: current, environment }));
        break;
      case Op.Call:
        if (step > 0) push(value);
        if (step <= last) descend(parts.get(step));
        else call(stack.length - parts.length);
        break;
    }
  }

  return {
    execute(program: Code): void {
      jump(program);
      try {
        while (code) advance(code);
      } catch (error) {
        if (error instanceof SchemeError) throw new SchemeError(error.message, line);
        if (error instanceof OffheapError && error.code === "ERR_OUT_OF_MEMORY") {
          throw new SchemeError(`out of memory: the limit is ${gc.memory.stats().maxBytes / 2 ** 20} MiB`, line);
        }
        throw error;
      } finally {
        code = environment = NULL;
        value = UNSPECIFIED;
        stack.length = 0;
      }
    },
    dispose: removeRoots,
  };
}
