export { checkAlign, checkInteger, checkOptional, checkOptions, wrongType, wrongValue } from "./arguments.js";
export { disposedError, type ErrorCode, OffheapError, showAddress, throwChained } from "./errors.js";
export { type Allocator, type Handle, NULL, type Null, type Pointer, type Weak } from "./handle.js";
export type { Heap, HeapAllocator, HeapStats } from "./heap/api.js";
export { createHeap } from "./heap/heap.js";
export type { BadHandleOptions, Memory, MemoryStats, PageOwner, RawArrays, TypedArrayType } from "./memory/api.js";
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
  BlockSource,
  BoolField,
  CodeBuilder,
  Field,
  Init,
  Input,
  LinkField,
  NumberField,
  RefWalker,
  Struct,
  StructAccess,
  StructHooks,
  TaggedField,
  TailField,
  Utf8Field,
  Value,
  View,
} from "./struct/api.js";
export { createCodeBuilder } from "./struct/code-builder.js";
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
export { checkFit } from "./struct/fit.js";
export { createRefWalker } from "./struct/refs.js";
export { struct } from "./struct/struct.js";
export type { CopiesAs, EndingScope, FreeLog, LoggedBlocks, Plain, ViewGuard, ViewKind } from "./view/api.js";
export { checkDestructor, checkSynchronous } from "./view/callbacks.js";
export { defineView } from "./view/define.js";
export { createFreeLog } from "./view/free-log.js";
export { addressOf, toObject, viewToJSON } from "./view/kind.js";
export { checkValues } from "./view/values.js";
