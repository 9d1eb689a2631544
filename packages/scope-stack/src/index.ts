export type { Frame, Out, Scoped, ScopedArray, ScopeStack, ScopeStackStats } from "./api.js";
export { scratch } from "./scratch.js";
export { createScopeStack } from "./stack.js";
