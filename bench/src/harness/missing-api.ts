class MissingApi extends Error {}

/** Skips the contender that calls it, in a build whose `owner` has no such method. */
export function needMethod(owner: object, ownerName: string, method: string): void {
  if (typeof Reflect.get(owner, method) !== "function") throw new MissingApi(`${ownerName}.${method}`);
}

/** How Node words a missing export, package, entry point and method. */
const MISSING = [
  /does not provide an export named '(.+?)'/,
  /^Cannot find package '(@offheap\/.+?)'/,
  /^Package subpath '(.+?)' is not defined/,
  /^(.+) is not a function$/,
];

/**
 * The API whose absence caused `error`, if that is the cause. The workloads are written for the working tree, so there
 * only `needMethod` counts, and any other error is a bug.
 */
export function missingApi(error: unknown, isOtherBuild: boolean): string | undefined {
  if (error instanceof MissingApi) return error.message;
  if (!isOtherBuild || !(error instanceof Error)) return undefined;
  return MISSING.map((pattern) => pattern.exec(error.message)?.[1]).find((name) => name !== undefined);
}
