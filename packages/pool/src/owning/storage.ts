import { checkObject, wrongType } from "../arguments.js";
import type { Memory } from "../memory/api.js";
import { checkOwner } from "../pages/owner.js";
import { spaceOf } from "../pages/registry.js";
import type { Space } from "../pages/space.js";
import { insides } from "../saving/registry.js";
import type { StructHooks } from "../struct/api.js";
import { type Binding, bindStorage } from "../struct/codec.js";
import type { FieldStorage, StorageHost } from "../struct/storage-api.js";
import { StorageBlocks } from "./blocks.js";
import { Changes } from "./changes.js";
import { OwningCodecs } from "./codecs.js";
import { Steps } from "./steps.js";

/** Its state is private, since allocators get it. */
export class Storage implements FieldStorage {
  readonly #blocks: StorageBlocks;
  readonly #steps: Steps;

  constructor(memory: Memory, host: StorageHost) {
    const space = spaceOf(memory);
    checkObject("host", host);
    checkOwner(host.owner);
    const blocks = new StorageBlocks(memory, host);
    const steps = new Steps(space.backing, blocks);
    this.#blocks = blocks;
    this.#steps = steps;
    insides.set(this, blocks);

    function bind({ retain, release }: StructHooks): Binding {
      const binding: Binding = { memory, backing: space.backing, retain, release, structs: new WeakMap() };
      binding.owning = new OwningCodecs(binding, blocks, steps, new Changes(binding, blocks, steps.emptier, host));
      return binding;
    }
    const plain = bind({});
    bindStorage.set(this, (given: Space, hooks: StructHooks) => {
      if (given !== space) throw wrongType("storage", "made for this Memory", this);
      return hooks.retain || hooks.release ? bind(hooks) : plain;
    });
  }

  get liveBytes(): number {
    return this.#blocks.liveBytes;
  }

  get reservedBytes(): number {
    return this.#blocks.reservedBytes();
  }

  get isBehind(): boolean {
    return this.#steps.isBehind;
  }

  catchUp(budget: number): number {
    return this.#steps.catchUp(budget);
  }

  abandon(): void {
    this.#steps.abandon();
  }

  clear(): void {
    this.abandon();
    this.#blocks.clear();
  }
}
