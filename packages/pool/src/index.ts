export { checkAlign, checkInteger, checkOptional, checkOptions, wrongType, wrongValue } from "./arguments.js";
export { checkSynchronous, disposedError, type ErrorCode, OffheapError, showAddress, throwChained } from "./errors.js";
export { type Allocator, type Handle, NULL, type Null, type Pointer, type Weak } from "./handle.js";
export type { Heap, HeapAllocator, HeapStats } from "./heap/api.js";
export { createHeap } from "./heap/heap.js";
export type { Memory, MemoryStats, PageOwner, RawArrays, TypedArrayType } from "./memory/api.js";
export { createMemory } from "./memory/memory.js";
export { allocatorName, checkMemory } from "./memory/space.js";
export { utf8Length } from "./memory/text.js";
export { wrapMemory } from "./memory/wrap.js";
export type { Pool, PoolStats, RawPool } from "./pool/api.js";
export { createPool } from "./pool/pool.js";
export type { PoolToken, SharedPool, SharedPoolStats } from "./shared/api.js";
export { attachPool, createSharedPool } from "./shared/pool.js";
export type {
  ArrayField,
  ArrayView,
  BigIntField,
  BoolField,
  Field,
  Init,
  Input,
  LinkField,
  NumberField,
  Struct,
  StructAccess,
  StructHooks,
  TaggedField,
  TailField,
  Utf8Field,
  Value,
  View,
} from "./struct/api.js";
export {
  array,
  bool,
  f32,
  f64,
  i8,
  i16,
  i32,
  i64,
  ptr,
  ref,
  tagged,
  tail,
  u8,
  u16,
  u32,
  u64,
  utf8,
  weakRef,
} from "./struct/fields.js";
export { struct } from "./struct/struct.js";
export { addressOf } from "./struct/view.js";
