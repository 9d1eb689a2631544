import { throwChained } from "@offheap/pool";
import type { ObjectHeap } from "./heap.js";
import type { Callback } from "./object-type.js";
import { firstIn } from "./side-tables.js";

/** Errors past this many are only counted, since a program may never call `collect`. */
const MAX_ERRORS = 100;
/** More would shorten the steps, but let the heap outgrow its bound when small objects have finalizers. */
const FINALIZER_WORK = 5;

/** The phase that runs the finalizers of white objects. No block is freed until it is over. */
export class Finalizing {
  /** The cards below this one have still to be searched. */
  private card = 0;
  private readonly errors: unknown[] = [];
  private unkeptErrors = 0;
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
      const due = withFinalizer.cards[card] & (all ? -1 : ~marked[card]);
      if (due === 0) {
        this.card = withFinalizer.inPage[page] === 0 ? page * cardsInPage : card;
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

  /** Throws what finalizers have thrown since the last call. */
  throwErrors(): void {
    const errors = this.errors.splice(0);
    if (this.unkeptErrors > 0) {
      const advice = "Pass onError to createCollector to see each one";
      errors.unshift(new Error(`${this.heap.name}: ${this.unkeptErrors} more finalizers threw. ${advice}.`));
    }
    this.unkeptErrors = 0;
    throwChained(errors);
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
      else this.hold(error);
    } catch (thrown) {
      this.hold(thrown);
    }
  }

  private hold(error: unknown): void {
    if (this.errors.length < MAX_ERRORS) this.errors.push(error);
    else this.unkeptErrors++;
  }
}
