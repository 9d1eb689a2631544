import { HandleList } from "../blocks/address-sets.js";
import type { Blocks } from "../blocks/blocks.js";
import { blockError } from "../blocks/errors.js";
import { CANDIDATE, COUNT, GARBAGE, LEAF, MAX_COUNT, META, WEAK } from "../blocks/header.js";

/** Adds references to blocks and takes them away. Each change is one store, made after every call. */
export class Counts {
  readonly blocks: Blocks;
  /** Blocks whose count is 0, waiting to be destroyed. This list is what keeps release from recursing. */
  readonly doomed = new HandleList();

  constructor(blocks: Blocks) {
    this.blocks = blocks;
  }

  /** It is 0 for anything but a live block that is not being destroyed. */
  countOf(handle: number): number {
    const { handles, memory } = this.blocks;
    return handles.has(handle) ? Math.max(memory.raw().i32[(handle >>> 2) + COUNT], 0) : 0;
  }

  retain(handle: number): void {
    const count = this.countOf(handle);
    if (count > 0 && count < MAX_COUNT) this.blocks.memory.raw().i32[(handle >>> 2) + COUNT] = count + 1;
    else if (handle !== 0) throw this.cannotRetain(handle);
  }

  /** As `retain`, but a dying block is allowed. */
  lend(handle: number): void {
    if (this.countOf(handle) > 0 || !this.blocks.isLive(handle)) this.retain(handle);
    else this.blocks.memory.raw().i32[(handle >>> 2) + COUNT]--;
  }

  /** Takes one from a count. Returns true if that has doomed the block. */
  drop(handle: number): boolean {
    const { memory, cards, handles } = this.blocks;
    const { i32 } = memory.raw();
    const at = handle >>> 2;
    const count = handles.has(handle) ? i32[at + COUNT] : 0;
    if (count <= 0) return this.dropNothing(handle);
    const meta = i32[at + META];
    if (count === 1) {
      if (meta & WEAK) memory.expire(handle);
      this.doomed.push(handle);
    } else if ((meta & (CANDIDATE | LEAF)) === 0) {
      // Only the loss of a reference can leave a cycle that nothing else refers to.
      cards.add(handle >>> 8);
      i32[at + META] = meta | CANDIDATE;
    }
    i32[at + COUNT] = count - 1;
    return count === 1;
  }

  weak(handle: number): number {
    const { memory } = this.blocks;
    const { i32 } = memory.raw();
    if (handle === 0 || i32[this.blocks.countAt(handle)] <= 0) return 0;
    i32[(handle >>> 2) + META] |= WEAK;
    return memory.weak(handle);
  }

  private cannotRetain(handle: number): Error {
    const { memory, name } = this.blocks;
    const count = memory.raw().i32[this.blocks.countAt(handle)];
    if (count > 0) return new RangeError(`${name}: the count of ${handle} is at its limit, ${MAX_COUNT}`);
    return blockError(name, "ERR_USE_AFTER_FREE", handle, "is being destroyed, and cannot be retained or stored");
  }

  private dropNothing(handle: number): false {
    const { blocks } = this;
    if (handle === 0) return false;
    if (!blocks.isLive(handle)) throw blocks.badHandle(handle, true);
    const { i32 } = blocks.memory.raw();
    if (i32[(handle >>> 2) + COUNT] < 0) {
      i32[(handle >>> 2) + COUNT]++;
      return false;
    }
    // The blocks of a cycle go together, whatever their destructors do to the references between them.
    if (i32[(handle >>> 2) + META] & GARBAGE) return false;
    throw blockError(
      blocks.name,
      "ERR_DOUBLE_FREE",
      handle,
      "is being destroyed. Its last reference has been released",
    );
  }
}
