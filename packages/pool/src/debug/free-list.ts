import { isU32, show, wrongType } from "../arguments.js";
import { OffheapError, showAddress } from "../errors.js";
import { PAGE_SHIFT, PAGE_SIZE } from "../pages/layout.js";
import type { RawPool } from "../pool/api.js";
import type { Slots } from "../pool/slots.js";
import type { Report } from "./report.js";

/** A pool of any struct, or of raw blocks. */
type AnyPool = Pick<RawPool, "blockSize" | "stats">;

const slotsByPool = /* @__PURE__ */ new WeakMap<object, Slots>();

export function registerSlots(pool: object, slots: Slots): void {
  slotsByPool.set(pool, slots);
}

function slotsOf(pool: AnyPool): Slots {
  const slots = slotsByPool.get(pool);
  if (slots === undefined) throw wrongType("pool", "what createPool returned", pool);
  return slots;
}

/** The slot that `alloc` would hand out next without growing, or `NULL`. */
export function freeListHead(pool?: AnyPool | null): number {
  if (!pool) return 0;
  const slots = slotsOf(pool);
  return slots.head >>> 0 || firstUntouched(slots);
}

/** The slot that would be handed out after the free `slot`, or `NULL`. A smashed link is ERR_CORRUPT, and is not mended. */
export function freeListNext(pool: AnyPool | null | undefined, slot: number): number {
  if (!pool || slot === 0) return 0;
  const slots = slotsOf(pool);
  if (isU32(slot) && slots.isListable(slot)) {
    const next = slots.linkOf(slot) >>> 0;
    const fault = linkFault(slots, slot, next);
    if (fault !== undefined) throw corrupt(slots, slot, fault);
    return next || firstUntouched(slots);
  }

  const chunk = untouchedChunk(slots, slot);
  if (chunk === undefined) {
    const message = `${slots.account.outer.name}: ${show(slot)} is not a free slot. Do not allocate during a walk.`;
    throw new OffheapError("ERR_INVALID_HANDLE", message);
  }
  if (slot + slots.blockSize < chunk.end) return slot + slots.blockSize;
  const { unopened } = slots;
  const index = unopened.findLastIndex(({ start }) => start === chunk.start);
  return unopened[(index < 0 ? unopened.length : index) - 1]?.start ?? 0;
}

/** Counts the free slots by walking them. A list that is smashed or loops is ERR_CORRUPT. */
export function freeCount(pool?: AnyPool | null): number {
  if (!pool) return 0;
  const slots = slotsOf(pool);
  let count = walkList(slots, (address, what) => {
    throw corrupt(slots, address, what);
  });
  for (let slot = firstUntouched(slots); slot !== 0; slot = freeListNext(pool, slot)) count++;
  return count;
}

/** Checks the invariants that stand above `Slots`. */
export function checkSlots(slots: Slots, report: Report): void {
  const { blockSize, capacity, live } = slots;
  let marked = 0;
  let total = 0;
  for (const { start, end } of slots.chunks) {
    total += (end - start) / blockSize;
    for (let block = slots.nextLive(start, end); block !== 0; block = slots.nextLive(block + 2 ** slots.shift, end)) {
      marked++;
      if ((block - start) % blockSize !== 0) report(block, "is marked live, but is not the start of a slot");
    }
  }
  if (marked !== live) report(0, `counts ${live} live blocks, but has ${marked}`);
  if (total !== capacity) report(0, `counts ${capacity} slots, but has ${total}`);
  walkList(slots, report);
}

/** Counts the listed slots, up to the first fault. */
function walkList(slots: Slots, report: Report): number {
  const expected = slots.opened - ((slots.limit - slots.cursor) >>> 0) / slots.blockSize - slots.live;
  let listed = 0;
  let last = 0;
  for (let slot = slots.head >>> 0; slot !== 0; slot = slots.linkOf(slot) >>> 0) {
    const fault = linkFault(slots, slot, slots.linkOf(slot) >>> 0);
    if (fault !== undefined || listed === expected) {
      report(fault ? slot : loopCloser(slots, slot), fault ?? overwritten("makes the list loop"));
      return listed;
    }
    listed++;
    last = slot;
  }
  if (listed !== expected) report(last, `ends a free list of ${listed} blocks, where ${expected} are free`);
  return listed;
}

/** The slot whose link leads back into the list, given one that is `inside` the loop. */
function loopCloser(slots: Slots, inside: number): number {
  const next = (slot: number): number => slots.linkOf(slot) >>> 0;
  let ahead = slots.head >>> 0;
  for (let slot = next(inside); slot !== inside; slot = next(slot)) ahead = next(ahead);
  // `ahead` leads by one less than the loop's length, so its link meets `behind` where the loop begins.
  for (let behind = slots.head >>> 0; next(ahead) !== behind; behind = next(behind)) ahead = next(ahead);
  return ahead;
}

function overwritten(effect: string): string {
  return `is a free block that was overwritten: its link ${effect}`;
}

function linkFault(slots: Slots, slot: number, next: number): string | undefined {
  if (next === slot) return overwritten("makes the list loop");
  if (next === 0 || slots.isListable(next)) return undefined;
  if (slots.space.accountAt(next) !== slots.account) return overwritten("is out of range");
  if (!slots.isSlot(next)) return overwritten(`is misaligned, at ${showAddress(next)}`);
  const state = slots.nextLive(next, next + 1) === next ? "live" : "never yet handed out";
  return overwritten(`points at ${showAddress(next)}, which is ${state}`);
}

function corrupt(slots: Slots, address: number, what: string): Error {
  const message = `${slots.account.outer.name}: ${showAddress(address)} ${what}. The sanitizer can name its lines.`;
  return new OffheapError("ERR_CORRUPT", message);
}

function firstUntouched({ cursor, limit, unopened }: Slots): number {
  return cursor !== limit ? cursor >>> 0 : (unopened.at(-1)?.start ?? 0);
}

/** The bounds of the chunk in which `slot` is untouched. */
function untouchedChunk(slots: Slots, slot: number): { start: number; end: number } | undefined {
  const { space, blockSize } = slots;
  if (space.accountAt(slot) !== slots.account) return undefined;
  const start = space.table.first[slot >>> PAGE_SHIFT] * PAGE_SIZE;
  const end = start + Math.min(Math.floor((space.pagesAt(start) * PAGE_SIZE) / blockSize), slots.capacity) * blockSize;
  const isSlot = slot < end && (slot - start) % blockSize === 0;
  return isSlot && slots.nextLive(slot, slot + 1) === 0 ? { start, end } : undefined;
}
