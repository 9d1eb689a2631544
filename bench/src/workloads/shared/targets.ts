/** With `--against`, allocating and freeing should take at most this multiple of the other build's time. */
export const ALLOCATION_SLOWDOWN = 1.15;
