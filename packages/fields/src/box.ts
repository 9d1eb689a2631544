import { type Field, owningField } from "@offheap/pool";

// A value that has views lies in a block of its own, and the field is that block's address. So the value stays where it is
// when a vector moves, and its views end with it.

const blockAt = (u32: Uint32Array, address: number): number => u32[address >>> 2];
const countAt = (u32: Uint32Array, address: number): number => (u32[address >>> 2] === 0 ? 0 : 1);

/** It reads as `null` while it is empty. Only if it `isNullable` does a store of `null` or `undefined` leave it so. */
export function box(field: Field, isNullable: boolean): Field {
  const isAbsent = (value: unknown): boolean => isNullable && (value === null || value === undefined);
  return owningField({
    size: 4,
    align: 4,
    describe: (value) => (isNullable ? `nullable(${value})` : value),
    block: blockAt,
    viewed: true,
    elements: { field, count: countAt, first: blockAt, inCopy: (copy) => [copy] },
    capture: (_, value, element) => (isAbsent(value) ? null : element(value)),
    bind: ({ memory, element, alloc, guard }) => ({
      read(address) {
        const block = blockAt(memory.raw().u32, address);
        return block === 0 ? null : element.read(block, block, guard, guard.stamp);
      },
      fill(address, copy) {
        if (isAbsent(copy)) return;
        const block = alloc(field.size);
        memory.raw().u32[address >>> 2] = block;
        element.fill(block, copy);
      },
    }),
  });
}
