import { traced } from "@offheap/pool/debug";
import type { Frame } from "../api.js";
import { BY_HAND, BY_NEXT } from "./scope.js";
import type { Scopes } from "./scopes.js";

/** What `open` returns. */
export class OpenFrame implements Frame {
  readonly index: number;
  readonly #scopes: Scopes;
  readonly #serial: number;

  constructor(scopes: Scopes) {
    this.index = scopes.enter(BY_HAND);
    this.#scopes = scopes;
    this.#serial = scopes.stamp;
    if (DEBUG) this[Symbol.dispose] = traced(this[Symbol.dispose]);
  }

  /** Does nothing once the scope has begun to end, even if a newer one has its index. */
  [Symbol.dispose](): void {
    const scopes = this.#scopes;
    const scope = scopes.scopes[this.index - 1];
    const isOpen = this.index <= scopes.depth && scope.serial === this.#serial;
    if (isOpen && !scope.ending && scope.endedBy !== BY_NEXT) scopes.leave(this.index);
  }
}
