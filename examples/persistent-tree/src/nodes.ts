import { createMemory, f64, type Null, ref, struct, u32 } from "@offheap/pool";
import { createRefCounter, type Rc } from "@offheap/refcount";

export const counter = createRefCounter(createMemory());

export const nodes = counter.of(
  struct("Node", { key: f64, value: f64, left: ref("Node"), right: ref("Node"), height: u32 }),
);

/** An immutable map from numbers to numbers. `NULL` is the empty one. */
export type Tree = Rc<"Node"> | Null;
