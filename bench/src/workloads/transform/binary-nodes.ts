import { ref, struct } from "@offheap/pool";
import { createRefCounter, type Rc } from "@offheap/refcount";
import { warmMemory } from "../shared/warm.js";

export const counter = createRefCounter(warmMemory());
export const nodes = counter.of(struct("Node", { left: ref("Node"), right: ref("Node") }));
export type Tree = Rc<"Node">;
