import { show } from "../arguments.js";
import { decodeText, encodeText, lengthToNul, measureText } from "../bytes/text.js";
import type { Field } from "./api.js";
import { type Binding, type Codec, isHookedRef } from "./codec.js";
import { fitted } from "./fit.js";
import { type ArrayName, readTagged, shiftOf } from "./scalars.js";

/** A field of one word. Generated code has the same steps inline. */
export function wordCodec(binding: Binding, field: Field, label: string, name: ArrayName): Codec {
  const { backing, retain, release } = binding;
  const { kind } = field;
  const shift = shiftOf(field);
  const hooked = isHookedRef(binding, field);
  const words = (): Uint32Array => backing.raw()[name] as Uint32Array;
  const isAddress = (value: number): boolean => hooked && value !== 0 && !(kind === "tagged" && value & 1);

  function write(address: number, value: unknown): void {
    const stored = fitted(binding.memory, label, field, value);
    const word = (kind === "bool" ? Number(stored) : stored) as number;
    if (isAddress(word)) retain?.(word, address >>> 0);
    const old = words()[address >>> shift];
    words()[address >>> shift] = word;
    if (isAddress(old)) release?.(old, address >>> 0);
  }

  return {
    read(address) {
      const word = words()[address >>> shift];
      if (kind === "tagged") return readTagged(word);
      return kind === "bool" ? word !== 0 : word;
    },
    fill: write,
    write,
  };
}

export function textCodec({ backing }: Binding, { size }: Field, label: string): Codec {
  function write(address: number, value: unknown): void {
    const bytes = measureText(label, value, size);
    const text = value as string;
    if (text.includes("\0")) throw new RangeError(`${label} cannot hold a NUL, which would end it: ${show(text)}`);
    const { u8 } = backing.raw();
    const start = address >>> 0;
    encodeText(backing.raw(), start, text, bytes);
    if (bytes < size) u8.fill(0, start + bytes, start + size);
  }

  return {
    read(address) {
      const { u8 } = backing.raw();
      return decodeText(backing.raw(), address >>> 0, lengthToNul(u8, address >>> 0, size));
    },
    fill: write,
    write,
  };
}
