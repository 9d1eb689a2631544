export type { EntryPoint, Observer, OwnerChecks, OwnerSurvey, Problem } from "./api.js";
export { addChecks, findProblems, survey } from "./checks.js";
export { freeCount, freeListHead, freeListNext } from "./free-list.js";
export { guardBlock, guardBytes, noteReuse } from "./own-blocks.js";
export { noteAlloc, noteFree, observe, traced, traceMembers } from "./watch.js";
