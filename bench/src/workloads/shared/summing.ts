import type { Loop } from "../../harness/benchmark.js";

/** A batch calls `step` with each number below `operations`. The checksum is the sum of one batch's results. */
export function summing(operations: number, step: (i: number) => number): Loop {
  let checksum = 0;
  return {
    operations,
    batch() {
      let sum = 0;
      for (let i = 0; i < operations; i++) sum = (sum + step(i)) | 0;
      checksum = sum;
    },
    checksum: () => checksum,
  };
}
