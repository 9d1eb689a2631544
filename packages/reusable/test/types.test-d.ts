import { bool, createMemory, f32, type Handle, struct, toObject, u32, u64 } from "@offheap/pool";
import {
  type Bytes,
  blob,
  bytesOf,
  createManager,
  createResource,
  defineReusable,
  ensure,
  type InstanceOf,
  isSet,
  list,
  message,
  oneof,
  optional,
  text,
} from "@offheap/reusable";
import { expectTypeOf } from "vitest";

const Seen = defineReusable({
  create: (_, _capacity?: number) => new Set<string>(),
  clear: (set) => set.clear(),
  measure: (set, previous = 0) => Math.max(set.size, previous),
});
const Hit = message("Hit", { score: f32, title: text() });
const Tree = message("Tree", { id: u32, kids: list(() => Tree), next: optional(() => Tree) });
const Reply = message("Reply", {
  big: u64,
  body: blob(),
  at: struct("Point", { x: f32 }),
  hits: list(Hit),
  tags: list(text()),
  best: optional(Hit),
  note: optional(text()),
  flag: optional(bool, true),
  result: oneof({ code: u32, hit: Hit, reason: text() }),
  seen: Seen,
});
type HitValue = { score: number; title: string };

const memory = createMemory();
const resource = createResource(memory);
const lease = createManager(memory, Reply).acquire();
const reply = lease.value;

expectTypeOf(reply).toEqualTypeOf<InstanceOf<typeof Reply>>();
expectTypeOf(Reply.create(resource, Reply.measure(reply))).toEqualTypeOf(reply);
expectTypeOf(reply.big).toEqualTypeOf<bigint>();
expectTypeOf(reply.body).toEqualTypeOf<Bytes>();
expectTypeOf(reply.at.x).toEqualTypeOf<number>();
expectTypeOf(reply.hits.add()).toEqualTypeOf<HitValue>();
expectTypeOf(reply.hits.pop()).toEqualTypeOf<HitValue | undefined>();
expectTypeOf([...reply.tags]).toEqualTypeOf<string[]>();
expectTypeOf(reply.tags.add()).toEqualTypeOf<Bytes>();
expectTypeOf(reply.best).toEqualTypeOf<HitValue | undefined>();
expectTypeOf(reply.flag).toEqualTypeOf<boolean>();
expectTypeOf(reply.seen).toEqualTypeOf<Set<string>>();
expectTypeOf(reply.result.select("reason")).toEqualTypeOf<Bytes>();
expectTypeOf(ensure(reply, "best")).toEqualTypeOf<HitValue>();
expectTypeOf(ensure(reply, "note")).toEqualTypeOf<Bytes>();
expectTypeOf(bytesOf(reply.tags, 0)).toEqualTypeOf<Bytes>();
expectTypeOf(Tree.create(resource).kids.get(0).next?.id).toEqualTypeOf<number | undefined>();
expectTypeOf(createManager(memory, u32).acquire().value).toEqualTypeOf<{ value: number }>();
expectTypeOf(createManager(memory, Seen).capacity()).toEqualTypeOf<number>();
expectTypeOf(createManager(memory, Hit).scope((hit, by: number) => hit.score * by, 2)).toEqualTypeOf<number>();
expectTypeOf(resource.alloc(8)).toEqualTypeOf<Handle<"bytes", "resource">>();
if (reply.result.case === "hit") expectTypeOf(reply.result.value).toEqualTypeOf<HitValue>();

reply.hits.push({ title: new Uint8Array(1) });
reply.hits.push(reply.hits.get(0));
reply.best = undefined;
reply.hits.sort((a, b) => a.score - b.score);
list(Reply).create(resource).push({ best: null, note: null });

const copy = toObject(reply);
expectTypeOf(copy.hits).toEqualTypeOf<HitValue[]>();
expectTypeOf(copy.body).toEqualTypeOf<Uint8Array>();
expectTypeOf(copy.best).toEqualTypeOf<HitValue | undefined>();
expectTypeOf(copy.at).toEqualTypeOf<{ x: number }>();
expectTypeOf(copy.result).toEqualTypeOf<
  | { case: "code"; value: number }
  | { case: "hit"; value: HitValue }
  | { case: "reason"; value: string }
  | { case: undefined; value: undefined }
>();
expectTypeOf(toObject(Tree.create(resource)).kids[0].next?.kids[0].id).toEqualTypeOf<number | undefined>();
reply.hits.push(copy.hits[0]);

// @ts-expect-error one value at a time
reply.tags.push("a", "b");
// @ts-expect-error only an optional can be null
reply.hits.push({ score: null });
Tree.create(resource).kids.push({ kids: [{ next: { id: 1 } }] });

// @ts-expect-error no such member
reply.hits.push({ titel: "" });
// @ts-expect-error a bigint
reply.big = 1;
// @ts-expect-error it may be absent
reply.best.score;
// @ts-expect-error another case's type
reply.result.set("code", "1");
// @ts-expect-error no such case
reply.result.select("other");
// @ts-expect-error no such member
isSet(reply, "other");
// @ts-expect-error a length changes through resize
reply.hits.length = 0;
// @ts-expect-error a lease keeps its value
lease.value = reply;
// @ts-expect-error another type's value
Reply.clear(Hit.create(resource));
// @ts-expect-error another type's capacity
createManager(memory, Seen, { capacity: "8" });
// @ts-expect-error a trait is missing
defineReusable({ create: () => 1, clear() {} });
// @ts-expect-error neither text nor a blob
bytesOf(reply, "big");
// @ts-expect-error another type's fallback
optional(u32, "1");
// @ts-expect-error a message takes no fallback
optional(Hit, 1);
