import { show, wrongType } from "../arguments.js";
import type { Field, Struct } from "../struct/api.js";
import type { LiveBits, StructCode, Visit } from "../struct/codec.js";
import { f32, f64, i8, i16, i32, i64, u8, u16, u32, u64 } from "../struct/fields.js";
import { checkFit } from "../struct/fit.js";
import { arrayNameOf, shiftOf } from "../struct/scalars.js";
import type { FreeLog } from "../view/guard-api.js";
import type { PoolCore } from "./core.js";
import { iterate } from "./walk.js";

// Work on all of a pool's records. It reads the bitmap a word at a time, which leaves a short loop for the optimiser.

function forEachChunk(core: PoolCore, visit: (run: LiveBits) => void): void {
  const { slots } = core;
  const { bits, shift } = slots;
  core.checkOpen();
  for (const chunk of slots.chunks) {
    // A chunk that was given back during the walk may now hold another pool's blocks.
    if (slots.chunks[slots.chunkIndexFrom(chunk.start)] !== chunk) continue;
    // The sanitizer keeps slots marked that are not the user's, so the debug build trusts no bit.
    const stamp = DEBUG ? -1 : (slots.log as FreeLog).stamp;
    visit({
      bits,
      shift,
      firstWord: chunk.start >>> (shift + 5),
      endWord: ((chunk.end - 1) >>> (shift + 5)) + 1,
      stamp,
    });
  }
}

export function forEachView(core: PoolCore, code: StructCode, visit: Visit): void {
  if (typeof visit !== "function") throw wrongType("forEachView's argument", "a function", visit);
  const { slots } = core;
  const isLive = (block: number): boolean => slots.isLive(block);
  forEachChunk(core, (run) => code.visitLive(run, slots.log as FreeLog, isLive, visit));
}

/** The field that a typed array's elements are like. */
function elementOf(target: unknown): Field | undefined {
  const elements: Record<string, Field> = {
    Uint8Array: u8,
    Uint8ClampedArray: u8,
    Int8Array: i8,
    Uint16Array: u16,
    Int16Array: i16,
    Uint32Array: u32,
    Int32Array: i32,
    Float32Array: f32,
    Float64Array: f64,
    BigUint64Array: u64,
    BigInt64Array: i64,
  };
  return ArrayBuffer.isView(target) ? elements[(target as Uint8Array)[Symbol.toStringTag]] : undefined;
}

function isBig({ kind }: Field): boolean {
  return kind === "u64" || kind === "i64";
}

export function gather(core: PoolCore, struct: Struct, key: string, target: Uint8Array): number {
  const offset = struct.offsetOf(key);
  const field = struct.fields[key];
  const label = `${struct.name}.${key}`;
  const name = arrayNameOf(field);
  const kind = field.kind === "owning" ? "a string, a vector or a nullable" : `a ${field.kind}`;
  if (name !== field.kind) throw new TypeError(`gather takes a field of numbers, but ${label} is ${kind}`);
  const element = elementOf(target);
  if (element === undefined || isBig(element) !== isBig(field)) {
    throw wrongType("gather's target", `a typed array of ${isBig(field) ? "bigints" : "numbers"}`, target);
  }
  const live = core.slots.inUse();
  if (target.length < live) {
    throw new RangeError(`gather's target has room for ${show(target.length)} values, but ${live} blocks are live`);
  }

  const words = core.slots.space.backing.raw()[name] as Uint8Array;
  const shift = shiftOf(field);
  if (element !== field && element !== f64) {
    const what = `To fit gather's target, ${label}`;
    for (const block of iterate(core.walk())) {
      const value = words[(block + offset) >>> shift];
      checkFit(what, element, value);
      if (element === f32 && field !== f64 && Math.fround(value) !== value) {
        throw new RangeError(`${label} is ${value}, which a Float32Array would round. Use a Float64Array.`);
      }
    }
  }
  let done = 0;
  forEachChunk(core, ({ bits, shift: granule, firstWord, endWord }) => {
    let at = done;
    for (let word = firstWord; word < endWord; word++) {
      for (let rest = bits[word]; rest !== 0; rest &= rest - 1) {
        const block = ((word << 5) | (31 - Math.clz32(rest & -rest))) << granule;
        if (!DEBUG || core.slots.isLive(block >>> 0)) target[at++] = words[(block + offset) >>> shift];
      }
    }
    done = at;
  });
  return live;
}
