import { type Field, type OwningContext, owningField, u8 } from "@offheap/pool";
import type { BytesField, VectorField } from "../api.js";
import { box } from "../box.js";
import { checkElement, readsAsView, vectors } from "../elements.js";
import { captureAll } from "./capture.js";
import { dataAt, lengthAt, Slots } from "./slots.js";
import { BytesView, VectorView } from "./view.js";

function vectorOf(element: Field, View: typeof VectorView): Field {
  const slot = readsAsView(element) ? box(element, false) : element;
  const field = owningField({
    size: 8,
    align: 4,
    describe: (value) => `vector(${value})`,
    block: dataAt,
    elements: {
      field: slot,
      count: lengthAt,
      first: dataAt,
      label: (label) => `An element of ${label}`,
      inCopy: (copy: unknown[]) => copy,
    },
    capture: captureAll,
    bind(context: OwningContext) {
      const slots = new Slots(context, element, slot.size);
      return {
        read: (address, block, guard, stamp) => new View(slots, address, block, guard, stamp),
        fill: (address, copy) => slots.fill(address, copy),
      };
    },
  });
  vectors.add(field);
  return field;
}

/** Any number of values of `field`. It is empty when new. */
export function vector<Element extends Field>(field: Element): VectorField<Element> {
  checkElement("vector", field);
  return vectorOf(field, VectorView) as VectorField<Element>;
}

/** A vector of `u8` that is copied out as a `Uint8Array`. */
export function bytes(): BytesField {
  return vectorOf(u8, BytesView) as BytesField;
}
