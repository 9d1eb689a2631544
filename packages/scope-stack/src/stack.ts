import {
  allocatorName,
  checkInteger,
  checkMemory,
  checkOptions,
  checkSynchronous,
  type Memory,
  wrongType,
} from "@offheap/pool";
import { traced, traceMembers } from "@offheap/pool/debug";
import type { Frame, Scoped, ScopeStack, ScopeStackOptions } from "./api.js";
import { bytesAllocator, copyBytes, copyString, tryAllocBytes } from "./blocks.js";
import { allocArray, outAllocator } from "./cells.js";
import { type Action, ADOPT, DEFER, USE } from "./cleanups.js";
import { enrol } from "./debug.js";
import { Scopes } from "./scopes.js";
import { structAllocator } from "./structs.js";

type Bytes = Scoped<"bytes">;

class OpenFrame implements Frame {
  readonly index: number;
  private readonly scopes: Scopes;
  private readonly serial: number;

  constructor(scopes: Scopes) {
    this.index = scopes.enter(false);
    this.scopes = scopes;
    this.serial = scopes.scopes[this.index - 1].serial;
    if (DEBUG) this[Symbol.dispose] = traced(this[Symbol.dispose]);
  }

  /** Does nothing once the scope has begun to end, even if a newer one has its index. */
  [Symbol.dispose](): void {
    const { scopes, index } = this;
    const scope = scopes.scopes[index - 1];
    if (index <= scopes.depth && scope.serial === this.serial && !scope.ending) scopes.leave(index);
  }
}

function checkFunction(what: string, value: unknown): Action {
  if (typeof value !== "function") throw wrongType(what, "a function", value);
  return value as Action;
}

/** As arguments these fill 64 KiB of the call stack. V8 wants 40 KiB just to compile a function. */
const HEADROOM_WORDS = 8192;

/**
 * Whether to leave a failed scope for the enclosing `scope()` to end. Just after the call stack has overflowed, its
 * clean-ups would overflow too, and be lost.
 */
function mustWait(scopes: Scopes, outer: number, error: unknown): boolean {
  if (!(error instanceof RangeError) || outer === 0 || outer >= scopes.depth) return false;
  if (!scopes.scopes[outer - 1].callback) return false;
  try {
    Reflect.apply(Function.prototype as () => void, undefined, new Array(HEADROOM_WORDS));
    return false;
  } catch {
    return true;
  }
}

function stackOver(scopes: Scopes): ScopeStack {
  const { memory, bump } = scopes;
  const dispose = (): void => scopes.dispose();

  const stack: ScopeStack = {
    memory,
    scope<T>(body: (stack: ScopeStack) => T): T {
      checkFunction("scope's argument", body);
      const outer = scopes.enter(true) - 1;
      let result: T;
      try {
        result = checkSynchronous(scopes.name, body(stack), "Give each async task a stack of its own, and use open()");
      } catch (error) {
        if (!mustWait(scopes, outer, error)) scopes.endAbove(outer, [error]);
        throw error;
      }
      if (scopes.depth !== outer + 1 || !scopes.endQuickly(true)) scopes.endAbove(outer, null);
      return result;
    },
    open: () => new OpenFrame(scopes),
    enter: () => scopes.enter(false),
    leave(frame) {
      if ((frame !== undefined && frame !== scopes.depth) || !scopes.endQuickly(false)) scopes.leave(frame);
    },
    cleanup: (frame = 0) => scopes.cleanup(frame),

    alloc: bytesAllocator(scopes, bump) as ScopeStack["alloc"],
    tryAlloc: (bytes, align) => tryAllocBytes(scopes, bytes, align) as Bytes,
    of: (struct, options) => structAllocator(scopes, struct, options) as never,
    cString: (text) => copyString(scopes, text) as Bytes,
    copy: (bytes) => copyBytes(scopes, bytes) as Bytes,
    array: (type, length) => allocArray(scopes, type, length),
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
      reservedBytes: bump.reservedBytes,
    }),
    dispose,
    [Symbol.dispose]: dispose,
  };

  if (DEBUG) {
    enrol(scopes);
    traceMembers(stack, ["alloc", "tryAlloc", "cString", "copy", "array", "out"]);
    traceMembers(stack, ["scope", "leave", "cleanup", "dispose", Symbol.dispose]);
  }
  return stack;
}

function scopesIn(memory: Memory, options: ScopeStackOptions): Scopes {
  checkMemory(memory);
  checkOptions(options, ["maxBytes", "name"]);
  const { maxBytes = 2 ** 32 } = options;
  return new Scopes(memory, allocatorName("stack", options), checkInteger("maxBytes", maxBytes));
}

/** A stack of scopes. It takes no page until it allocates, so one for each async task is cheap. */
export function createScopeStack(memory: Memory, options: ScopeStackOptions = {}): ScopeStack {
  return stackOver(scopesIn(memory, options));
}

const scratches = /* @__PURE__ */ new WeakMap<Memory, { scopes: Scopes; stack: ScopeStack }>();

/** This thread's ready-made stack for `memory`, for scopes with no `await` in them. */
export function scratch(memory: Memory): ScopeStack {
  let entry = scratches.get(memory);
  if (entry === undefined || entry.scopes.disposed) {
    const scopes = scopesIn(memory, { name: "scratch" });
    entry = { scopes, stack: stackOver(scopes) };
    scratches.set(memory, entry);
  }
  return entry.stack;
}
