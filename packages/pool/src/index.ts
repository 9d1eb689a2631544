export type { Allocator } from "./allocator.js";
export { checkAlign, checkInteger, checkOptional, checkOptions, isBytes, wrongType, wrongValue } from "./arguments.js";
export type { RawArrays } from "./bytes/backing.js";
export { utf8Length } from "./bytes/text.js";
export { checkStackRoom } from "./call-stack.js";
export { createHeap, createMemory, createPool, wrapMemory } from "./create.js";
export { disposedError } from "./disposal.js";
export { createErrorChain, type ErrorChain, throwChained } from "./error-chain.js";
export { type ErrorCode, OffheapError, showAddress } from "./errors.js";
export { type Handle, NULL, type Null, type Pointer, type PointerView, type Weak } from "./handle.js";
export type { Heap, HeapAllocator, HeapStats } from "./heap/api.js";
export type { Memory, MemoryStats, TypedArrayType } from "./memory/api.js";
export { growSideTable } from "./memory/side-table.js";
export type { FieldAccess, OwnedElements, OwningContext, OwningDefinition } from "./owning/api.js";
export { owningField } from "./owning/field.js";
export { allocatorName, type BadHandleOptions, type PageOwner } from "./pages/owner.js";
export { checkMemory } from "./pages/registry.js";
export type { Pool, PoolStats, RawPool } from "./pool/api.js";
export { printAs } from "./print.js";
export type { Savable, SavableHeap, SnapshotReader, SnapshotWriter } from "./saving/api.js";
export { claimPages } from "./saving/claim.js";
export { SAVABLE, savableOf } from "./saving/savable.js";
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
  OwningField,
  OwningTypes,
  RefWalker,
  Struct,
  StructAccess,
  StructAlloc,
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
export type { FieldStorage, OwnedParts, Owning, StorageHost } from "./struct/storage-api.js";
export { struct } from "./struct/struct.js";
export type { CopiesAs, EndingScope, Plain, ViewKind } from "./view/api.js";
export { checkDestructor, checkSynchronous } from "./view/callbacks.js";
export { defineView } from "./view/define.js";
export { createFreeLog } from "./view/free-log.js";
export type { FreeLog, LoggedBlocks, ViewGuard } from "./view/guard-api.js";
export { addressOf, toObject, viewToJSON } from "./view/kind.js";
export { checkValues } from "./view/values.js";
