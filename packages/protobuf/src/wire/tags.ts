import {
  BYTES,
  FIXED32,
  FIXED64,
  GROUP,
  WIRE_32,
  WIRE_64,
  WIRE_END,
  WIRE_LENGTH,
  WIRE_START,
  WIRE_VARINT,
} from "../codes.js";

export function wireTypeOf(kind: number): number {
  if (kind === FIXED32) return WIRE_32;
  if (kind === FIXED64) return WIRE_64;
  if (kind === GROUP) return WIRE_START;
  return kind >= BYTES ? WIRE_LENGTH : WIRE_VARINT;
}

/** The tag that ends the group which `tag` starts. */
export function closingOf(tag: number): number {
  return (tag & ~7) | WIRE_END;
}
