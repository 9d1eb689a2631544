import { attachCache, createCache } from "@offheap/cache";
import { attachPool, createMemory, createSharedPool, struct, utf8 } from "@offheap/pool";
import { attachRefCounter, createSharedRefCounter } from "@offheap/refcount";

const Note = struct("Note", { text: utf8(1024) });
/** The writes that each thread makes to one key of the cache at the same time. */
const CONTENDED = 20_000;

/** The worker's half: it answers each note in a new block, and gives up the ones that it was sent. */
export function answer({ poolToken, counterToken, cacheToken, note, counted }) {
  const notes = attachPool(poolToken, Note);
  const counter = attachRefCounter(counterToken, Note);
  const reply = notes.alloc({ text: `${notes.view(note).text}+${counter.view(counted).text}` });
  notes.free(note);
  counter.release(counted);
  const cache = attachCache(cacheToken);
  for (let i = 0; i < CONTENDED; i++) cache.set("answer", cache.get("question"));
  cache.dispose();
  notes.dispose();
  counter.dispose();
  return reply;
}

/** Hands text to a Web Worker by handle, and reads its reply from the same memory. */
export async function checkThreads(text) {
  const memory = createMemory({ shared: true });
  const notes = createSharedPool(memory, Note, { capacity: 64 });
  const counter = createSharedRefCounter(memory, Note, { capacity: 64 });
  const counted = counter.retain(counter.alloc({ text: "é" }));
  const cache = createCache({ maxBytes: 2 ** 20, shared: true }).set("question", text);

  const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
  let timer;
  const reply = await new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = ({ message }) => reject(new Error(`The worker failed: ${message}`));
    worker.postMessage({
      poolToken: notes.share(),
      counterToken: counter.share(),
      cacheToken: cache.share(),
      note: notes.alloc({ text }),
      counted,
    });
    // A browser starts a worker only while the main thread is idle, and that thread may not sleep on a lock.
    timer = setInterval(() => {
      for (let i = 0; i < CONTENDED; i++) cache.set("answer", text);
    }, 10);
  }).finally(() => {
    clearInterval(timer);
    worker.terminate();
  });

  return {
    textSurvives: notes.view(reply).text === `${text}+é`,
    live: notes.stats().live,
    count: counter.count(counted),
    cached: cache.get("answer") === text && cache.stats().hits > CONTENDED,
  };
}
