import type { Store } from "@offheap/reusable/layout";
import { EXPANSION, FREE_BYTES } from "../codes.js";
import { Keys } from "./keys.js";
import { Reader } from "./reader.js";

/** The state of one decode. */
export class Decoder extends Reader {
  readonly keys = new Keys();
  /**
   * The bytes that its nested messages may still take. They count whether or not the value has room for them already, so an
   * input is refused or taken whatever came before it.
   */
  budget = 0;
  private name = "";
  private inputBytes = 0;
  private maxBudget = 0;
  private maxGrowth = 0;

  limit(store: Store, name: string, inputBytes: number, maxMemory: number | undefined): void {
    this.name = name;
    this.inputBytes = inputBytes;
    this.budget = this.maxBudget = maxMemory ?? FREE_BYTES + EXPANSION * inputBytes;
    this.maxGrowth = maxMemory ?? store.memory.maxBytes / 2;
    store.limit(this.maxGrowth, this.refusal);
  }

  private readonly refusal = (): Error => {
    const bytes = this.budget < 0 ? this.maxBudget : this.maxGrowth;
    return new RangeError(
      `Cannot decode ${this.name}: its ${this.inputBytes} bytes would take more than ${bytes} bytes of the Memory. ` +
        "If you trust the input, raise maxMemory",
    );
  };
}
