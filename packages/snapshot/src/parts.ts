import { type Memory, type PageOwner, type Savable, savableOf, wrongType } from "@offheap/pool";
import type { Parts, Progress } from "./api.js";
import { snapshotError } from "./file/format.js";

export interface Part {
  readonly name: string;
  readonly savable: Savable;
}

/** The parts of one call, and the Memories that they are in. */
export class PartList {
  readonly parts: readonly Part[];
  readonly memories: readonly Memory[];
  private readonly path: string;

  constructor(path: string, given: Parts) {
    if (
      typeof given !== "object" ||
      given === null ||
      Symbol.iterator in given ||
      ("dispose" in given && typeof given.dispose === "function")
    ) {
      throw wrongType("parts", "a plain object that names them, such as { cities, byName }", given);
    }
    this.path = path;
    const names = new Map<object, string>();
    this.parts = Object.entries(given).map(([name, part]) => {
      if (names.has(part))
        throw new TypeError(`The parts "${names.get(part)}" and "${name}" are the same. Pass it once.`);
      names.set(part, name);
      return { name, savable: this.savableOf(name, part) };
    });
    this.memories = [...new Set(this.parts.flatMap(({ savable }) => savable.memory ?? []))];
    for (const memory of this.memories) this.checkMemory(memory);
  }

  /** Wraps the user's callback, to notice most of the ways in which it could spoil the work. */
  guard(onProgress: Progress | undefined): Progress {
    const usage = (): string => JSON.stringify(this.memories.map((memory) => memory.stats()));
    return (bytes, totalBytes) => {
      if (onProgress === undefined) return;
      const before = usage();
      onProgress(bytes, totalBytes);
      if (usage() !== before)
        throw snapshotError(this.path, "onProgress allocated or freed in a part's Memory. Let it only report");
    };
  }

  private savableOf(name: string, part: object): Savable {
    const isAllocator = Object(part) === part && ("memory" in part || "dispose" in part) && !("allocPages" in part);
    const savable = Object(part) === part && !("allocPages" in part) ? savableOf(part) : undefined;
    if (savable !== undefined) return savable;
    if (Object(part) === part && "allocPages" in part)
      throw new TypeError(`The part "${name}" is a Memory. Pass the allocators in it.`);
    if (!isAllocator) throw wrongType(`The part "${name}"`, "a pool, a heap, a map or a cache", part);
    throw snapshotError(
      this.path,
      `the part "${name}" cannot be saved. Counters, collectors, scope stacks and shared pools never can, so keep what ` +
        "must last in a pool. For what heap.of() gives, pass the heap",
    );
  }

  private checkMemory(memory: Memory): void {
    const own = this.parts.filter(({ savable }) => savable.memory === memory);
    if (!memory.fixed) {
      throw snapshotError(
        this.path,
        `the part "${own[0].name}" is in a wrapped Memory, whose addresses are its module's. Use createMemory`,
      );
    }
    for (const owner of memory.owners()) {
      if (own.some(({ savable }) => savable.owner === owner) || owner.stats().live === 0) continue;
      const ownerless = own.find(({ savable }) => !memory.owners().includes(savable.owner as PageOwner));
      if (ownerless)
        throw new TypeError(`The part "${ownerless.name}" must give the owner that memory.addOwner returned.`);
      throw snapshotError(
        this.path,
        `${owner.name} has live blocks in the Memory of "${own[0].name}", but is not among the parts. ` +
          "Add it, or give it a Memory of its own",
      );
    }
  }
}
