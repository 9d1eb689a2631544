// The program that protobuf's conformance runner drives. Each request and response follows its 32-bit length.
import { readFileSync, readSync, writeSync } from "node:fs";
import { create, createFileRegistry, fromBinary, toBinary } from "@bufbuild/protobuf";
import { FileDescriptorSetSchema } from "@bufbuild/protobuf/wkt";
import { createMemory } from "@offheap/pool";
import { reusableMessage } from "@offheap/protobuf";
import { createResource } from "@offheap/reusable";

const BINARY = 1;
const registry = createFileRegistry(fromBinary(FileDescriptorSetSchema, readFileSync(process.argv[2])));
const [Request, Response] = ["Request", "Response"].map((name) =>
  registry.getMessage(`conformance.Conformance${name}`),
);
const resource = createResource(createMemory());

/** One value serves every test of its type, so what one test leaves behind shows in the next. */
const opened = new Map();

function answer({ messageType, payload, requestedOutputFormat }) {
  const schema = registry.getMessage(messageType);
  if (payload.case !== "protobufPayload" || requestedOutputFormat !== BINARY || !schema)
    return { case: "skipped", value: "not the binary format" };
  if (!opened.has(schema)) {
    const type = reusableMessage(schema);
    opened.set(schema, { type, value: type.create(resource) });
  }
  const { type, value } = opened.get(schema);
  try {
    type.decode(payload.value, value);
  } catch (error) {
    return { case: error.message.startsWith("Cannot decode") ? "parseError" : "runtimeError", value: String(error) };
  }
  return { case: "protobufPayload", value: type.encode(value) };
}

function read(length) {
  const bytes = Buffer.alloc(length);
  for (let at = 0; at < length; ) {
    const count = readSync(0, bytes, at, length - at);
    if (count === 0) process.exit();
    at += count;
  }
  return bytes;
}

for (;;) {
  const request = fromBinary(Request, read(read(4).readUInt32LE()));
  const body = toBinary(Response, create(Response, { result: answer(request) }));
  const head = Buffer.alloc(4);
  head.writeUInt32LE(body.length);
  writeSync(1, Buffer.concat([head, body]));
}
