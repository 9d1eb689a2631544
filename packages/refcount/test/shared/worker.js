import assert from "node:assert";
import { attachRefCounter } from "@offheap/refcount";
import { Job, keepPace, randomFrom, serve } from "../../../pool/test/shared/thread.js";

serve({
  /** Releases each block once, after an upgrade or before one. Returns the stamps that it destroyed. */
  releaseAll({ token, blocks, weaks, holders, rounds, me }) {
    const destroyed = [];
    const counter = attachRefCounter(token, Job, {
      destroy({ stamp }) {
        assert.equal(Atomics.load(holders, stamp), 0, "a block was destroyed while a thread held it");
        destroyed.push(stamp);
      },
    });
    function release(round) {
      Atomics.sub(holders, round, 1);
      counter.release(blocks[round]);
    }
    function upgrade(round) {
      if (counter.upgrade(weaks[round]) === 0) return;
      Atomics.add(holders, round, 1);
      release(round);
    }
    for (let round = 0; round < blocks.length; round++) {
      keepPace(rounds, me, round);
      if (round % 3 === me) upgrade(round);
      release(round);
      upgrade(round);
    }
    counter.dispose();
    return destroyed;
  },

  /** Publishes weak references to short-lived blocks, and upgrades those of the others, while slots are reused. */
  churn({ token, id, board, deaths, each }) {
    const destroy = (view) => {
      Atomics.add(deaths, view.stamp, 1);
      view.seal = 0;
    };
    const counter = attachRefCounter(token, Job, { destroy });
    const random = randomFrom(id);
    const held = [];
    let upgraded = 0;
    for (let made = 0; made < each; made++) {
      const block = counter.alloc({ stamp: id * each + made });
      const weak = counter.weak(block);
      counter.view(block).seal = weak % 0xfffffffb;
      held.push(block);
      const seen = Number(Atomics.exchange(board, random(board.length), BigInt(weak)));
      const other = counter.upgrade(seen);
      if (other !== 0) {
        assert.equal(counter.view(other).seal, seen % 0xfffffffb, "an upgrade gave a dead block, or another");
        held.push(other);
        upgraded++;
      }
      for (const keep = random(4); held.length > keep; ) counter.release(held.shift());
    }
    held.forEach(counter.release);
    counter.dispose();
    return upgraded;
  },
});
