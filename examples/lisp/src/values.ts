import { NULL } from "@offheap/pool";
import { SchemeError } from "./errors.js";

/**
 * One word, as a `tagged` field holds it. The collector follows the even ones; the odd ones are signed.
 *
 *     00000000  the empty list
 *     aaaaaaa0  the address of a collected object
 *     nnnnnn01  an integer of 30 bits
 *     ccccc011  a constant
 *     ppppp111  a primitive, by its index
 */
export type Value = number;

const constant = (index: number): Value => (index << 3) | 0b011;

export const NIL: Value = NULL;
export const FALSE = constant(0);
export const TRUE = constant(1);
export const UNSPECIFIED = constant(2);
/** What a variable holds until it is defined. No expression has this value. */
export const UNBOUND = constant(3);
/** The one procedure that the machine carries out itself, since it ends in a tail call. */
export const APPLY = constant(4);

export const fromBoolean = (flag: boolean): Value => (flag ? TRUE : FALSE);

const MIN_INTEGER = -(2 ** 29);
const MAX_INTEGER = 2 ** 29 - 1;
export const INTEGER_RANGE = `integers go from ${MIN_INTEGER} to ${MAX_INTEGER}`;

export const fitsInteger = (n: number): boolean => n >= MIN_INTEGER && n <= MAX_INTEGER;
export const isInteger = (value: Value): boolean => (value & 0b11) === 0b01;
export const toInteger = (value: Value): number => value >> 2;

export function fromInteger(n: number): Value {
  if (!fitsInteger(n)) throw new SchemeError(`integer overflow: ${INTEGER_RANGE}`);
  return (n << 2) | 0b01;
}

export const isPrimitive = (value: Value): boolean => (value & 0b111) === 0b111;
export const fromPrimitiveIndex = (index: number): Value => (index << 3) | 0b111;
export const toPrimitiveIndex = (value: Value): number => value >>> 3;
