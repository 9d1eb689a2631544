import type { ObjectType } from "./object-type.js";
import { bitOf, CARD_SHIFT } from "./side-tables.js";

/** An object with more `ref` words than this is scanned in slices. */
const FEW_SLOTS = 32;
const NO_STARTS = /* @__PURE__ */ new Int32Array(0);

/** The pages of one type and block size, and the place where the next such block comes from. */
export class Bin {
  readonly id: number;
  readonly type: ObjectType;
  /** 0 in the bin of a type's large objects. */
  readonly size: number;
  /** For each card of a page, the bits of the blocks that start in it. */
  readonly starts: Int32Array;
  /** The offsets of the type's references, if they are all that an object has to scan, and few. */
  readonly fewRefs: Int32Array | null;
  /** The card that blocks are being taken from, or 0, and a bit for each of its blocks that is still free. */
  card = 0;
  free = 0;
  /** The first of the swept pages that have room. */
  nextPage = 0;

  constructor(id: number, type: ObjectType, size: number, pageSize: number) {
    this.id = id;
    this.type = type;
    this.size = size;
    this.starts = size === 0 ? NO_STARTS : new Int32Array(pageSize >>> CARD_SHIFT);
    for (let at = 0; size > 0 && at + size <= pageSize; at += size) this.starts[at >>> CARD_SHIFT] |= bitOf(at);
    const { inTail, offsets } = type.refs;
    this.fewRefs = inTail || type.struct?.owning?.hasRefs || offsets.length > FEW_SLOTS ? null : offsets;
  }
}
