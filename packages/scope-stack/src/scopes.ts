import { checkInteger, disposedError, type Memory, OffheapError, type PageOwner, throwChained } from "@offheap/pool";
import { Bump, type Chunk } from "./bump.js";
import { type Action, Cleanups } from "./cleanups.js";
import { noteRewind } from "./debug.js";

/** What the stack was when a scope began. The records are reused, so that a scope is no garbage. */
export class Scope {
  chunk: Chunk;
  offset = 0;
  cleanups = 0;
  live = 0;
  /** Tells it from earlier scopes at its depth. */
  serial = 0;
  /** Whether `scope()` opened it, and so must end it. */
  callback = false;
  keeps = false;
  /** Whether its clean-ups are running. */
  ending = false;

  constructor(chunk: Chunk) {
    this.chunk = chunk;
  }
}

function addChained(errors: unknown[], group: unknown[]): unknown[] {
  try {
    throwChained(group);
  } catch (error) {
    errors.push(error);
  }
  return errors;
}

/** The open scopes, and the rules for ending them. `scopes[i]` has the index `i + 1`. */
export class Scopes implements PageOwner {
  readonly name: string;
  readonly memory: Memory;
  readonly bump: Bump;
  readonly cleanups = new Cleanups();
  readonly scopes: Scope[] = [];
  depth = 0;
  live = 0;
  disposed = false;
  private disposing = false;
  private serial = 0;
  /** The index of the innermost scope whose clean-ups are running, or 0. */
  private ending = 0;

  constructor(memory: Memory, name: string, maxBytes: number) {
    this.name = name;
    this.memory = memory;
    this.bump = new Bump(memory, this, maxBytes);
    memory.addOwner(this);
  }

  enter(callback: boolean): number {
    const { bump, depth } = this;
    const scope = depth < this.scopes.length ? this.scopes[depth] : this.addScope();
    scope.chunk = bump.chunk;
    scope.offset = bump.offset;
    scope.cleanups = this.cleanups.length;
    scope.live = this.live;
    scope.serial = ++this.serial;
    scope.callback = callback;
    this.depth = depth + 1;
    return depth + 1;
  }

  /** Ends the top scope if all that takes is to move back within one chunk. `callback` is who asks. */
  endQuickly(callback: boolean): boolean {
    const { bump, depth } = this;
    if (DEBUG || depth === this.ending) return false;
    const scope = this.scopes[depth - 1];
    const { chunk } = bump;
    if (scope.callback !== callback || scope.cleanups !== this.cleanups.length || scope.chunk !== chunk) return false;
    if (chunk.below + bump.offset > bump.earlierPeak) return false;
    bump.offset = scope.offset;
    bump.zeroed = 0;
    this.live = scope.live;
    this.depth = depth - 1;
    return true;
  }

  leave(frame: number | undefined): void {
    const { depth } = this;
    if (depth === this.ending || (frame !== undefined && frame !== depth) || this.scopes[depth - 1].callback) {
      throw this.cannotLeave(frame);
    }
    this.endAbove(depth - 1, null);
  }

  cleanup(frame: number): void {
    this.checkOpen();
    if (checkInteger("frame", frame) > this.depth) throw this.misuse(`frame ${frame} is not open; ${this.depth} are`);
    if (frame < this.ending) throw this.endsItself();
    this.endAbove(frame, null);
  }

  /** Ends the scopes above `depth`. Then it throws what their clean-ups threw, chained onto `errors`. */
  endAbove(depth: number, errors: unknown[] | null): void {
    let thrown = errors;
    while (this.depth > depth) {
      const scope = this.scopes[this.depth - 1];
      if (this.cleanups.length > scope.cleanups) thrown = this.endWithCleanups(scope, thrown);
      else this.pop(scope);
    }
    if (thrown !== null) throwChained(thrown);
  }

  /** A block in the top scope, or 0 when there is no room. Two blocks never have one address. */
  take(bytes: number, align: number): number {
    if (this.depth === 0) throw this.noScope();
    const block = this.bump.take(bytes || 1, align);
    if (block !== 0) this.live++;
    return block;
  }

  /** Throws unless the top scope can take a clean-up. */
  checkTakesCleanups(): void {
    if (this.depth !== this.ending) return;
    if (this.depth === 0) throw this.noScope();
    throw this.misuse("a clean-up cannot add another to the scope that is ending. Open a scope inside it");
  }

  add(kind: number, action: Action, value: unknown): void {
    this.checkTakesCleanups();
    this.cleanups.push(kind, action, value);
  }

  keep(value: unknown): void {
    this.checkTakesCleanups();
    const scope = this.scopes[this.depth - 1];
    if (this.cleanups.keep(value, scope.cleanups)) scope.keeps = true;
    else if (value !== null && value !== undefined) {
      throw this.misuse("keep() takes a value given to use() or adopt() in the top scope. Stack memory cannot be kept");
    }
  }

  checkOpen(): void {
    if (this.disposed) throw disposedError(this.name);
  }

  misuse(what: string): Error {
    return new OffheapError("ERR_SCOPE", `${this.name}: ${what}.`);
  }

  stats(): { live: number; usedBytes: number } {
    return { live: this.live, usedBytes: this.bump.position() };
  }

  releaseSpare(): void {
    if (this.depth === 0) this.bump.releaseAll();
    else this.bump.releaseUnused();
  }

  runDestructors(): void {
    if (this.ending === 0) {
      this.cleanup(0);
      return;
    }
    // A clean-up is disposing the Memory, which goes on whatever is thrown here.
    this.disposed = true;
    this.bump.forget();
    throw this.endsItself();
  }

  dispose(): void {
    if (this.disposed || this.disposing) return;
    if (this.ending !== 0) throw this.endsItself();
    this.disposing = true;
    try {
      this.endAbove(0, null);
    } finally {
      this.disposed = true;
      // With no record to reuse, `enter` has to ask for one, and is refused there.
      this.scopes.length = 0;
      this.bump.releaseAll();
      this.memory.removeOwner(this);
    }
  }

  private addScope(): Scope {
    this.checkOpen();
    const scope = new Scope(this.bump.chunk);
    this.scopes.push(scope);
    return scope;
  }

  private pop(scope: Scope): void {
    const { bump } = this;
    const crossed = scope.chunk !== bump.chunk;
    if (DEBUG) noteRewind(this, scope);
    this.live = scope.live;
    this.depth--;
    bump.rewind(scope.chunk, scope.offset);
    if (crossed && this.depth === 0) bump.settle();
  }

  /**
   * Ends the top scope. Returns `errors`, or a new list, with what its clean-ups threw added as one error, which is
   * how a `DisposableStack` throws.
   */
  private endWithCleanups(scope: Scope, errors: unknown[] | null): unknown[] | null {
    const { cleanups, depth, ending } = this;
    const kept = scope.keeps ? new Cleanups() : null;
    let thrown: unknown[] | null = null;
    this.ending = depth;
    scope.ending = true;
    try {
      while (cleanups.length > scope.cleanups || this.depth > depth) {
        // A clean-up may have left scopes of its own open.
        const abandoned = this.depth > depth;
        try {
          if (abandoned) this.endAbove(depth, null);
          else cleanups.run(--cleanups.length, kept);
        } catch (error) {
          // Only an overflow of the call stack stops `endAbove` early, and it would do so again for ever.
          if (abandoned && this.depth > depth) throw error;
          thrown ??= [];
          thrown.push(error);
        }
      }
    } finally {
      this.ending = ending;
      scope.ending = false;
    }
    scope.keeps = false;
    this.pop(scope);
    if (kept !== null && depth > 1) cleanups.restore(kept);
    return thrown === null ? errors : addChained(errors ?? [], thrown);
  }

  private noScope(): Error {
    this.checkOpen();
    return this.misuse("no scope is open. Call this inside scope(), open() or enter()");
  }

  private endsItself(): Error {
    return this.misuse("a clean-up cannot end the scope that is running it, or an outer one");
  }

  private cannotLeave(frame: number | undefined): Error {
    const { depth } = this;
    if (depth === 0) return this.noScope();
    if (frame !== undefined && checkInteger("frame", frame) !== depth) {
      return this.misuse(
        `frame ${frame} is not the top one, which is ${depth}. End inner scopes first, or call cleanup(${frame}); ` +
          "give each async task a stack of its own",
      );
    }
    return depth === this.ending ? this.endsItself() : this.misuse("this scope is scope()'s to end, not leave()'s");
  }
}
