import assert from "node:assert";
import { attachPool } from "@offheap/pool";
import { Job, keepPace, randomFrom, serve } from "./thread.js";

serve({
  /**
   * Allocates and frees in bursts, until it has done `bursts` and `stop[0]` is set. `owners` has the id of each
   * block's holder. Through `mailboxes`, blocks go to other threads, which free them.
   */
  churn({ token, id, owners, mailboxes, most, bursts, stop, progress }) {
    const pool = attachPool(token, Job);
    const random = randomFrom(id);
    const indexOf = (block) => (block - pool.address) / pool.blockSize;
    const tally = { allocated: 0, refused: 0, foreign: 0 };
    const held = [];

    function take() {
      const block = pool.tryAlloc({ stamp: id, seal: ~id >>> 0 });
      if (block === 0) return tally.refused++;
      assert.equal(Atomics.exchange(owners, indexOf(block), id), 0, "a block has two owners");
      held.push(block);
      tally.allocated++;
    }
    function give(block) {
      const { stamp, seal } = pool.view(block);
      assert.equal(Atomics.exchange(owners, indexOf(block), 0), stamp, "a block was stamped by another thread");
      assert.equal(seal, ~stamp >>> 0);
      if (stamp !== id) tally.foreign++;
      pool.free(block);
    }

    for (let burst = 0; burst < bursts || Atomics.load(stop, 0) === 0; burst++) {
      for (let left = random(most - held.length + 1); left > 0; left--) take();
      for (let left = random(held.length + 1); left > 0; left--) {
        const block = mailboxes ? Atomics.exchange(mailboxes, random(mailboxes.length), held.pop()) : held.pop();
        if (block !== 0) give(block);
      }
      Atomics.add(progress, id, 1);
    }
    held.forEach(give);
    pool.dispose();
    return tally;
  },

  /** What came of freeing each block. */
  freeAll({ token, blocks, rounds, me }) {
    const pool = attachPool(token, Job);
    const outcomes = blocks.map((block, round) => {
      keepPace(rounds, me, round);
      try {
        pool.free(block);
        return "freed";
      } catch (error) {
        return error.code;
      }
    });
    pool.dispose();
    return outcomes;
  },

  shout({ token, job }) {
    const pool = attachPool(token, Job);
    const reply = pool.alloc({ title: pool.view(job).title.toUpperCase() });
    pool.free(job);
    pool.dispose();
    return reply;
  },
});
