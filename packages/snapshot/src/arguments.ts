import { fileURLToPath } from "node:url";
import { checkOptional, checkOptions, wrongValue } from "@offheap/pool";
import type { RestoreOptions } from "./api.js";

/** Returns the path as text. */
export function checkArguments(path: string | URL, options: RestoreOptions, known: readonly string[]): string {
  checkOptions(options, known);
  checkOptional("onProgress", options.onProgress, "function");
  if (path instanceof URL) return fileURLToPath(path);
  if (typeof path !== "string" || path === "") throw wrongValue("path", "a file's path or URL", path, "string");
  return path;
}
