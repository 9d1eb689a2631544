import type { EntryPoint } from "@offheap/pool/debug";
import { type Frame, parseFrames, type Stack, UNKNOWN, usersFrames } from "./frames.js";

const DEPTH = 10;
/** Room for the library's own frames, where the engine cannot cut them. */
const UNCUT_DEPTH = 40;
/** Recursion makes stacks without end. Past this many, a new one keeps only its innermost frames. */
const MAX_STACKS = 20_000;
const SHORT_DEPTH = 3;

interface CallSite {
  getScriptNameOrSourceURL(): string | null | undefined;
  getLineNumber(): number | null;
  getColumnNumber(): number | null;
}

/** What engines add to `Error`. */
interface Engine {
  captureStackTrace?(carrier: object, cut: EntryPoint): void;
  prepareStackTrace?: unknown;
  stackTraceLimit?: number;
}

const rawSites = (_: unknown, sites: CallSite[]): CallSite[] => sites;

/** The stack below the newest call of `cut`. `Reflect.set`, because `Error` may be frozen. */
function capture(cut: EntryPoint, depth: number, prepare: unknown): unknown {
  const engine = Error as Engine;
  const { prepareStackTrace, stackTraceLimit } = engine;
  try {
    Reflect.set(engine, "prepareStackTrace", prepare);
    Reflect.set(engine, "stackTraceLimit", depth);
    if (engine.captureStackTrace === undefined) return new Error().stack;
    const carrier: { stack?: unknown } = {};
    engine.captureStackTrace(carrier, cut);
    return carrier.stack;
  } finally {
    Reflect.set(engine, "prepareStackTrace", prepareStackTrace);
    Reflect.set(engine, "stackTraceLimit", stackTraceLimit);
  }
}

/** Goes through the program's own formatter, since that is where source maps are applied. */
function mappedFrames(cut: EntryPoint, depth: number): Frame[] {
  const { captureStackTrace, prepareStackTrace } = Error as Engine;
  const frames = parseFrames(String(capture(cut, captureStackTrace ? depth : UNCUT_DEPTH, prepareStackTrace)));
  if (captureStackTrace) return frames;
  const at = frames.findIndex(({ name }) => name.split(/[. ]/).includes(cut.name));
  return at < 0 ? [] : frames.slice(at + 1, at + 1 + depth);
}

/** Takes call stacks. Equal stacks are one object, and only a new one is formatted, which is the slow part. */
export class Stacks {
  private readonly known = new Map<string, Stack>();
  private readonly scripts = new Map<unknown, number>();

  /** The user's stack below `entry`; without one, below the allocator that called one of `notes`. */
  take(entry: EntryPoint | undefined, notes: readonly EntryPoint[]): Stack {
    try {
      for (const cut of entry ? [entry] : notes) {
        const stack = this.below(cut, entry !== undefined);
        if (stack !== UNKNOWN) return stack;
      }
    } catch {
      // The program's formatter threw, or the call stack is full. Neither may reach the allocator.
    }
    return UNKNOWN;
  }

  clear(): void {
    this.known.clear();
    this.scripts.clear();
  }

  private below(cut: EntryPoint, traced: boolean): Stack {
    const sites = (Error as Engine).captureStackTrace && capture(cut, DEPTH, rawSites);
    const keyAt = (depth: number): string =>
      Array.isArray(sites) ? this.keyOf(sites, depth) : JSON.stringify(mappedFrames(cut, depth));
    let depth = DEPTH;
    let key = keyAt(depth);
    if (this.known.size >= MAX_STACKS && !this.known.has(key)) {
      depth = SHORT_DEPTH;
      key = keyAt(depth);
    }
    let stack = this.known.get(key);
    if (stack === undefined) {
      stack = usersFrames(mappedFrames(cut, depth), traced);
      this.known.set(key, stack);
    }
    return stack;
  }

  private keyOf(sites: CallSite[], depth: number): string {
    let key = "";
    for (let i = 0; i < sites.length && i < depth; i++) {
      const site = sites[i];
      const script = site.getScriptNameOrSourceURL();
      if (!this.scripts.has(script)) this.scripts.set(script, this.scripts.size);
      key += `${this.scripts.get(script)}:${site.getLineNumber()}:${site.getColumnNumber()} `;
    }
    return key;
  }
}
