import type ts from "typescript";

/** One `autoRefcount` statement. */
export interface Marker {
  /** The type that it tracks, or undefined for `Rc`. */
  readonly type: ts.Type | undefined;
  readonly statement: ts.Statement;
  /** The user's `release` hook and, if its body is a single call, the function that it calls. */
  readonly releasers: readonly ts.Node[];
}

/** The names of the functions that give up what a value owns. They skip empty values. */
export interface Releaser {
  /** `release(value, _)` ignores its second argument, where the caller can put an assignment that must run first. */
  readonly release: string;
  /** `swap(value, old, _)` releases `old` and returns `value`. */
  readonly swap: string;
}

/** The names that the output declares for one marker. */
export interface Helpers extends Releaser {
  /** `retain(value)` returns the value. In a destructor it takes a loan on a dying block. */
  readonly retain: string;
  /** As `retain`, for a module's variable or a field. Those outlive a destructor, so a dying block is refused. */
  readonly keep: string;
  /** `admit(value, object, _)` returns an owned value for a field. If the object is disposed of, it releases it and throws. */
  readonly admit: string;
  /** A variable that carries a field's old value past the store. */
  readonly replaced: string;
  /** A variable that carries a parameter's default into the function's body. */
  readonly pendingDefault: string;
}

/** How the references of one tracked type are counted. */
export interface Policy extends Marker, Helpers {}
