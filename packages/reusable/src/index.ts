export type {
  BlobType,
  BuiltIn,
  Bytes,
  Capacity,
  InputOf,
  InstanceOf,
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
export { createManager } from "./manager.js";
export { bytesOf, ensure, isSet, unset } from "./members.js";
export { createResource } from "./resource.js";
export { defineReusable, isReusable } from "./traits.js";
export { blob, list, message, oneof, optional, text } from "./types.js";
