import type { Memory } from "@offheap/pool";
import { findProblems, type Problem } from "@offheap/pool/debug";
import { notCompiled } from "./gate.js";

/** The broken invariants of the pages and of every allocator, and the writes that the sanitizer caught. */
export const verify: (memory: Memory) => Problem[] = DEBUG ? findProblems : /* @__PURE__ */ notCompiled("verify");
