/**
 * Where the first sequence that is not UTF-8 starts, or -1 if there is none. The platform's decoder cannot stand in for
 * it: that makes a string, which would be a decode's only garbage, and does not say where the fault is.
 */
export function findBadUtf8(bytes: Uint8Array, start: number, end: number): number {
  for (let at = start; at < end; ) {
    const lead = bytes[at];
    if (lead < 0x80) {
      at++;
      continue;
    }
    const length = lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
    if (lead < 0xc2 || lead > 0xf4 || length > end - at) return at;
    // These bounds leave out overlong forms, surrogates, and what is past U+10FFFF.
    const second = bytes[at + 1];
    if (second < (lead === 0xe0 ? 0xa0 : lead === 0xf0 ? 0x90 : 0x80)) return at;
    if (second > (lead === 0xed ? 0x9f : lead === 0xf4 ? 0x8f : 0xbf)) return at;
    for (let index = 2; index < length; index++) if ((bytes[at + index] & 0xc0) !== 0x80) return at;
    at += length;
  }
  return -1;
}
