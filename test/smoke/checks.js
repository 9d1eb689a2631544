// Runs unchanged in every runtime, so it uses only the language and the Web's APIs. It reports what it sees, and
// test/support/smoke.ts says what that should be.
import { fromBinary } from "@bufbuild/protobuf";
import { FileDescriptorProtoSchema } from "@bufbuild/protobuf/wkt";
import { createCache } from "@offheap/cache";
import { assertNoLeaks, DIAGNOSTICS, track, verify } from "@offheap/diagnostics";
import { string, vector } from "@offheap/fields";
import { createCollector } from "@offheap/gc";
import { createMap } from "@offheap/map";
import { createHeap, createMemory, createPool, f64, ref, struct, u32, u64, utf8, wrapMemory } from "@offheap/pool";
import { reusableMessage } from "@offheap/protobuf";
import { createRefCounter } from "@offheap/refcount";
import { createManager, list, message, text } from "@offheap/reusable";
import { createScopeStack } from "@offheap/scope-stack";

const City = struct("City", { name: utf8(24), area: f64, id: u64 });
const Link = struct("Link", { id: u32, next: ref("Link") });

/** Long enough for `TextEncoder` and `TextDecoder` to be used, and not only the loops for short text. */
export const LONG_TEXT = "Zürich 東京 🌍 ".repeat(40);

function codeOf(action) {
  try {
    action();
    return "no error";
  } catch (error) {
    return error.code ?? error.name;
  }
}

function leased(manager, use) {
  const lease = manager.acquire();
  try {
    return use(lease.value);
  } finally {
    lease[Symbol.dispose]();
  }
}

function nameAfterGrowth() {
  const wasm = new WebAssembly.Memory({ initial: 1 });
  const cities = createPool(wrapMemory(wasm, { grow: true }), City);
  const city = cities.view(cities.alloc({ name: "Tromsø" }));
  wasm.grow(1);
  return city.name;
}

const CHECKS = {
  "@offheap/pool"(memory) {
    const cities = createPool(memory, City);
    const handle = cities.alloc({ name: "東京", area: 1.5, id: 2n ** 63n });
    const city = cities.view(handle);
    city.area *= 2;
    const fields = [city.name, city.area, String(city.id)];
    cities.free(handle);

    const block = createHeap(memory).alloc(2000);
    return {
      fields,
      secondFree: codeOf(() => cities.free(handle)),
      textSurvives: memory.readString(block, memory.writeString(block, LONG_TEXT, 2000)) === LONG_TEXT,
      afterGrowth: nameAfterGrowth(),
    };
  },

  "@offheap/fields"(memory) {
    const notes = createPool(memory, struct("Note", { lines: vector(string()) }));
    const { lines } = notes.view(notes.alloc({ lines: ["a", "é"] }));
    lines.push(LONG_TEXT);
    return { textSurvives: lines.pop() === LONG_TEXT, lines: [...lines] };
  },

  "@offheap/map"(memory) {
    const map = createMap(memory);
    for (let i = 0; i < 5000; i++) map.set(`ключ ${i}`, i);
    map.set(LONG_TEXT, 1);
    map.set(Uint8Array.of(1, 2), 2);
    map.set(0.5, 3);
    map.delete("ключ 7");
    const found = ["ключ 4999", LONG_TEXT, Uint8Array.of(1, 2), 0.5].map((key) => map.get(key));
    return { size: map.size, found, hasDeleted: map.has("ключ 7") };
  },

  "@offheap/cache"(_memory, options) {
    const cache = createCache({ maxBytes: 2 ** 20, ...options });
    for (let i = 0; i < 5000; i++) cache.set(`ключ ${i}`, LONG_TEXT);
    cache.set(0.5, Uint8Array.of(1, 2), 60_000);
    const seen = {
      textSurvives: cache.get("ключ 4999") === LONG_TEXT,
      bytes: [...cache.get(0.5)],
      hasOldest: cache.has("ключ 0"),
    };
    cache.dispose();
    return seen;
  },

  "@offheap/scope-stack"(memory) {
    const stack = createScopeStack(memory);
    const ended = [];
    const thrown = codeOf(() =>
      stack.scope(() => {
        const path = stack.cString("carte-é.bin");
        stack.defer(() => ended.push(memory.readCString(path)));
        stack.use({ [Symbol.dispose]: () => ended.push("used") });
        throw new EvalError("from the scope");
      }),
    );
    return { ended, thrown, usedBytes: stack.stats().usedBytes };
  },

  "@offheap/refcount"(memory) {
    const counter = createRefCounter(memory);
    const destroyed = [];
    const links = counter.of(Link, { destroy: (link) => destroyed.push(link.id) });
    const tail = links.alloc({ id: 1 });
    const head = links.alloc({ id: 2, next: tail });
    const count = counter.count(tail);
    counter.release(tail);
    counter.release(head);
    return { count, destroyed, live: counter.stats().live };
  },

  "@offheap/gc"(memory) {
    const gc = createCollector(memory);
    const links = gc.of(Link);
    const loop = gc.scope(() => {
      const first = links.alloc();
      links.view(first).next = links.alloc({ next: first });
      for (let i = 0; i < 1000; i++) links.alloc();
      return gc.retain(first);
    });
    gc.step(1);
    gc.collect();
    const rooted = gc.stats().live;
    gc.release(loop);
    gc.collect();
    return { rooted, released: gc.stats().live };
  },

  "@offheap/reusable"(memory) {
    const Reply = message("Reply", { id: u32, hits: list(message("Hit", { title: text() })) });
    const replies = createManager(memory, Reply, { rebuildEvery: 2 });
    return [[LONG_TEXT, "b"], ["é"], []].map((titles) =>
      leased(replies, (reply) => {
        for (const title of titles) reply.hits.add().title = title;
        return Array.from(reply.hits, (hit, i) => hit.title === titles[i]);
      }),
    );
  },

  "@offheap/protobuf"(memory) {
    const File = reusableMessage(FileDescriptorProtoSchema);
    return leased(createManager(memory, File), (file) => {
      const { name } = File.decode(Uint8Array.of(0x0a, 2, 0xc3, 0xa9), file);
      file.dependency.push(LONG_TEXT);
      const { dependency } = fromBinary(FileDescriptorProtoSchema, File.encode(file));
      return { name, textSurvives: dependency[0] === LONG_TEXT };
    });
  },

  "@offheap/diagnostics"(memory) {
    const cities = createPool(memory, City);
    assertNoLeaks(memory, () => cities.free(cities.alloc()));
    const leakIsCaught = codeOf(() => assertNoLeaks(memory, () => cities.alloc())) !== "no error";
    if (!DIAGNOSTICS) return { leakIsCaught, track: codeOf(() => track(memory)) };

    const tracker = track(memory);
    // A bundler moves this line, so an error made on it says where it is.
    const [, { stack }] = [cities.alloc(), new Error()];
    const leaks = tracker.leaks().map(({ name, file, line }) => ({ name, isHere: stack.includes(`${file}:${line}:`) }));
    tracker.stop();
    return { leakIsCaught, leaks, problems: verify(memory) };
  },
};

/** What each package did, in a new Memory with these options. */
export function checkPackages(options) {
  const seen = {};
  for (const [name, check] of Object.entries(CHECKS)) {
    const memory = createMemory(options);
    seen[name] = check(memory, options);
    memory.dispose();
  }
  return seen;
}
