import { attachPool, NULL } from "@offheap/pool";
import { expect, test } from "vitest";
import { atEveryStep, attach, exhaust, heldBack, Job, pageOwner, sharedPool, times } from "./support.js";

test("a head of the stack that was popped and pushed back is not taken for unchanged", () => {
  atEveryStep(() => {
    const pool = sharedPool(4);
    const other = attach(pool);
    exhaust(pool.tryAlloc).forEach(pool.free);
    const held = [];
    return {
      action: () => held.push(pool.alloc()),
      meanwhile() {
        const first = other.alloc();
        held.push(other.alloc());
        other.free(first);
      },
      check() {
        held.push(...exhaust(pool.tryAlloc));
        expect([held.length, new Set(held).size]).toEqual([4, 4]);
      },
    };
  });
});

test("a block is not refused when another thread takes the last fresh one and frees it", () => {
  atEveryStep(() => {
    const pool = sharedPool(1);
    const other = attach(pool);
    let block = NULL;
    return {
      action: () => (block += pool.tryAlloc()),
      meanwhile: () => other.free(other.tryAlloc()),
      check: () => expect(block).toBe(pool.address),
    };
  });
});

test.each([8, 128, 2048])("a thread that stops at any step loses a bounded part of %i blocks", (capacity) => {
  atEveryStep(() => {
    const pool = sharedPool(capacity);
    const victim = attach(pool);
    const count = heldBack(capacity) + 2;
    const owned = new Set();
    let left: number[];
    let ownedThen: number[];
    return {
      action() {
        for (const round of ["fresh", "reused"]) {
          times(count, () => owned.add(victim.allocUnsafe()));
          for (const block of owned) {
            owned.delete(block);
            victim.free(block);
          }
          if (round === "fresh") victim.flush();
        }
      },
      meanwhile() {
        ownedThen = [...owned];
        left = exhaust(pool.tryAlloc);
        left.forEach(pool.free);
        pool.flush();
      },
      check() {
        const known = new Set([...left, ...ownedThen]);
        expect(known.size).toBe(left.length + ownedThen.length);
        expect(capacity - known.size).toBeLessThanOrEqual(Math.max(heldBack(capacity), 1));
      },
    };
  });
});

test("an attach that races the creator's dispose is refused, and holds no pages back", () => {
  atEveryStep(() => {
    const pool = sharedPool(4);
    const token = pool.share();
    let refusal: string;
    return {
      action() {
        try {
          attachPool(token, Job);
        } catch (error) {
          refusal = error.code;
        }
      },
      meanwhile: pool.dispose,
      check() {
        expect(refusal).toBe("ERR_DISPOSED");
        expect(pool.memory.tryAllocPages(pageOwner(), 255)).toBe(pool.address);
      },
    };
  });
});

test("a weak reference that races a free never reaches the slot's next block", () => {
  atEveryStep(() => {
    const pool = sharedPool(1);
    const other = attach(pool);
    const block = pool.alloc();
    const first = pool.weak(block);
    let second = NULL;
    return {
      action() {
        try {
          second = pool.weak(block);
        } catch (error) {
          expect(error.code).toBe("ERR_USE_AFTER_FREE");
        }
      },
      meanwhile: () => other.free(block),
      check() {
        other.weak(other.alloc());
        expect([first, second].map(pool.upgrade)).toEqual([NULL, NULL]);
      },
    };
  });
});

test("of two frees of one block, exactly one throws, wherever the second falls in the first", () => {
  atEveryStep(() => {
    const pool = sharedPool(1);
    const other = attach(pool);
    const block = pool.alloc();
    const codes = [];
    const freeIn = (thread) => () => {
      try {
        thread.free(block);
      } catch (error) {
        codes.push(error.code);
      }
    };
    return {
      action: freeIn(pool),
      meanwhile: freeIn(other),
      check: () => expect([codes, pool.tryAlloc(), pool.tryAlloc()]).toEqual([["ERR_DOUBLE_FREE"], block, NULL]),
    };
  });
});
