import { checkInteger, type Memory } from "@offheap/pool";
import { snapshotError } from "./file/format.js";
import type { Part, PartList } from "./parts.js";

/** What the file says of a part. `memory` numbers the Memories from 0, and is -1 for a part that has its own. */
export interface Described {
  readonly name: string;
  readonly kind: string;
  readonly version: number;
  readonly memory: number;
  readonly shape: Record<string, string>;
}

export interface Manifest {
  readonly parts: readonly Described[];
  readonly data?: unknown;
}

/** Refuses what JSON would change or drop, so that `restore` returns what `save` was given. */
function onlyJson(this: Record<string, unknown>, key: string): unknown {
  const value = this[key];
  const prototype = typeof value === "object" && value !== null ? Object.getPrototypeOf(value) : null;
  const isJson =
    typeof value === "object"
      ? Array.isArray(value) || prototype === null || Object.getPrototypeOf(prototype) === null
      : typeof value === "string" ||
        typeof value === "boolean" ||
        Number.isFinite(value) ||
        (value === undefined && !Array.isArray(this));
  if (isJson) return value;
  const shown =
    typeof value === "object"
      ? `a ${prototype.constructor?.name || "view"}`
      : typeof value === "function"
        ? "a function"
        : String(value);
  throw new TypeError(
    `data must be plain JSON, but "${key}" is ${shown}${typeof value === "bigint" ? "n" : ""}. Convert it first.`,
  );
}

export function manifestText({ parts, memories }: PartList, data: unknown): string {
  const described = parts.map(({ name, savable }): Described => {
    const { kind, version, memory } = savable;
    checkInteger(`The version of the part "${name}"`, version, 1);
    return { name, kind, version, memory: memories.indexOf(memory as Memory), shape: savable.shape() };
  });
  return JSON.stringify({ parts: described, data }, onlyJson);
}

export function isManifest(value: unknown): value is Manifest {
  const parts = (value as Manifest | null)?.parts;
  const isDescribed = (part: Described): boolean =>
    typeof part?.name === "string" &&
    Number.isInteger(part.version) &&
    Number.isInteger(part.memory) &&
    Object(part.shape) === part.shape;
  return (
    Array.isArray(parts) && parts.every(isDescribed) && new Set(parts.map(({ name }) => name)).size === parts.length
  );
}

function checkPart(path: string, saved: Described, { name, savable }: Part): void {
  const refusal = (what: string): Error => snapshotError(path, `the part "${name}" ${what}`);
  if (saved.kind !== savable.kind) throw refusal(`is a ${savable.kind}, but was saved as a ${saved.kind}`);
  if (saved.version > savable.version)
    throw refusal(`was saved by a later release, as version ${saved.version}. Upgrade it`);
  const shape = savable.shape(saved.shape);
  for (const [key, text] of Object.entries(saved.shape)) {
    if (!Object.hasOwn(shape, key))
      throw refusal(`lacks ${key}, which the file needs. Make it as it was before you restore`);
    if (shape[key] === text) continue;
    throw refusal(
      `differs in ${key}: "${text}" in the file, and "${shape[key]}" here. Restore into a part made as it was, and copy from that`,
    );
  }
  if (!savable.isEmpty()) throw refusal("is not empty. Restore before you fill it");
}

/** Pairs the file's parts with the caller's, and its Memories with theirs, both in the file's order. */
export function match(path: string, manifest: Manifest, { parts }: PartList): { parts: Part[]; memories: Memory[] } {
  const names = manifest.parts.map(({ name }) => name);
  const listed = `The file has ${names.map((name) => `"${name}"`).join(", ") || "none"}`;
  const missing = names.find((name) => !parts.some((part) => part.name === name));
  if (missing !== undefined) throw snapshotError(path, `the part "${missing}" is missing. ${listed}`);
  const extra = parts.find(({ name }) => !names.includes(name));
  if (extra)
    throw snapshotError(path, `the part "${extra.name}" is not in the file. Leave it out of the restore. ${listed}`);

  const ordered = names.map((name) => parts.find((part) => part.name === name) as Part);
  const memories = [...new Set(ordered.flatMap(({ savable }) => savable.memory ?? []))];
  manifest.parts.forEach((saved, index) => {
    checkPart(path, saved, ordered[index]);
    if (memories.indexOf(ordered[index].savable.memory as Memory) === saved.memory) return;
    throw snapshotError(
      path,
      `the part "${saved.name}" does not share its Memory with the same parts as when it was saved`,
    );
  });
  return { parts: ordered, memories };
}
