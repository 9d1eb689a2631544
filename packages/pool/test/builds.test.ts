import { createMemory, createPool, struct, u8 } from "@offheap/pool";
import { expect, test } from "vitest";
import { debug, thrown } from "../../../test/support/index.js";

test("the export condition picks the build", () => {
  const pool = createPool(createMemory(), struct("Byte", { value: u8 }));
  const overflow = () => pool.view(pool.alloc({ value: 257 })).value;
  if (debug) expect(thrown(overflow)).toBeInstanceOf(RangeError);
  else expect(overflow()).toBe(1);
});
