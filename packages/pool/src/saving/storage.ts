import type { Heap } from "../heap/api.js";
import type { StorageBlocks } from "../owning/blocks.js";
import type { Savable, SavableHeap } from "./api.js";

/** What an allocator's fields own: a heap of plain blocks, and one of those that have views. */
export function savableStorage(blocks: StorageBlocks, savableOf: (heap: Heap) => SavableHeap): Savable {
  const heaps = (): SavableHeap[] => blocks.heaps().map((heap) => savableOf(heap));
  return {
    kind: "storage",
    version: 1,
    shape: () => ({}),
    isEmpty: () => blocks.liveBytes === 0,
    saveBlocks(writer) {
      for (const heap of heaps()) heap.saveBlocks?.(writer);
    },
    release: () => blocks.clear(),
    restoreBlocks(reader) {
      const [plain, viewed] = heaps();
      plain.restoreBlocks?.(reader);
      viewed.restoreBlocks?.(reader);
      blocks.restored(viewed.forEachBlock);
    },
  };
}
