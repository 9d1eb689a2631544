export type {
  AttachOptions,
  Cache,
  CacheKey,
  CacheOptions,
  CacheStats,
  CacheToken,
  Codec,
  FetchOptions,
  RemovalReason,
  Stored,
} from "./api.js";
export { attachCache, createCache } from "./create.js";
