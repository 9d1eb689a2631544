import { createRequire } from "node:module";
import { brotliDecompressSync } from "node:zlib";
import { ptr, struct, u32, wrapMemory } from "@offheap/pool";
import { scratch } from "@offheap/scope-stack";
import { expect, test } from "vitest";

const wasm = createRequire(import.meta.url)("brotli-wasm").__wasm;
const { __wbindgen_malloc: malloc, __wbindgen_free: free } = wasm;
const Result = struct("Result", { data: ptr(), length: u32, error: u32, failed: u32 });
const Step = struct("Step", { object: ptr(), error: u32, failed: u32 });

/** The module frees it. */
function handOver(memory, bytes) {
  const input = malloc(bytes.length, 1);
  memory.bytes(input, bytes.length).set(bytes);
  return [input, bytes.length];
}

function takeBack(stack, { data, length }) {
  stack.defer(() => free(data, length, 1));
  return stack.memory.bytes(data, length).slice();
}

/** Only the stream takes its quality as a number. The default is a hundred times as slow. */
function compress(memory, bytes) {
  return scratch(memory).scope((stack) => {
    const stream = stack.adopt(wasm.compressstream_new(1, 1), wasm.__wbg_compressstream_free);
    function step(input, length) {
      const [done, result] = [stack.out(Step), stack.out(Result)];
      wasm.compressstream_compress(done, stream, input, length, 1024);
      expect(done.value.failed).toBe(0);
      wasm.__wbg_get_brotlistreamresult_buf(result, stack.adopt(done.value.object, wasm.__wbg_brotlistreamresult_free));
      return takeBack(stack, result.value);
    }
    return Buffer.concat([step(...handOver(memory, bytes)), step(0, 0)]);
  });
}

function decompress(memory, bytes) {
  return scratch(memory).scope((stack) => {
    const result = stack.out(Result);
    wasm.decompress(result, ...handOver(memory, bytes));
    expect(result.value.failed).toBe(0);
    return takeBack(stack, result.value);
  });
}

test("ten thousand round trips through a Rust module leave its heap flat", () => {
  const sizes = [];
  for (let thousand = 0; thousand < 10; thousand++) {
    using memory = wrapMemory(wasm.memory, { malloc, free });
    for (let trip = 0; trip < 1000; trip++) {
      const text = Buffer.from(`trip ${trip} `.repeat(trip % 9));
      const packed = compress(memory, text);
      const back = trip % 100 === 0 ? [brotliDecompressSync(packed)] : [];
      for (const bytes of [decompress(memory, packed), ...back]) expect(text.equals(bytes)).toBe(true);
    }
    sizes.push(wasm.memory.buffer.byteLength);
  }
  expect(sizes.at(-1)).toBe(sizes[1]);
});
