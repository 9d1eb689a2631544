import { checkOptional, wrongType } from "../arguments.js";

/** An allocator, as its Memory sees it. */
export interface PageOwner {
  /** How errors and reports refer to it, such as `pool "Particle"`. */
  readonly name: string;
  /**
   * Keeps this object private. `ownerOf`, `owners` and the tools then give a stand-in, which has only `name`, `stats`
   * and `dispose`, and cannot take or free pages.
   */
  readonly sealed?: boolean;
  /** `live` counts the blocks that are in use. `liveBytes` lets an out-of-memory error see the holes in its pages. */
  stats(): { readonly live: number; readonly liveBytes?: number };
  /** Called first by the Memory's `dispose()`. A throw refuses that call, and nothing is disposed. */
  checkDispose?(): void;
  /** Called next on every owner, newest first, while all of them still work. */
  runDestructors?(): void;
  /** Called last. */
  dispose(): void;
  /** Called when the Memory is full, perhaps inside this owner's own `allocPages`. It may only free spare pages. */
  releaseSpare?(): void;
}

export interface AllocatorOptions {
  /** What errors and reports call it. */
  name?: string;
  /**
   * The allocator that is built on this one. Its name is then on the pages and in errors, and it alone reports
   * the blocks and disposes this one.
   */
  owner?: PageOwner;
}

/** What `badHandle` cannot know by itself. */
export interface BadHandleOptions {
  /** Whether the call frees, which makes a free block `ERR_DOUBLE_FREE` rather than `ERR_USE_AFTER_FREE`. */
  freeing?: boolean;
  /** Whether a free block starts there. A pool or a heap that was made with `{ owner }` answers for its own pages. */
  wasBlock?: (handle: number) => boolean;
  /** The bytes of header between such a pool's or heap's block and its handle. */
  offset?: number;
  /** The way out, for a free block. */
  advice?: string;
  /** For a live block of another struct: that struct's name. */
  allocatedAs?: string | undefined;
}

const standIns = /* @__PURE__ */ new WeakMap<PageOwner, PageOwner>();
const areStandIns = /* @__PURE__ */ new WeakSet<PageOwner>();

/** What other code may be given for `owner`. */
export function publicOwner(owner: PageOwner): PageOwner {
  if (!owner.sealed) return owner;
  let standIn = standIns.get(owner);
  if (standIn === undefined) {
    standIn = Object.freeze({ name: owner.name, stats: () => owner.stats(), dispose: () => owner.dispose() });
    areStandIns.add(standIn);
    standIns.set(owner, standIn);
  }
  return standIn;
}

export function checkOwner(owner: PageOwner): void {
  if (typeof owner?.name !== "string" || typeof owner.stats !== "function" || typeof owner.dispose !== "function") {
    throw wrongType("owner", "an object with name, stats() and dispose()", owner);
  }
  if (areStandIns.has(owner)) {
    throw new TypeError(`Only ${owner.name} itself may take or free its pages. Pass an owner of your own.`);
  }
}

/** What errors call an allocator of this `kind`, such as `pool "Particle"`. It checks the `name` option. */
export function allocatorName(kind: string, options: AllocatorOptions, fallback?: string): string {
  checkOptional("name", options.name, "string");
  const name = options.name ?? fallback;
  return options.owner?.name ?? (name === undefined ? kind : `${kind} "${name}"`);
}
