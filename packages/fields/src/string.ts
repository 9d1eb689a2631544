import { type OwningContext, owningField, utf8Length } from "@offheap/pool";
import type { StringField } from "./api.js";

// A string is UTF-8, and its field is two words:
//
//     short   | length, 1 to 7 | up to seven bytes       |
//     long    | its block, a multiple of 8 | its length  |
//
// So the low three bits tell them apart, and zeros are "".

const SHORT = 7;
/** Engines cannot decode much more. */
const MAX_BYTES = 500 * 2 ** 20;

function blockAt(u32: Uint32Array, address: number): number {
  const word = u32[address >>> 2];
  return (word & SHORT) === 0 ? word : 0;
}

/** Stores text that is short and ASCII, as codes and most names are, in one pass. Returns false for any other. */
function packed(u32: Uint32Array, address: number, text: string): boolean {
  let low = text.length;
  let high = 0;
  for (let index = 0; index < text.length; index++) {
    const unit = text.charCodeAt(index);
    if (unit >= 0x80) return false;
    if (index < 3) low |= unit << (8 * index + 8);
    else high |= unit << (8 * index - 24);
  }
  u32[address >>> 2] = low;
  u32[(address >>> 2) + 1] = high;
  return true;
}

function bind({ memory, label, alloc }: OwningContext) {
  return {
    read(address: number): string {
      const { u32 } = memory.raw();
      const word = u32[address >>> 2];
      if ((word & SHORT) !== 0) return memory.readString((address >>> 0) + 1, word & SHORT);
      return word === 0 ? "" : memory.readString(word, u32[(address >>> 2) + 1]);
    },
    fill(address: number, value: unknown): void {
      const text = value as string;
      if (typeof text === "string" && text.length <= SHORT && packed(memory.raw().u32, address, text)) return;
      const bytes = utf8Length(text, label, MAX_BYTES);
      const block = bytes > SHORT ? alloc(bytes) : 0;
      const { u32 } = memory.raw();
      u32[address >>> 2] = block || bytes;
      if (block !== 0) u32[(address >>> 2) + 1] = bytes;
      memory.writeString(block || (address >>> 0) + 1, text, bytes);
    },
  };
}

let field: StringField | undefined;

/** Text of any length, NULs included. A lone surrogate is refused. It is `""` when new. */
export function string(): StringField {
  field ??= owningField({
    size: 8,
    align: 4,
    describe: () => "string",
    block: blockAt,
    capture: (_, value) => value,
    bind,
  }) as StringField;
  return field;
}
