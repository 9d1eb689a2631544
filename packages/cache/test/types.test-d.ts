import { attachCache, type Cache, createCache } from "@offheap/cache";
import { expectTypeOf } from "vitest";

interface User {
  name: string;
}
const maxBytes = 2 ** 20;
const codec = { encode: JSON.stringify, decode: JSON.parse };

const plain = createCache({ maxBytes });
expectTypeOf(plain.get("key")).toEqualTypeOf<string | Uint8Array | undefined>();
// @ts-expect-error An object needs a codec.
plain.set("key", {});
// @ts-expect-error So does a cache of them.
createCache<User>({ maxBytes });
// @ts-expect-error So does an attachment.
attachCache<User>(plain.share());
const uneven = { encode: (user: User) => user.name, decode: (_: Uint8Array) => ({ name: "" }) };
// @ts-expect-error A codec's two halves must agree.
createCache<User>({ maxBytes, codec: uneven });

const users = createCache<User, string>({ maxBytes, codec, onRemove: (key) => key.toUpperCase() });
expectTypeOf(attachCache<User, string>(users.share(), { codec })).toEqualTypeOf<Cache<User, string>>();
expectTypeOf(users.fetch("ann", async (name) => ({ name }))).resolves.toExtend<User>();
expectTypeOf(users.fetch("ann", () => users.get("bob"))).resolves.toEqualTypeOf<User | undefined>();
expectTypeOf([...users]).toEqualTypeOf<[string, User][]>();

const inferred = createCache({
  maxBytes,
  codec: { encode: (user: User) => user.name, decode: (name: string) => ({ name }) },
});
expectTypeOf(inferred.get("ann")).toExtend<User | undefined>();
