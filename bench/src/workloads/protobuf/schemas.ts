import { execFileSync } from "node:child_process";
import { createRequire } from "node:module";
import { createFileRegistry, fromBinary, type Message } from "@bufbuild/protobuf";
import type { GenMessage } from "@bufbuild/protobuf/codegenv2";
import { FileDescriptorSetSchema } from "@bufbuild/protobuf/wkt";

// Each library compiles the same .proto file in its own way. They are loaded late, so a process holds only its own.

export interface Codec<T> {
  decode(bytes: Uint8Array): T;
  /** The result may be overwritten by the next call. */
  encode(message: T): Uint8Array;
}

export function descriptorOf<T extends Message>(proto: string, name: T["$typeName"]): GenMessage<T> {
  const buf = createRequire(import.meta.url).resolve("@bufbuild/buf/bin/buf");
  const image = execFileSync(process.execPath, [buf, "build", proto, "-o", "-"]);
  return createFileRegistry(fromBinary(FileDescriptorSetSchema, image)).getMessage(name) as GenMessage<T>;
}

export async function protobufjsCodec<T extends object>(proto: string, name: string): Promise<Codec<T>> {
  const type = (await import("protobufjs")).default.loadSync(proto).lookupType(name);
  return { decode: (bytes) => type.decode(bytes) as T, encode: (message) => type.encode(message).finish() };
}

export async function pbfCodec<T>(proto: string, name: string): Promise<Codec<T>> {
  const { PbfReader, PbfWriter } = await import("pbf");
  const compiled = (await import("pbf/compile")).compile((await import("pbf/resolve")).resolve(proto));
  const [read, write] = ["read", "write"].map((verb) => compiled[verb + name.split(".").at(-1)]);
  const target = new Uint8Array(2 ** 24);
  return {
    decode: (bytes) => read(new PbfReader(bytes)),
    encode(message) {
      const writer = new PbfWriter(target);
      write(message, writer);
      return writer.finish();
    },
  };
}
