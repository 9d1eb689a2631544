import { checkOptions, wrongType } from "../arguments.js";
import { arraysOver, type Backing, type RawArrays } from "../bytes/backing.js";
import { checkStackRoom } from "../call-stack.js";
import type { Account } from "../pages/accounts.js";
import { MAX_BYTES } from "../pages/layout.js";
import { growSource, mallocSource, type PageSource, type WasmMemory } from "../pages/page-source.js";
import { Space } from "../pages/space.js";
import type { Memory, WrapOptions } from "./api.js";
import { memoryOver } from "./memory.js";

/** The module is asked for a quarter of the pages held, within these bounds, or for the need if that is more. */
const MIN_REGION = 4;
const MAX_REGION = 1024;

/**
 * Growth detaches a private memory's buffer, which empties its arrays. It leaves a shared one's short but good, so
 * those are renewed only when an address lies past their end.
 */
class GrowingBacking implements Backing {
  readonly fixed = false;
  private readonly wasm: WasmMemory;
  private arrays: RawArrays;

  constructor(wasm: WasmMemory) {
    this.wasm = wasm;
    this.arrays = arraysOver(wasm.buffer);
  }

  raw(): RawArrays {
    return this.arrays.u8.length === 0 ? this.latest() : this.arrays;
  }

  latest(): RawArrays {
    const { buffer } = this.wasm;
    if (buffer !== this.arrays.buffer) this.arrays = arraysOver(buffer);
    return this.arrays;
  }
}

/** A Space that begins with no pages, and holds only those that its source gives it. */
class WrappedSpace extends Space {
  private readonly source: PageSource;

  constructor(wasm: WasmMemory, source: PageSource) {
    super(new GrowingBacking(wasm), MAX_BYTES, 0);
    this.source = source;
    this.table.untouchedPage = this.tags.length;
  }

  protected override findRun(account: Account, pages: number): number {
    const run = super.findRun(account, pages);
    if (run !== 0) return run;
    const roomy = Math.min(Math.max(this.totalPages >> 2, MIN_REGION), MAX_REGION);
    // Once is enough, unless another thread grew the memory between the free pages and the new ones.
    while ((roomy > pages && this.extend(roomy)) || this.extend(pages)) {
      const added = super.findRun(account, pages);
      if (added !== 0) return added;
    }
    return 0;
  }

  private extend(pages: number): boolean {
    checkStackRoom();
    // The module may call back into this Memory, so the total is read afterwards.
    const added = this.source.add(this.table, pages);
    this.totalPages += added;
    this.backing.latest();
    return added > 0;
  }

  protected override freed(run: number): void {
    const giveBack = this.source.remove(this.table, run);
    if (giveBack === undefined) return;
    this.totalPages -= this.table.length[run];
    giveBack();
  }
}

export function wrappedMemory(wasm: WasmMemory, options: WrapOptions): Memory {
  if (typeof wasm?.grow !== "function" || typeof wasm.buffer?.byteLength !== "number") {
    throw wrongType("wrapMemory's first argument", "a WebAssembly.Memory", wasm);
  }
  checkOptions(options, ["malloc", "free", "grow"]);
  const { malloc, free, grow } = options as { malloc?: () => number; free?: () => void; grow?: unknown };
  if (grow === true && malloc === undefined && free === undefined) {
    return memoryOver(new WrappedSpace(wasm, growSource(wasm)));
  }
  if (grow) throw new TypeError("wrapMemory takes either { malloc, free } or { grow: true }");
  if (typeof malloc !== "function") throw wrongType("malloc", "the module's malloc function", malloc);
  if (typeof free !== "function") throw wrongType("free", "the module's free function", free);
  return memoryOver(new WrappedSpace(wasm, mallocSource(wasm, malloc, free)));
}
