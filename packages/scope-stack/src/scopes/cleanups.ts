/** How an entry's action is called. */
export const DEFER = 0;
export const ADOPT = 1;
export const USE = 2;
/** A struct's destructor, whose value is a handle. It cannot be kept. */
export const DESTROY = 3;
/** Added to a kind once the entry has been kept. */
export const KEPT = 4;

export type Action = (this: unknown, ...value: never[]) => unknown;

/** `keep` searches this many entries before it makes an index. */
const SHORT_SEARCH = 16;

/** For each value, the entries of one scope that dispose it and have not been kept, oldest first. */
interface KeepIndex {
  readonly first: number;
  end: number;
  readonly entries: Map<unknown, number[]>;
}

/** The clean-ups of all open scopes, oldest first. Three lists that never shrink, so that an entry is no garbage. */
export class Cleanups {
  readonly kinds: number[] = [];
  readonly actions: (Action | null)[] = [];
  readonly values: unknown[] = [];
  length = 0;
  /** One for each open scope in which `keep` has had far to search, innermost last. */
  private readonly indexes: KeepIndex[] = [];

  push(kind: number, action: Action, value: unknown): void {
    const index = this.length;
    this.kinds[index] = kind;
    this.actions[index] = action;
    this.values[index] = value;
    this.length = index + 1;
  }

  /** Runs the entry that has just been taken off; or, if it was kept, adds it to `kept`. */
  run(index: number, kept: Cleanups | null): void {
    const kind = this.kinds[index];
    const action = this.actions[index] as Action;
    const value = this.values[index];
    this.actions[index] = this.values[index] = null;
    if (this.indexes.length > 0 && index < this.indexes[this.indexes.length - 1].end) this.indexes.length--;
    if (kind === DEFER) action();
    else if (kind === USE) action.call(value);
    else if (kind < KEPT) action(value as never);
    else kept?.push(kind - KEPT, action, value);
  }

  /** Marks the newest entry from `first` on that disposes `value`. Returns false if there is none. */
  keep(value: unknown, first: number): boolean {
    if (this.length - first > SHORT_SEARCH) return this.keepByIndex(value, first);
    let found = false;
    for (let index = this.length - 1; index >= first; index--) {
      if (!Object.is(this.values[index], value) || !this.canBeKept(index)) continue;
      found = true;
      if (this.kinds[index] & KEPT) continue;
      this.kinds[index] |= KEPT;
      break;
    }
    return found;
  }

  private keepByIndex(value: unknown, first: number): boolean {
    if (this.indexes.at(-1)?.first !== first) this.indexes.push({ first, end: first, entries: new Map() });
    const index = this.indexes.at(-1) as KeepIndex;
    for (; index.end < this.length; index.end++) {
      if (!this.canBeKept(index.end)) continue;
      const key = keyOf(this.values[index.end]);
      const entries = index.entries.get(key) ?? [];
      index.entries.set(key, entries);
      if ((this.kinds[index.end] & KEPT) === 0) entries.push(index.end);
    }
    const entries = index.entries.get(keyOf(value));
    if (entries?.length) this.kinds[entries.pop() as number] |= KEPT;
    return entries !== undefined;
  }

  private canBeKept(index: number): boolean {
    const kind = this.kinds[index] & ~KEPT;
    return kind === ADOPT || kind === USE;
  }

  /** Adds what `run` collected, in its first order. */
  restore(kept: Cleanups): void {
    for (let index = kept.length - 1; index >= 0; index--) {
      this.push(kept.kinds[index], kept.actions[index] as Action, kept.values[index]);
    }
  }
}

const MINUS_ZERO = {};

/** A Map takes -0 for 0, and `Object.is` does not. */
function keyOf(value: unknown): unknown {
  return Object.is(value, -0) ? MINUS_ZERO : value;
}
