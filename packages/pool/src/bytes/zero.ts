/** Zeroes `bytes` bytes at `address`. Both are multiples of 4. */
export function zeroWords(i32: Int32Array, address: number, bytes: number): void {
  const start = address >>> 2;
  const end = start + (bytes >>> 2);
  // A call to `fill` costs as much as a loop over this many.
  if (bytes > 128) i32.fill(0, start, end);
  else for (let word = start; word < end; word++) i32[word] = 0;
}
