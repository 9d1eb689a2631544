export type { Frame, Out, Scoped, ScopedArray, ScopeStack, ScopeStackStats } from "./api.js";
export { createScopeStack, scratch } from "./stack.js";
