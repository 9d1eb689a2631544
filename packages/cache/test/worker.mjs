// A worker for threads.test.ts. It checks every value that it reads, and throws if one is torn or another key's.
import { parentPort, workerData } from "node:worker_threads";
import { attachCache } from "@offheap/cache";

const { token, role, seed, operations, gate } = workerData;
let removals = 0;
const cache = attachCache(token, { onRemove: () => removals++ });

function mixed() {
  const buffer = new Uint8Array(2 ** 17);
  let state = seed;
  let sets = 0;
  let hits = 0;
  const random = (limit) => {
    state = (Math.imul(state, 1103515245) + 12345) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
  // A value is its key, its length, and then one byte again and again.
  const view = new DataView(buffer.buffer);
  for (let done = 0; done < operations; done++) {
    const key = random(2) ? random(20) : random(5000);
    const choice = random(1000);
    if (choice < 450) {
      const length = 9 + random(choice < 3 ? 120_000 : choice < 30 ? 6000 : 400);
      buffer.fill(random(256), 8, length);
      view.setUint32(0, key);
      view.setUint32(4, length);
      cache.set(key, buffer.subarray(0, length), choice % 10 ? undefined : 1);
      sets++;
    } else if (choice < 500) {
      cache.delete(key);
    } else if (choice === 500 && random(20) === 0) {
      cache[random(5) ? "purge" : "clear"]();
    } else {
      const length = cache.getInto(key, buffer);
      if (length < 0) continue;
      hits++;
      const isEven = Buffer.compare(buffer.subarray(8, length - 1), buffer.subarray(9, length)) === 0;
      if (view.getUint32(0) !== key || view.getUint32(4) !== length || !isEven)
        throw new Error(`The value of ${key} is wrong`);
    }
  }
  return { sets, hits, removals };
}

/** A read of an entry that has a ttl asks the time while it holds the lock, so this clock keeps it until the gate opens. */
function stall() {
  const { now } = Date;
  Date.now = () => {
    parentPort.postMessage("holding");
    Atomics.wait(gate, 0, 0);
    return now();
  };
  return cache.get("timed");
}

if (role === "mixed") parentPort.postMessage("started");
parentPort.postMessage({ mixed, stall }[role]());
cache.dispose();
