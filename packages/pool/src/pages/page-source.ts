import { alignUp, show } from "../arguments.js";
import { OffheapError } from "../errors.js";
import { PAGE_SIZE, WASM_PAGE_SIZE } from "./layout.js";
import type { PageTable } from "./page-table.js";

/** A `WebAssembly.Memory` with 32-bit addresses. */
export interface WasmMemory {
  readonly buffer: ArrayBufferLike;
  grow(pages: number): number;
}

/** Every allocator has this for free. A region has room to be aligned further. */
const REGION_ALIGN = 8;

/** Where a wrapped Memory gets its pages. */
export interface PageSource {
  /** Adds pages to `table`, which has no free run of `pages`, to make one. Returns how many, or 0 if it cannot. */
  add(table: PageTable, pages: number): number;
  /** Takes the free `run` out of `table` if it can go back to the module. Returns the call that gives it back. */
  remove(table: PageTable, run: number): (() => void) | undefined;
}

/** Regions from the module's own allocator. A region goes back as soon as all its pages are free. */
export function mallocSource(
  wasm: WasmMemory,
  malloc: (bytes: number, align: number) => number,
  free: (address: number, bytes: number, align: number) => void,
): PageSource {
  /** By first page. `address` is as `malloc` gave it. */
  const regions = new Map<number, { address: number; pages: number }>();

  return {
    add(table, pages) {
      // The extra page allows for alignment, and keeps two regions from touching, so no free run spans both.
      const bytes = (pages + 1) * PAGE_SIZE;
      const address = bytes < 2 ** 32 ? malloc(bytes, REGION_ALIGN) : 0;
      if (address === 0) return 0;
      const isAddress = typeof address === "number" && ((address | 0) === address || address >>> 0 === address);
      if (!isAddress || (address >>> 0) + bytes > wasm.buffer.byteLength) {
        throw badRegion(bytes, address, "is not in this memory");
      }
      const run = alignUp(address >>> 0, PAGE_SIZE) / PAGE_SIZE;
      for (let page = run - 1; page <= run + pages; page++) {
        if (table.accountIds[page] > 0 || table.freeEdge[page] === 1)
          throw badRegion(bytes, address, "it had given before");
      }
      regions.set(run, { address, pages });
      table.add(run, pages);
      return pages;
    },
    remove(table, run) {
      const region = regions.get(run);
      if (region === undefined || region.pages !== table.length[run]) return undefined;
      regions.delete(run);
      table.remove(run);
      return () => free(region.address, (region.pages + 1) * PAGE_SIZE, REGION_ALIGN);
    },
  };
}

function badRegion(bytes: number, address: unknown, fault: string): Error {
  const message = `malloc(${bytes}) returned ${show(address)}, a range that ${fault}. Pass the module's own memory and malloc.`;
  return new OffheapError("ERR_CORRUPT", message);
}

/** Pages from growing the memory. WebAssembly cannot shrink one, so they are only ever reused. */
export function growSource(wasm: WasmMemory): PageSource {
  return {
    add(table, pages) {
      const end = wasm.buffer.byteLength / PAGE_SIZE;
      const nullPage = end === 0 ? 1 : 0;
      const freeAtEnd = table.freeEdge[end - 1] === 1 ? end - table.first[end - 1] : 0;
      const bytes = alignUp((pages + nullPage - freeAtEnd) * PAGE_SIZE, WASM_PAGE_SIZE);
      let start: number;
      try {
        start = (wasm.grow(bytes / WASM_PAGE_SIZE) * WASM_PAGE_SIZE) / PAGE_SIZE;
      } catch (error) {
        if ((error as Error).name === "RangeError") return 0;
        throw error;
      }
      const added = bytes / PAGE_SIZE - (start === 0 ? 1 : 0);
      table.add(start || 1, added);
      return added;
    },
    remove: () => undefined,
  };
}
