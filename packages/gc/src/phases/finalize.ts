import { createErrorChain } from "@offheap/pool";
import type { ObjectHeap } from "../heap/heap.js";
import type { Callback } from "../heap/object-type.js";
import { firstIn } from "../heap/side-tables.js";

/** More would shorten the steps, but let the heap outgrow its bound when small objects have finalizers. */
const FINALIZER_WORK = 5;

/** The phase that runs the finalizers of white objects. No block is freed until it is over. */
export class Finalizing {
  /** The cards below this one have still to be searched. */
  private card = 0;
  /** What finalizers have thrown, until the call that ran them ends. */
  readonly errors = createErrorChain();
  private readonly heap: ObjectHeap;
  private readonly onError: ((error: unknown) => void) | undefined;

  constructor(heap: ObjectHeap, onError: Finalizing["onError"]) {
    this.heap = heap;
    this.onError = onError;
  }

  begin(): void {
    const { blocks, withFinalizer } = this.heap;
    this.card = withFinalizer.size > 0 ? blocks.endPage * blocks.cardsInPage : 0;
  }

  /** Does about `budget` of work. Returns whether the phase is complete. With `all`, colour does not matter. */
  advance(budget: number, all = false): boolean {
    const { blocks, withFinalizer } = this.heap;
    const { marked, cardsInPage } = blocks;
    for (let left = budget; this.card > blocks.firstPage * cardsInPage; left--) {
      if (left <= 0) return false;
      const card = this.card - 1;
      const page = Math.floor(card / cardsInPage);
      const due = withFinalizer.inCard(card) & (all ? -1 : ~marked[card]);
      if (due === 0) {
        this.card = withFinalizer.countIn(page) === 0 ? page * cardsInPage : card;
      } else {
        this.run(firstIn(card, due));
        left -= FINALIZER_WORK;
      }
    }
    return true;
  }

  runAll(): void {
    this.begin();
    this.advance(Number.POSITIVE_INFINITY, true);
  }

  private run(handle: number): void {
    const { heap } = this;
    const own = heap.ownFinalizers.get(handle);
    const { finalize } = heap.blocks.binOf(handle).type;
    heap.withFinalizer.set(handle, false);
    heap.calling = "a finalizer";
    try {
      if (own) {
        heap.ownFinalizers.delete(handle);
        this.call(own, handle);
      }
      if (finalize) this.call(finalize, handle);
    } finally {
      heap.calling = undefined;
    }
  }

  private call(finalizer: Callback, handle: number): void {
    try {
      finalizer(handle);
    } catch (error) {
      this.report(error);
    }
  }

  private report(error: unknown): void {
    const { onError } = this;
    try {
      if (onError) onError(error);
      else this.errors.add(error);
    } catch (thrown) {
      this.errors.add(thrown);
    }
  }
}
