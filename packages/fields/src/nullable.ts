import { type Field, owningField } from "@offheap/pool";
import type { NullableField } from "./api.js";
import { box } from "./box.js";
import { checkElement, nullables, readsAsView } from "./elements.js";

/** The value, and after it a byte that is 1 while it is there. */
function flagged(field: Field): Field {
  const { size, align } = field;
  return owningField({
    size: size + align,
    align,
    describe: (value) => `nullable(${value})`,
    elements: {
      field,
      count: (u32, address) => (u32[(address + size) >>> 2] >>> (8 * (address + size))) & 1,
      first: (_, address) => address,
      inCopy: (copy) => [copy],
    },
    capture: (_, value) => value,
    bind: ({ memory, element }) => ({
      read: (address, block, guard, stamp) =>
        memory.raw().u8[(address + size) >>> 0] === 0 ? null : element.read(address, block, guard, stamp),
      fill(address, copy) {
        if (copy === null || copy === undefined) return;
        memory.raw().u8[(address + size) >>> 0] = 1;
        element.fill(address, copy);
      },
    }),
  });
}

/** A value of `field`, or `null`, which it is when new. A store of `undefined` makes it `null` too. */
export function nullable<Element extends Field>(field: Element): NullableField<Element> {
  checkElement("nullable", field);
  const result = nullables.has(field) ? field : readsAsView(field) ? box(field, true) : flagged(field);
  nullables.add(result);
  return result as NullableField<Element>;
}
