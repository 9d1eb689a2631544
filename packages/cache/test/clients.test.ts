import { createCache as createManager } from "cache-manager";
import Keyv5 from "keyv";
import { pack, unpack } from "msgpackr";
import { describe, expect, test } from "vitest";
import { cacheFor, fakeClock } from "./support.js";

// Keyv 6 needs Node 22.
const Keyv6 = Number.parseInt(process.versions.node, 10) >= 22 ? (await import("keyv6")).default : undefined;

describe.each([
  ["Keyv 5", Keyv5, {}],
  ["Keyv 6", Keyv6, { codec: { encode: JSON.stringify, decode: JSON.parse } }],
])("as the store of %s", (_, Keyv, options) => {
  test.runIf(Keyv)("it holds values for their ttl", async () => {
    const pass = fakeClock();
    const store = cacheFor(options);
    const keyv = new Keyv({ store });
    keyv.on("error", (error) => expect.unreachable(error.message));
    await keyv.set("ann", { name: "Ann", photo: Buffer.of(1, 2) });
    await keyv.set("bob", "Bob", 100);
    expect([await keyv.get(["ann", "bob", "cy"]), await keyv.has("bob")]).toEqual([
      [{ name: "Ann", photo: Buffer.of(1, 2) }, "Bob", undefined],
      true,
    ]);
    pass(101);
    expect([store.purge(), await keyv.get("bob")]).toEqual([1, undefined]);
    await keyv.set("cy", "Cy", 0.1);
    pass(1);
    expect([await keyv.get("cy"), store.purge()]).toEqual([undefined, 0]);
    expect([await keyv.delete("ann"), await keyv.delete("ann"), store.size]).toEqual([true, false, 0]);
  });

  test.runIf(Keyv)("it keeps namespaces apart", async () => {
    const store = cacheFor(options);
    const [users, pages] = ["users", "pages"].map((namespace) => new Keyv({ store, namespace }));
    await users.set("1", "Ann");
    await pages.set("1", "Home");
    expect([
      await users.get("1"),
      await pages.get("1"),
      [...store.keys()].map((key) => key.slice(0, 6)).sort(),
    ]).toEqual(["Ann", "Home", ["pages:", "users:"]]);
    await users.clear();
    expect(await users.get("1")).toBeUndefined();
  });
});

test("as the store of cache-manager, it wraps a loader and keeps a ttl", async () => {
  const pass = fakeClock();
  const store = cacheFor();
  const manager = createManager({ stores: [new Keyv5({ store, namespace: "app" })], ttl: 1000 });
  let loads = 0;
  const load = () => manager.wrap("user", async () => ({ load: ++loads }));
  expect([await load(), await load(), [...store.keys()]]).toEqual([{ load: 1 }, { load: 1 }, ["app:user"]]);
  await manager.mset([{ key: "a", value: 1, ttl: 5000 }]);
  pass(1001);
  expect([store.purge(), await load(), await manager.mget(["a", "b"])]).toEqual([1, { load: 2 }, [1, undefined]]);
  await manager.clear();
  expect(store.size).toBe(0);
});

test("msgpackr is a codec, and what it decodes is not changed by later calls", () => {
  const cache = cacheFor({ codec: { encode: pack, decode: unpack } });
  const user = { name: "Zoë", born: new Date(5), id: 2n ** 60n, photo: Uint8Array.of(1, 2, 3) };
  const read = cache.set("zoe", user).get("zoe");
  cache.set("zoe", { ...user, photo: Uint8Array.of(9, 9, 9) }).get("zoe");
  expect({ ...read, photo: Uint8Array.from(read.photo) }).toEqual(user);
});
