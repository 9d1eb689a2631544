/** A larger block gets a run of pages to itself. This is a multiple of every alignment, and fits a u16. */
export const MAX_CLASS_BYTES = 49152;
export const CLASSES = 84;

/**
 * Sizes step by 8 up to 128, and then eight times in each doubling, so rounding adds at most an eighth. The class
 * of a multiple of a power of two has a size that is a multiple of it too, which is how blocks get aligned.
 */
export function classOf(bytes: number): number {
  if (bytes <= 128) return bytes === 0 ? 0 : (bytes - 1) >> 3;
  const step = 28 - Math.clz32(bytes - 1);
  return 8 * (step - 3) + ((bytes - 1) >> step);
}

export function sizeOfClass(sizeClass: number): number {
  return sizeClass < 16 ? 8 * (sizeClass + 1) : (9 + (sizeClass & 7)) << ((sizeClass >> 3) + 2);
}
