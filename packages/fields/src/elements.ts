import { type Field, struct } from "@offheap/pool";

/** The vectors and bytes made here, which read as views. */
export const vectors: WeakSet<Field> = /* @__PURE__ */ new WeakSet();
export const nullables: WeakSet<Field> = /* @__PURE__ */ new WeakSet();

/** Refuses what is no field, or has a tail. */
export function checkElement(maker: string, field: Field): void {
  if (typeof field === "function")
    throw new TypeError(`${maker} takes a field, but got a function. Call it, as in string().`);
  // The error is pool's own, since no member but the last may be a tail.
  struct(maker, { field, last: field });
}

/** Whether the field reads as a view of its own bytes. */
export function readsAsView(field: Field): boolean {
  return field.kind === "struct" || field.kind === "array" || vectors.has(field);
}
