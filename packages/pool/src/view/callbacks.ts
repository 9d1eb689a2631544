import { checkOptional } from "../arguments.js";
import { OffheapError } from "../errors.js";
import type { EndingScope } from "./api.js";
import { kindOf } from "./kind.js";

function tagOf(value: unknown): unknown {
  return (value as { [Symbol.toStringTag]?: unknown } | undefined)?.[Symbol.toStringTag];
}

/**
 * Returns what a scope's callback returned, unless that would outlive the scope: a promise, a generator or, given
 * `scope`, a view or a typed array on its blocks. `advice` is the way out of the first two.
 */
export function checkSynchronous<T>(name: string, result: T, advice: string, scope?: EndingScope): T {
  if (typeof result === "object" ? result !== null : typeof result === "function") {
    checkObjectResult(name, result as object, advice, scope);
  }
  return result;
}

function checkObjectResult(name: string, result: object, advice: string, scope: EndingScope | undefined): void {
  const kind = kindOf(result);
  if (kind !== undefined) {
    if (scope?.memory === kind.memoryOf(result) && scope.holds(kind.addressOf(result))) {
      throw refusal(name, `a view of ${kind.name} on that scope's memory`, "Return toObject(view), or use void");
    }
  } else if (ArrayBuffer.isView(result)) {
    if (scope?.memory.raw().buffer === result.buffer && result.byteLength > 0 && scope.holds(result.byteOffset)) {
      throw refusal(name, "a typed array on that scope's memory", "Return a copy, such as array.slice(), or use void");
    }
  } else if (typeof (result as PromiseLike<unknown>).then === "function") {
    // The rest of the callback will find its scope gone. That is this same fault, and is reported here.
    if (result instanceof Promise) result.catch(() => {});
    throw refusal(name, "a promise", advice);
  } else if (tagOf(result) === "Generator" || tagOf(result) === "AsyncGenerator") {
    throw refusal(name, "a generator", advice);
  }
}

function refusal(name: string, result: string, advice: string): Error {
  const message = `${name}: a scope's callback returned ${result}, but the scope ends when it returns. ${advice}.`;
  return new OffheapError("ERR_SCOPE", message);
}

/** Refuses a destructor that is given, but is no function, or is one whose body would run after its block is freed. */
export function checkDestructor(what: string, destructor: unknown): void {
  checkOptional(what, destructor, "function");
  const tag = tagOf(destructor);
  if (tag === "AsyncFunction" || tag === "GeneratorFunction" || tag === "AsyncGeneratorFunction") {
    throw new TypeError(
      `${what} cannot be async or a generator, since the block is freed when it returns. ` +
        "Read the fields in a plain function, and pass their values to the async work.",
    );
  }
}
