import type { Space } from "../pages/space.js";

const bitmapsBySpace = /* @__PURE__ */ new WeakMap<Space, Int32Array[]>();

/** One bit for every 2^shift bytes. The pools with that shift share it, and the OS commits only the parts in use. */
export function liveBitmap(space: Space, shift: number): Int32Array {
  const bitmaps = bitmapsBySpace.get(space) ?? [];
  bitmapsBySpace.set(space, bitmaps);
  bitmaps[shift] ??= new Int32Array(space.maxBytes / 2 ** shift / 32);
  return bitmaps[shift];
}
