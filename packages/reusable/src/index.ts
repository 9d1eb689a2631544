export type {
  BlobType,
  BuiltIn,
  Bytes,
  Capacity,
  InputOf,
  InstanceOf,
  KeyedList,
  Lease,
  List,
  ListType,
  Manager,
  ManagerStats,
  MessageType,
  Oneof,
  OneofType,
  OptionalType,
  Resource,
  ResourceStats,
  Reusable,
  TextType,
  ValueOf,
} from "./api.js";
export { createResource } from "./arena/resource.js";
export { createManager } from "./manager/manager.js";
export { blob, list, message, oneof, optional, text } from "./types/built-in.js";
export { bytesOf, ensure, isSet, unset } from "./types/members.js";
export { defineReusable, isReusable } from "./types/traits.js";
