import type { Arena } from "../arena/arena.js";
import { arenaOf, codecOf, registerView, slotOf, VIEW_ACCESS, View } from "./view.js";

/** What a oneof's view asks of its codec. */
export interface OneofOperations {
  current(arena: Arena, slot: number): { readonly key: string } | undefined;
  readCurrent(arena: Arena, slot: number): unknown;
  set(arena: Arena, slot: number, key: unknown, value: unknown): void;
  select(arena: Arena, slot: number, key: unknown): unknown;
  reset(arena: Arena, slot: number): void;
}

export class OneofView extends View<OneofOperations> {
  get case(): string | undefined {
    return codecOf(this).current(arenaOf(this), slotOf(this))?.key;
  }

  get value(): unknown {
    return codecOf(this).readCurrent(arenaOf(this), slotOf(this));
  }

  set(key: string, value: unknown): void {
    codecOf(this).set(arenaOf(this), slotOf(this), key, value);
  }

  select(key: string): unknown {
    return codecOf(this).select(arenaOf(this), slotOf(this), key);
  }

  clear(): void {
    codecOf(this).reset(arenaOf(this), slotOf(this));
  }

  static {
    registerView(OneofView.prototype, VIEW_ACCESS, {
      name: "Oneof",
      keys: ["case", "value"],
      print: (oneof) => ({ case: oneof.case, value: oneof.value }),
    });
  }
}
