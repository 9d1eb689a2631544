export const PAGE_SHIFT = 14;
export const PAGE_SIZE = 16384;
export const WASM_PAGE_SIZE = 65536;
export const MAX_BYTES = 4294967296;

export function pagesFor(bytes: number): number {
  return Math.ceil(bytes / PAGE_SIZE);
}

/**
 * A free block's first word is its link, masked with the block's own address. Zeros, small numbers and real
 * handles, which are what a write after free leaves, then decode to nonsense instead of to another block.
 * It catches accidents, and is no defence against an attacker, since the mask is a constant.
 * The mask is odd, so an aligned address never decodes to an aligned one. Applied twice, it undoes itself.
 */
export function maskLink(word: number, block: number): number {
  return word ^ block ^ 0x6b8b4567;
}
