/** The next state of a 32-bit xorshift generator. A state is never 0. */
export function xorshift(state: number): number {
  const a = state ^ (state << 13);
  const b = a ^ (a >>> 17);
  return b ^ (b << 5);
}
