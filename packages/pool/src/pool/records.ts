import { show, wrongType } from "../arguments.js";
import type { Field, Struct } from "../struct/api.js";
import type { StructCode, Visit } from "../struct/codec.js";
import { f32, f64, i8, i16, i32, i64, u8, u16, u32, u64 } from "../struct/fields.js";
import { checkFit } from "../struct/fit.js";
import { arrayNameOf, shiftOf } from "../struct/scalars.js";
import type { FreeLog } from "../view/guard-api.js";
import type { PoolCore } from "./core.js";

// Work on all of a pool's records. They are listed a batch at a time, which leaves a short loop for the optimiser.

const BATCH = 512;
/** The batch that no walk is using. */
let idleBatch: Int32Array | undefined;

function forEachBatch(core: PoolCore, visit: (blocks: Int32Array, count: number) => void): void {
  const walk = core.walk();
  const batch = idleBatch ?? new Int32Array(BATCH);
  idleBatch = undefined;
  for (let count = walk.stepMany(batch); count > 0; count = walk.stepMany(batch)) visit(batch, count);
  idleBatch = batch;
}

export function forEachView(core: PoolCore, code: StructCode, visit: Visit): void {
  if (typeof visit !== "function") throw wrongType("forEachView's argument", "a function", visit);
  const { slots } = core;
  const isLive = (block: number): boolean => slots.isLive(block);
  forEachBatch(core, (blocks, count) => code.visitAll(blocks, count, slots.log as FreeLog, isLive, visit));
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
  if (name !== field.kind) throw new TypeError(`gather takes a field of numbers, but ${label} is a ${field.kind}`);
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
    forEachBatch(core, (blocks, count) => {
      for (let index = 0; index < count; index++) checkFit(what, element, words[(blocks[index] + offset) >>> shift]);
    });
  }
  let done = 0;
  forEachBatch(core, (blocks, count) => {
    for (let index = 0, at = done; index < count; index++) target[at++] = words[(blocks[index] + offset) >>> shift];
    done += count;
  });
  return done;
}
