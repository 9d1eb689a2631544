import { CLOSED } from "../pages/accounts.js";
import type { Space } from "../pages/space.js";
import { GENERATION, GENERATIONS, SLOTS, TARGET } from "../pages/weak-table.js";
import { PoolCore } from "../pool/core.js";
import type { Savable, SnapshotReader } from "./api.js";

function restoreSlot(space: Space, slot: number, reader: SnapshotReader): void {
  const { weaks } = space;
  const target = reader.word();
  const generation = reader.word();
  reader.check(generation + (target === 0 ? 0 : 1) <= GENERATIONS);
  if (slot === weaks.slots) weaks.addSlot();
  const owner = space.accountAt(target)?.owner;
  if (owner === undefined) {
    // Neither this Memory's old references nor the file's may come back to life.
    weaks.set(slot, GENERATION, Math.max(generation + (target === 0 ? 0 : 1), weaks.get(slot, GENERATION)));
    return;
  }
  if (weaks.get(slot, GENERATION) > generation + 1) {
    weaks.floors ??= new Map();
    weaks.floors.set(slot, weaks.get(slot, GENERATION));
  }
  weaks.set(slot, GENERATION, generation);
  weaks.link(slot, target);
  if (owner instanceof PoolCore) owner.quickId = CLOSED;
}

/** A Memory's weak references. They are restored after the blocks that they point at, and expire with those. */
export function savableWeaks(space: Space): Savable {
  const { weaks } = space;
  return {
    kind: "weak references",
    version: 1,
    shape() {
      space.checkOpen();
      return {};
    },
    isEmpty: () => true,
    saveEntries(writer) {
      const { slots } = weaks;
      writer.word(slots - 1);
      for (let slot = 1; slot < slots; slot++) {
        writer.word(weaks.get(slot, TARGET));
        writer.word(weaks.get(slot, GENERATION));
      }
    },
    release: () => weaks.expire(0, space.maxBytes),
    restoreEntries(reader) {
      const count = reader.word();
      reader.check(count < SLOTS);
      try {
        for (let slot = 1; slot <= count; slot++) restoreSlot(space, slot, reader);
      } finally {
        weaks.freeSlot = 0;
        for (let slot = weaks.slots - 1; slot > 0; slot--) if (weaks.get(slot, TARGET) === 0) weaks.list(slot);
      }
    },
  };
}
