import {
  checkInteger,
  checkStackRoom,
  createErrorChain,
  disposedError,
  type ErrorChain,
  type Memory,
  OffheapError,
} from "@offheap/pool";
import { guardBytes, noteFree, noteReuse } from "@offheap/pool/debug";
import { type Action, Cleanups, DEFER } from "./cleanups.js";
import { OpenScopes } from "./open-scopes.js";
import type { OwningBlocks } from "./owning-blocks.js";
import { BY_CALLBACK, BY_NEXT, OVERDUE, Scope } from "./scope.js";

const ACROSS_AWAIT =
  "a scope stayed open across an await, but every task shares this stack. Give the task one from createScopeStack";

function doNothing(): void {}

/** The rules for opening and ending scopes. */
export class Scopes extends OpenScopes {
  readonly cleanups = new Cleanups();
  /** The scopes up to this index are overdue, and take no more blocks or clean-ups. */
  overdue = 0;
  /** In the debug build: the newest block that has room for a guard, until the guard is written. */
  guarded = 0;
  /** It is made for the first struct that owns something. */
  owning: OwningBlocks | undefined = undefined;
  disposed = false;
  private disposing = false;
  private serial = 0;
  /** The index of the innermost scope whose clean-ups are running, or 0. */
  private ending = 0;

  constructor(memory: Memory, name: string, maxBytes: number) {
    super(memory, name, maxBytes);
    memory.addOwner(this);
  }

  enter(endedBy: number): number {
    const { bump, depth } = this;
    const scope = depth < this.scopes.length ? this.scopes[depth] : this.addScope();
    scope.chunk = bump.chunk;
    scope.offset = bump.offset;
    scope.cleanups = this.cleanups.length;
    scope.live = this.live;
    scope.outerStamp = this.stamp;
    this.stamp = scope.serial = ++this.serial;
    scope.endedBy = endedBy;
    this.depth = depth + 1;
    return depth + 1;
  }

  /** Ends the top scope if all that takes is to move back within one chunk. `asker` is who is ending it. */
  endQuickly(asker: number): boolean {
    const { bump, depth } = this;
    if (DEBUG || depth === this.ending) return false;
    const scope = this.scopes[depth - 1];
    const { chunk } = bump;
    if (scope.endedBy !== asker || scope.cleanups !== this.cleanups.length || scope.chunk !== chunk) return false;
    if (chunk.below + bump.offset > bump.earlierPeak) return false;
    bump.offset = scope.offset;
    bump.zeroed = 0;
    this.live = scope.live;
    this.stamp = scope.outerStamp;
    this.depth = depth - 1;
    return true;
  }

  leave(frame: number | undefined): void {
    const { depth } = this;
    const index = frame ?? depth;
    if (index <= this.overdue && this.scopes[index - 1]?.endedBy === OVERDUE) throw this.endOverdue(index);
    if (depth === this.ending || index !== depth || this.scopes[depth - 1].endedBy === BY_CALLBACK) {
      throw this.cannotLeave(frame);
    }
    this.endAbove(depth - 1, null);
  }

  /** Marks every open scope as one that has stayed open across an `await`. */
  markOverdue(): void {
    for (; this.overdue < this.depth; this.overdue++) this.scopes[this.overdue].endedBy = OVERDUE;
    this.bump.zeroed = 0;
  }

  cleanup(frame: number): void {
    this.checkOpen();
    if (checkInteger("frame", frame) > this.depth) throw this.misuse(`frame ${frame} is not open; ${this.depth} are`);
    if (frame < this.ending) throw this.endsItself();
    this.endAbove(frame, null);
  }

  /** Ends the scopes above `depth`. Then it throws what their clean-ups threw, chained onto `errors`. */
  endAbove(depth: number, errors: ErrorChain | null): void {
    let thrown = errors;
    while (this.depth > depth || (this.depth > this.ending && this.scopes[this.depth - 1].endedBy === BY_NEXT)) {
      const scope = this.scopes[this.depth - 1];
      if (this.overdue === this.depth) this.overdue--;
      if (this.cleanups.length > scope.cleanups) thrown = this.endWithCleanups(scope, thrown);
      else this.pop(scope);
    }
    thrown?.throwIfAny();
  }

  /** A block in the top scope, or 0 when there is no room. Two blocks never have one address. */
  take(bytes: number, align: number): number {
    if (this.depth === this.overdue) throw this.noScope();
    const guard = DEBUG ? guardBytes(this.memory) : 0;
    const block = this.bump.take((bytes || 1) + guard, align);
    if (DEBUG && guard !== 0) return this.takenUnderSanitizer(block, bytes, align);
    if (block !== 0) this.live++;
    return block;
  }

  /** Takes back the block that was taken at `position`, unless other blocks or scopes have come since. */
  undo(block: number, bytes: number, position: number): void {
    const { bump, depth } = this;
    const end = block + (bytes || 1) + (DEBUG && this.guarded === block ? guardBytes(this.memory) : 0);
    if (depth === 0 || bump.chunk.start + bump.offset !== end || position < this.scopes[depth - 1].start()) return;
    this.knownStamp = -1;
    bump.undo(position, this.scopes[depth - 1].chunk);
    this.live--;
  }

  /** Throws unless the top scope can take a clean-up. */
  checkTakesCleanups(): void {
    if (this.depth === this.overdue) throw this.noScope();
    if (this.depth !== this.ending) return;
    throw this.misuse("a clean-up cannot add another to the scope that is ending. Open a scope inside it");
  }

  add(kind: number, action: Action, value: unknown): void {
    this.checkTakesCleanups();
    this.cleanups.push(kind, action, value);
  }

  /** Has the end of the top scope free what the newest block owns. */
  addOwning(block: number, type: number): void {
    // A scope that has a clean-up does not end quickly, so the quick way needs no test of its own.
    if (this.cleanups.length === this.scopes[this.depth - 1].cleanups) this.cleanups.push(DEFER, doNothing, null);
    this.owning?.add(block, type, this.live);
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

  releaseSpare(): void {
    if (this.depth === 0) this.bump.releaseAll();
    else this.bump.releaseUnused();
  }

  checkDispose(): void {
    if (this.ending !== 0) throw this.endsItself();
  }

  runDestructors(): void {
    this.cleanup(0);
  }

  dispose(): void {
    if (this.disposed || this.disposing) return;
    this.checkDispose();
    checkStackRoom();
    this.disposing = true;
    try {
      this.endAbove(0, null);
    } finally {
      this.disposed = true;
      // With no record to reuse, `enter` has to ask for one, and is refused there.
      this.scopes.length = 0;
      this.bump.releaseAll();
      this.owning?.storage.clear();
      this.memory.removeOwner(this);
    }
  }

  /** The sanitizer never costs a block, so one with no room for its guard goes without. */
  private takenUnderSanitizer(guarded: number, bytes: number, align: number): number {
    const block = guarded || this.bump.take(bytes || 1, align);
    if (block === 0) return 0;
    this.live++;
    this.guarded = guarded;
    if (DEBUG) noteReuse(this.memory, block, this.bump.chunk.start + this.bump.offset);
    return block;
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
    this.owning?.freeAbove(scope.live);
    if (DEBUG) bump.forEachPart(scope.start(), (_, start, end) => start < end && noteFree(this.memory, start, end));
    // It moves back first, so a scope whose end overflows the call stack is still open.
    bump.rewind(scope.chunk, scope.offset);
    this.live = scope.live;
    this.stamp = scope.outerStamp;
    this.depth--;
    if (crossed && this.depth === 0) bump.settle();
  }

  /**
   * Ends the top scope. Returns `errors`, or a new chain, with what its clean-ups threw added as one error, which is
   * how a `DisposableStack` throws.
   */
  private endWithCleanups(scope: Scope, errors: ErrorChain | null): ErrorChain | null {
    const { cleanups, depth, ending } = this;
    const kept = scope.keeps ? new Cleanups() : null;
    let thrown: ErrorChain | null = null;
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
          thrown ??= createErrorChain();
          thrown.add(error);
        }
      }
    } finally {
      this.ending = ending;
      scope.ending = false;
    }
    scope.keeps = false;
    this.pop(scope);
    if (kept !== null && depth > 1) cleanups.restore(kept);
    if (thrown === null) return errors;
    const all = errors ?? createErrorChain();
    all.tryEach([thrown], (group) => group.throwIfAny());
    return all;
  }

  private noScope(): Error {
    this.checkOpen();
    if (this.depth > 0) return this.misuse(ACROSS_AWAIT);
    return this.misuse("no scope is open. Call this inside scope(), open() or enter()");
  }

  /** Other tasks' frames may be above it, so it ends only when it is on top. */
  private endOverdue(index: number): Error {
    this.scopes[index - 1].endedBy = BY_NEXT;
    this.endAbove(this.depth, null);
    return this.misuse(ACROSS_AWAIT);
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
