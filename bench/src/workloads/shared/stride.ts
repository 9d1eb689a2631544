/** A prime above every count, so that multiplying by it shuffles the look-ups and meets each key once. */
export const STRIDE = 15_485_863;
