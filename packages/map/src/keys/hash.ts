/**
 * Hashes `words[start..end)` under a secret 64-bit key, with the rounds of HalfSipHash-1-3 (Aumasson and Bernstein).
 * A merely seeded hash such as MurmurHash3 has inputs that collide under every seed. There is no length block,
 * since the caller's first word holds the length.
 */
export function hashWords(words: Int32Array, start: number, end: number, k0: number, k1: number): number {
  let v0 = k0 | 0;
  let v1 = k1 | 0;
  let v2 = k0 ^ 0x6c796765;
  let v3 = k1 ^ 0x74656462;
  // The three closing rounds share the loop: a function for a round could not return four words.
  for (let i = start; i < end + 3; i++) {
    let word = 0;
    if (i < end) word = words[i];
    else if (i === end) v2 ^= 0xff;
    v3 ^= word;
    v0 = (v0 + v1) | 0;
    v1 = ((v1 << 5) | (v1 >>> 27)) ^ v0;
    v0 = (v0 << 16) | (v0 >>> 16);
    v2 = (v2 + v3) | 0;
    v3 = ((v3 << 8) | (v3 >>> 24)) ^ v2;
    v0 = (v0 + v3) | 0;
    v3 = ((v3 << 7) | (v3 >>> 25)) ^ v0;
    v2 = (v2 + v1) | 0;
    v1 = ((v1 << 13) | (v1 >>> 19)) ^ v2;
    v2 = (v2 << 16) | (v2 >>> 16);
    v0 ^= word;
  }
  return v1 ^ v3;
}
