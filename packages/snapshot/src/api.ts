/** Pools, heaps, maps and caches, by the names that the file knows them by. */
export type Parts = object;

/** Is called about once for each MiB, and at the end. A save knows its total only then. It must not use the parts. */
export type Progress = (bytes: number, totalBytes: number | undefined) => void;

export interface RestoreOptions {
  onProgress?: Progress | undefined;
}

export interface SaveOptions extends RestoreOptions {
  /** Any JSON, such as the handles that the program starts from. `restore` returns it. */
  data?: unknown;
}
