import type { DescMessage, JsonObject, Message } from "@bufbuild/protobuf";
import type { GenMessage } from "@bufbuild/protobuf/codegenv2";
import { type Duration, DurationSchema, type Timestamp, TimestampSchema, type Value } from "@bufbuild/protobuf/wkt";
import { createMemory, u32 } from "@offheap/pool";
import { type MessageValue, type ReusableMessage, reusableMessage } from "@offheap/protobuf";
import { type Bytes, createManager, createResource, ensure, list, message, type Reusable } from "@offheap/reusable";
import { expectTypeOf } from "vitest";

/** As protoc-gen-es writes it. */
type Node = Message<"Node"> & {
  id: number;
  size: bigint;
  name: string;
  body: Uint8Array;
  rank?: number | undefined;
  dryRun?: boolean | undefined;
  at?: Timestamp | undefined;
  json?: JsonObject | undefined;
  children: Node[];
  tags: string[];
  spans: { [key: number]: Duration };
  counts: { [key: string]: number };
  choice: { value: string; case: "label" } | { value: Node; case: "chosen" } | { case: undefined; value?: undefined };
};
declare const NodeSchema: GenMessage<Node>;

const type = reusableMessage(NodeSchema);
const resource = createResource(createMemory());
const node = type.create(resource);
const bytes = new Uint8Array();

expectTypeOf(type).toEqualTypeOf<ReusableMessage<Node>>();
expectTypeOf(type).toExtend<Reusable<MessageValue<Node>>>();
expectTypeOf(createManager(createMemory(), type).acquire().value).toEqualTypeOf<MessageValue<Node>>();
expectTypeOf(type.decode(bytes, node, { maxDepth: 5, maxBytes: 9 })).toEqualTypeOf<MessageValue<Node>>();
expectTypeOf(type.toMessage(node)).toEqualTypeOf<Node>();
expectTypeOf(type.encode(node)).toEqualTypeOf<Uint8Array<ArrayBuffer>>();
expectTypeOf(type.encodeInto(node, bytes, 1)).toEqualTypeOf<number>();

expectTypeOf(node.id).toEqualTypeOf<number>();
expectTypeOf(node.size).toEqualTypeOf<bigint>();
expectTypeOf(node.name).toEqualTypeOf<string>();
expectTypeOf(node.body).toEqualTypeOf<Bytes>();
expectTypeOf(node.$unknown).toEqualTypeOf<Bytes>();
expectTypeOf(node.rank).toEqualTypeOf<number | undefined>();
expectTypeOf(node.at).toEqualTypeOf<MessageValue<Timestamp> | undefined>();
expectTypeOf(ensure(node, "at").seconds).toEqualTypeOf<bigint>();
expectTypeOf(ensure(node, "json").fields.get(0).value).toEqualTypeOf<MessageValue<Value>>();
expectTypeOf(node.children.add().children.get(0).name).toEqualTypeOf<string>();
expectTypeOf(node.tags.get(0)).toEqualTypeOf<string>();
expectTypeOf(node.tags.add()).toEqualTypeOf<Bytes>();
expectTypeOf(node.spans.get(0).key).toEqualTypeOf<number>();
expectTypeOf(node.spans.get(0).value).toEqualTypeOf<MessageValue<Duration>>();
expectTypeOf(node.counts.get(0).value).toEqualTypeOf<number>();

if (node.choice.case === "label") expectTypeOf(node.choice.value).toEqualTypeOf<string>();
expectTypeOf(node.choice.select("chosen").id).toEqualTypeOf<number>();
node.choice.set("chosen", { id: 1 });
node.counts.push({ key: "a", value: 1 });
node.children.push({ name: bytes, at: { nanos: 1 }, children: [node], choice: { case: "label", value: "a" } });

const batch = message("Batch", { id: u32, nodes: list(type) }).create(resource);
type.decode(bytes, batch.nodes.add());

declare const loaded: DescMessage;
expectTypeOf(reusableMessage(loaded).create(resource).anything).toEqualTypeOf<unknown>();

expectTypeOf(node.dryRun).toEqualTypeOf<boolean | undefined>();
expectTypeOf(node.counts.lookup("a")).toEqualTypeOf<number | undefined>();
expectTypeOf(node.spans.lookup(1)).toEqualTypeOf<MessageValue<Duration> | undefined>();
expectTypeOf(type.fromMessage(type.toMessage(node), node)).toEqualTypeOf<MessageValue<Node>>();
node.children.push(type.toMessage(node));
node.children.set(0, { at: {} as Timestamp });
node.spans.put(1, {} as Duration);
type.decode(node.body, node, { maxMemory: 1 });

// @ts-expect-error: a message of another type
node.spans.put(1, {} as Timestamp);
// @ts-expect-error: this map's keys are numbers
node.spans.has("1");
// @ts-expect-error: a message, not its descriptor
reusableMessage(type.toMessage(node));
// @ts-expect-error: a value of another schema
type.encode(reusableMessage(TimestampSchema).create(resource));
// @ts-expect-error: a protobuf-es message is not a reusable one
reusableMessage(DurationSchema).encode({} as Duration);
// @ts-expect-error: no such option
type.decode(bytes, node, { depth: 1 });
// @ts-expect-error: no such field
node.missing;
// @ts-expect-error: 64 bits take a bigint
node.size = 1;
// @ts-expect-error: no such case
node.choice.select("other");
// @ts-expect-error: the wrong type for this case
node.choice.set("label", 1);
// @ts-expect-error: the wrong type for this map's values
node.counts.push({ key: "a", value: "1" });
