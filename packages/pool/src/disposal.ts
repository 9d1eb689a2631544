import { OffheapError } from "./errors.js";

// Where the engine lacks `Symbol.dispose`, compiled `using` statements look for this symbol in its place. Every package
// loads this module before it defines such a method.
if (Symbol.dispose === undefined) Reflect.set(Symbol, "dispose", Symbol.for("Symbol.dispose"));

/** The error for any use of a disposed allocator. */
export function disposedError(name: string): OffheapError {
  return new OffheapError("ERR_DISPOSED", `${name} is disposed. Create a new one, or dispose it later.`);
}
