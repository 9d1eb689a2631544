/** How an entry's action is called. */
export const DEFER = 0;
export const ADOPT = 1;
export const USE = 2;
/** A struct's destructor, whose value is a handle. It cannot be kept. */
export const DESTROY = 3;
/** Added to a kind once the entry has been kept. */
export const KEPT = 4;

export type Action = (this: unknown, ...value: never[]) => unknown;

/** The clean-ups of all open scopes, oldest first. Three lists that never shrink, so that an entry is no garbage. */
export class Cleanups {
  readonly kinds: number[] = [];
  readonly actions: (Action | null)[] = [];
  readonly values: unknown[] = [];
  length = 0;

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
    if (kind === DEFER) action();
    else if (kind === USE) action.call(value);
    else if (kind < KEPT) action(value as never);
    else kept?.push(kind - KEPT, action, value);
  }

  /** Marks the newest entry from `first` on that disposes `value`. Returns false if there is none. */
  keep(value: unknown, first: number): boolean {
    let found = false;
    for (let index = this.length - 1; index >= first; index--) {
      const kind = this.kinds[index] & ~KEPT;
      if (!Object.is(this.values[index], value) || (kind !== ADOPT && kind !== USE)) continue;
      found = true;
      if (this.kinds[index] !== kind) continue;
      this.kinds[index] |= KEPT;
      break;
    }
    return found;
  }

  /** Adds what `run` collected, in its first order. */
  restore(kept: Cleanups): void {
    for (let index = kept.length - 1; index >= 0; index--) {
      this.push(kept.kinds[index], kept.actions[index] as Action, kept.values[index]);
    }
  }
}
