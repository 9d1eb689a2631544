export interface Local {
  readonly name: string;
  readonly writable: boolean;
}

/** What a function gives: a value, nothing, or a group with two values. */
export type Result = "Maybe" | "void" | "Pair" | "Sides";

/** What the generator may write at some place. */
export interface Scope {
  readonly locals: Local[];
  /** How much deeper it may nest. */
  readonly depth: number;
  /** Calm code mostly only reads, so that the transform's proofs are put to the test. */
  readonly calm: boolean;
  /** What `return` gives, or undefined where there may be none. */
  readonly result: Result | undefined;
  /** Whether it may `yield`. */
  readonly yields: boolean;
  readonly isAsync: boolean;
  readonly inFinally: boolean;
  /** The `break` and `continue` statements that have a target. */
  readonly jumps: string[];
}

export function deeper(scope: Scope, changes: Partial<Scope> = {}): Scope {
  return { ...scope, locals: [...scope.locals], depth: scope.depth - 1, ...changes };
}

/** Reads choices from a list of numbers. Zeros, and the list's end, give the simplest, so shrinking it shrinks the program. */
export class Tape {
  private readonly numbers: number[];
  private at = 0;

  constructor(numbers: number[]) {
    this.numbers = numbers;
  }

  below(limit: number): number {
    return (this.numbers[this.at++] ?? 0) % limit;
  }

  oneIn(times: number): boolean {
    return this.below(times) === times - 1;
  }

  pick<T>(choices: T[]): T {
    return choices[this.below(choices.length)];
  }

  /** Takes one of the ways that are open. */
  choose(ways: ((() => string) | false | undefined)[]): string {
    return this.pick(ways.filter((way) => !!way))();
  }
}
