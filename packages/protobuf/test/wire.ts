// The wire format, written apart from the encoder under test. Each function gives an array of bytes.

export const [VARINT, I64, LEN, START, END, I32] = [0, 1, 2, 3, 4, 5];

/** It is padded to `width` bytes, as the format allows. */
export function varint(value, width = 1) {
  const bytes: number[] = [];
  let rest = BigInt.asUintN(64, BigInt(value));
  for (; rest > 127n || bytes.length + 1 < width; rest >>= 7n) bytes.push(Number(rest & 127n) | 128);
  return [...bytes, Number(rest)];
}

export const tag = (number, type) => varint(number * 8 + type);
export const int = (number, value) => [...tag(number, VARINT), ...varint(value)];
export const len = (number, ...parts) => [...tag(number, LEN), ...varint(parts.flat().length), ...parts.flat()];
export const str = (number, text) => len(number, [...Buffer.from(text)]);
export const group = (number, ...parts) => [...tag(number, START), ...parts.flat(), ...tag(number, END)];

export const wire = (...parts) => Uint8Array.from(parts.flat());

/** `wrap` applied `times` times to an empty message. */
export function nest(times, wrap) {
  let bytes: number[] = [];
  for (let level = 0; level < times; level++) bytes = wrap(bytes);
  return bytes;
}
