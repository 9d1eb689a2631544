import { allocatorName, checkInteger, checkMemory, checkOptions, type Memory, printAs, wrongType } from "@offheap/pool";
import { traceMembers } from "@offheap/pool/debug";
import type { Scoped, ScopeStack, ScopeStackOptions } from "./api.js";
import { arrayAllocator } from "./blocks/arrays.js";
import { allocUnsafe, bytesAllocator, copyBytes, copyString, tryAllocBytes } from "./blocks/bytes.js";
import { outAllocator } from "./blocks/out.js";
import { structAllocator } from "./blocks/structs.js";
import { registerChecks } from "./debug/checks.js";
import { runInScope } from "./scopes/callback.js";
import { type Action, ADOPT, DEFER, USE } from "./scopes/cleanups.js";
import { OpenFrame } from "./scopes/frame.js";
import { BY_HAND } from "./scopes/scope.js";
import { Scopes } from "./scopes/scopes.js";

type Bytes = Scoped<"bytes">;

function checkFunction(what: string, value: unknown): Action {
  if (typeof value !== "function") throw wrongType(what, "a function", value);
  return value as Action;
}

export function stackOver(scopes: Scopes): ScopeStack {
  const { memory, bump } = scopes;
  const dispose = (): void => scopes.dispose();

  const stack: ScopeStack = {
    memory,
    scope<T>(body: (stack: ScopeStack) => T): T {
      checkFunction("scope's argument", body);
      return runInScope(scopes, body, stack);
    },
    open: () => new OpenFrame(scopes),
    enter: () => scopes.enter(BY_HAND),
    leave(frame) {
      if ((frame !== undefined && frame !== scopes.depth) || !scopes.endQuickly(BY_HAND)) scopes.leave(frame);
    },
    cleanup: (frame = 0) => scopes.cleanup(frame),

    alloc: bytesAllocator(scopes, bump) as ScopeStack["alloc"],
    tryAlloc: (bytes, align) => tryAllocBytes(scopes, bytes, align) as Bytes,
    allocUnsafe: (bytes, align) => allocUnsafe(scopes, bytes, align) as Bytes,
    of: (struct, options) => structAllocator(scopes, struct, options) as never,
    cString: (text) => copyString(scopes, text) as Bytes,
    copy: (bytes) => copyBytes(scopes, bytes) as Bytes,
    array: arrayAllocator(scopes) as ScopeStack["array"],
    out: outAllocator(scopes) as ScopeStack["out"],

    use(value) {
      scopes.checkTakesCleanups();
      if (value === null || value === undefined) return value;
      if (Object(value) !== value) throw wrongType("use's argument", "an object, null or undefined", value);
      scopes.add(USE, checkFunction("The [Symbol.dispose] of use's argument", value[Symbol.dispose]), value);
      return value;
    },
    adopt(value, action) {
      scopes.add(ADOPT, checkFunction("adopt's second argument", action), value);
      return value;
    },
    defer: (action) => scopes.add(DEFER, checkFunction("defer's argument", action), null),
    keep(value) {
      scopes.keep(value);
      return value;
    },

    stats: () => ({
      depth: scopes.depth,
      usedBytes: bump.position(),
      peakBytes: bump.peak(),
      reservedBytes: bump.reservedBytes + (scopes.owning?.storage.reservedBytes ?? 0),
    }),
    dispose,
    [Symbol.dispose]: dispose,
  };

  if (DEBUG) {
    registerChecks(scopes);
    traceMembers(stack, ["alloc", "tryAlloc", "allocUnsafe", "cString", "copy", "array", "out"]);
    traceMembers(stack, ["scope", "leave", "cleanup", "dispose", Symbol.dispose]);
  }
  return printAs(scopes.name, stack);
}

export function scopesIn(memory: Memory, options: ScopeStackOptions): Scopes {
  checkMemory(memory);
  checkOptions(options, ["maxBytes", "name"]);
  const { maxBytes = 2 ** 32 } = options;
  return new Scopes(memory, allocatorName("stack", options), checkInteger("maxBytes", maxBytes));
}

/** A stack of scopes. It takes no page until it allocates, so one for each async task is cheap. */
export function createScopeStack(memory: Memory, options: ScopeStackOptions = {}): ScopeStack {
  return stackOver(scopesIn(memory, options));
}
