import type { Memory, PageOwner } from "@offheap/pool";

/**
 * Room for nodes of one size. They are packed from the first page on with no holes, since the tree moves its last
 * node into each one that it frees. So the pages go back as the tree shrinks, whichever keys are left.
 */
export class NodePages {
  readonly words: number;
  count = 0;
  readonly pages: number[] = [];
  private readonly memory: Memory;
  private readonly owner: PageOwner;
  private readonly perPage: number;

  constructor(memory: Memory, owner: PageOwner, words: number) {
    this.memory = memory;
    this.owner = owner;
    this.words = words;
    this.perPage = Math.floor(memory.pageSize / (4 * words));
  }

  nodeAt(index: number): number {
    return (this.pages[Math.floor(index / this.perPage)] >>> 2) + (index % this.perPage) * this.words;
  }

  /** Makes sure that `take` can be called that many times. */
  reserve(count: number): void {
    while (this.pages.length * this.perPage < this.count + count)
      this.pages.push(this.memory.allocPages(this.owner, 1));
  }

  take(): number {
    return this.nodeAt(this.count++);
  }

  /** Gives back the pages that hold no node. */
  trim(): void {
    while ((this.pages.length - 1) * this.perPage >= this.count)
      this.memory.freePages(this.owner, this.pages.pop() as number);
  }
}
