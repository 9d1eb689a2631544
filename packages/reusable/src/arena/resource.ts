import {
  allocatorName,
  checkAlign,
  checkInteger,
  checkMemory,
  checkOptions,
  checkStackRoom,
  createErrorChain,
  disposedError,
  type ErrorChain,
  type Memory,
  type PageOwner,
  printAs,
  wrongType,
} from "@offheap/pool";
import { addChecks, noteAlloc, traceMembers } from "@offheap/pool/debug";
import type { Resource } from "../api.js";
import { Arena } from "./arena.js";

const states = /* @__PURE__ */ new WeakMap<object, ResourceState>();
/** Destructors that dispose other resources nest up to this deep. Deeper ones wait their turn. */
const MAX_DEPTH = 100;
let depth = 0;
/** Past that depth: the resources that one loop is disposing. */
let waiting: ResourceState[] | undefined;
const byArena = /* @__PURE__ */ new WeakMap<Arena, ResourceState>();

/** The private side of a Resource: its arena, which each release replaces, and its destructors. */
export class ResourceState {
  readonly resource: Resource;
  /** The number of blocks that the user has allocated. It stays 0 in a manager's instance, since a manager counts leases. */
  live = 0;
  /** Whether `dispose` has been called, and whether it has finished. */
  disposing = false;
  disposed = false;
  private current: Arena | undefined = undefined;
  private readonly destructors: (() => void)[] = [];
  private releasing = false;
  private readonly memory: Memory;
  private readonly owner: PageOwner;
  private readonly onDispose: (() => void) | undefined;

  /** Only a resource that is an allocator in its own right has `onDispose`. */
  constructor(memory: Memory, owner: PageOwner, onDispose?: () => void) {
    this.memory = memory;
    this.owner = owner;
    this.onDispose = onDispose;
    const dispose = (): void => (depth < MAX_DEPTH ? this.dispose() : this.disposeInTurn());
    this.resource = {
      memory,
      alloc: (bytes, align = 8) => this.alloc(bytes, align) as never,
      defer: (destructor) => {
        if (typeof destructor !== "function") throw wrongType("A destructor", "a function", destructor);
        this.arena();
        this.destructors.push(destructor);
      },
      release: () => {
        this.arena();
        this.release();
      },
      stats: () => ({ usedBytes: this.current?.usedBytes ?? 0, reservedBytes: this.current?.reservedBytes ?? 0 }),
      dispose,
      [Symbol.dispose]: dispose,
    };
    if (DEBUG) traceMembers(this.resource, ["alloc", "release", "dispose", Symbol.dispose]);
    states.set(this.resource, this);
  }

  arena(): Arena {
    if (this.disposed) throw disposedError(this.owner.name);
    if (this.current === undefined) {
      this.current = new Arena(this.memory, this.owner);
      byArena.set(this.current, this);
    }
    return this.current;
  }

  hasDestructors(): boolean {
    return this.destructors.length > 0;
  }

  noteBlock(address: number, bytes: number, name: string): void {
    if (!this.onDispose) return;
    this.live++;
    if (DEBUG) noteAlloc(this.memory, address, bytes, name);
  }

  runDestructors(errors: ErrorChain): ErrorChain {
    for (let destructor = this.destructors.pop(); destructor; destructor = this.destructors.pop()) {
      try {
        destructor();
      } catch (error) {
        errors.add(error);
      }
    }
    return errors;
  }

  /** If a full call stack cuts it short, the next call finishes it. */
  release(): void {
    if (this.releasing) return;
    const errors = createErrorChain();
    this.beginRelease(errors);
    this.current?.close();
    this.current = undefined;
    this.live = 0;
    if (this.disposing) {
      this.onDispose?.();
      this.disposed = true;
    }
    errors.throwIfAny();
  }

  /** When a destructor calls it, the release in progress does the rest. */
  dispose(): void {
    if (this.disposed) return;
    this.disposing = true;
    this.release();
  }

  forEachBlock(visit: (address: number, bytes: number) => void): void {
    for (const { start, used } of this.current?.chunks ?? []) if (used > 0) visit(start, used);
  }

  private beginRelease(errors: ErrorChain): void {
    this.releasing = true;
    depth++;
    try {
      this.runDestructors(errors);
    } finally {
      depth--;
      this.releasing = false;
    }
  }

  /** No arena of the chain closes until all its destructors have run, so a child's can read its parent. */
  private disposeInTurn(): void {
    if (this.disposing || this.releasing) {
      this.disposing = true;
      return;
    }
    checkStackRoom();
    this.disposing = true;
    if (waiting !== undefined) {
      waiting.push(this);
      return;
    }
    const errors = createErrorChain();
    const chain: ResourceState[] = [this];
    waiting = chain;
    try {
      for (const state of chain) state.beginRelease(errors);
    } finally {
      waiting = undefined;
    }
    errors.tryEach(chain.reverse(), (state) => state.dispose());
    errors.throwIfAny();
  }

  private alloc(bytes: number, align: number): number {
    const slack = Math.max(checkAlign(align, this.memory.pageSize) - 8, 0);
    const start = this.arena().takeZeroed((checkInteger("A block's size", bytes) || 1) + slack);
    const address = Math.ceil(start / align) * align;
    this.noteBlock(address, bytes, "bytes");
    return address;
  }
}

export function stateOf(resource: Resource): ResourceState {
  const state = states.get(resource);
  if (state === undefined) throw wrongType("resource", "a Resource, from createResource or a manager", resource);
  return state;
}

export function resourceOf(arena: Arena): Resource {
  return (byArena.get(arena) as ResourceState).resource;
}

/** An arena with destructors. It takes no page until it is first used. */
export function createResource(memory: Memory, options: { name?: string } = {}): Resource {
  checkMemory(memory);
  checkOptions(options, ["name"]);
  const owner: PageOwner = {
    name: allocatorName("resource", options),
    sealed: true,
    stats: () => ({ live: state.live }),
    runDestructors: () => state.runDestructors(createErrorChain()).throwIfAny(),
    dispose: () => state.dispose(),
  };
  const state: ResourceState = new ResourceState(memory, owner, () => memory.removeOwner(owner));
  memory.addOwner(owner);
  if (DEBUG) addChecks(owner, { forEachBlock: (visit) => state.forEachBlock(visit) });
  return printAs(owner.name, state.resource);
}
