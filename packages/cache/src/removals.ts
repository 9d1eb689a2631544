import { createErrorChain } from "@offheap/pool";
import type { CacheKey, RemovalReason } from "./api.js";

/** Holds the calls to `onRemove` back until the cache is sound and unlocked. */
export class Removals {
  private keys: CacheKey[] = [];
  private reasons: RemovalReason[] = [];
  private delivering = false;
  private readonly onRemove: (key: CacheKey, reason: RemovalReason) => void;

  constructor(onRemove: Removals["onRemove"]) {
    this.onRemove = onRemove;
  }

  note(key: CacheKey, reason: RemovalReason): void {
    this.keys.push(key);
    this.reasons.push(reason);
  }

  forget(): void {
    if (this.keys.length > 0) this.keys.length = this.reasons.length = 0;
  }

  /** What a callback's own calls remove waits for the loop that is running, so callbacks never nest. */
  deliver(): void {
    if (this.keys.length === 0 || this.delivering) return;
    const { onRemove } = this;
    const errors = createErrorChain();
    this.delivering = true;
    try {
      while (this.keys.length > 0) {
        const { keys, reasons } = this;
        this.keys = [];
        this.reasons = [];
        errors.tryEach(keys.keys(), (index) => onRemove(keys[index], reasons[index]));
      }
    } finally {
      this.delivering = false;
    }
    errors.throwIfAny();
  }
}
