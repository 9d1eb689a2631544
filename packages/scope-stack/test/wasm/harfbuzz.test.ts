import { readFileSync } from "node:fs";
import { array, i32, NULL, struct, u32, wrapMemory } from "@offheap/pool";
import { scratch } from "@offheap/scope-stack";
import * as wrapper from "harfbuzzjs";
import { expect, test } from "vitest";

const installed = (path) => readFileSync(new URL(`../../../../node_modules/${path}`, import.meta.url));
const FONT = installed("dejavu-fonts-ttf/ttf/DejaVuSans.ttf");

const Feature = struct("hb_feature_t", { tag: u32, value: u32, start: u32, end: u32 });
const Info = struct("hb_glyph_info_t", { codepoint: u32, mask: u32, cluster: u32, rest: array(u32, 2) });
const Position = struct("hb_glyph_position_t", { xAdvance: i32, yAdvance: i32, xOffset: i32, yOffset: i32, rest: u32 });

function load() {
  const unused = () => {
    throw new Error("HarfBuzz has aborted");
  };
  const env = {
    _emscripten_runtime_keepalive_clear: unused,
    _abort_js: unused,
    _setitimer_js: unused,
    emscripten_resize_heap: (bytes) =>
      exports.memory.grow(Math.ceil((bytes - exports.memory.buffer.byteLength) / 65536)) >= 0,
  };
  const module = new WebAssembly.Module(installed("harfbuzzjs/dist/harfbuzz.wasm"));
  const { exports } = new WebAssembly.Instance(module, { env, wasi_snapshot_preview1: { proc_exit: unused } });
  exports.__wasm_call_ctors();
  return exports;
}

const hb = load();
const memory = wrapMemory(hb.memory, { malloc: hb.malloc, free: hb.free });

function shape(text, settings) {
  return scratch(memory).scope((stack) => {
    const blob = stack.adopt(hb.hb_blob_create(stack.copy(FONT), FONT.length, 1, NULL, NULL), hb.hb_blob_destroy);
    const face = stack.adopt(hb.hb_face_create(blob, 0), hb.hb_face_destroy);
    const font = stack.adopt(hb.hb_font_create(face), hb.hb_font_destroy);
    const buffer = stack.adopt(hb.hb_buffer_create(), hb.hb_buffer_destroy);
    const units = Uint16Array.from({ length: text.length }, (_, index) => text.charCodeAt(index));
    hb.hb_buffer_add_utf16(buffer, stack.copy(units), text.length, 0, text.length);
    hb.hb_buffer_guess_segment_properties(buffer);

    const features = stack.array(Feature, settings.length);
    for (const [index, [name, value]] of settings.entries())
      features.value.set(index, { tag: Buffer.from(name).readUInt32BE(), value, end: 2 ** 32 - 1 });
    hb.hb_shape(font, buffer, features, features.length);

    const count = stack.out(u32);
    const infos = memory.of(Info).array(hb.hb_buffer_get_glyph_infos(buffer, count), count.value);
    const positions = memory.of(Position).array(hb.hb_buffer_get_glyph_positions(buffer, count), count.value);
    return glyphsOf([...infos], [...positions]);
  });
}

function glyphsOf(infos, positions) {
  return infos.map(({ codepoint, cluster }, index) => {
    const { xAdvance, xOffset, yOffset } = positions[index];
    return [codepoint, cluster, xAdvance, xOffset, yOffset];
  });
}

function shapeByWrapper(text, settings) {
  const buffer = new wrapper.Buffer();
  buffer.addText(text);
  buffer.guessSegmentProperties();
  const features = settings.map(([name, value]) => new wrapper.Feature(name, value));
  wrapper.shape(new wrapper.Font(new wrapper.Face(new wrapper.Blob(FONT))), buffer, features);
  return glyphsOf(buffer.getGlyphInfos(), buffer.getGlyphPositions());
}

test.each([
  ["office AVATAR", [], 11],
  [
    "office AVATAR",
    [
      ["kern", 0],
      ["liga", 0],
    ],
    13,
  ],
  ["سلام عليكم", [], 9],
  ["", [], 0],
])("HarfBuzz shapes %j with the features %j as its own wrapper does", (text, settings, count) => {
  const glyphs = shape(text, settings);
  expect(glyphs).toHaveLength(count);
  expect(glyphs).toEqual(shapeByWrapper(text, settings));
});
