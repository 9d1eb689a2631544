import { type Field, type Memory, type Struct, type StructAccess, struct } from "@offheap/pool";
import type { Arena } from "../arena.js";
import type { Guard } from "../guard.js";
import { HEADER_BYTES } from "../slot.js";
import { Codec } from "./codec.js";

type Cell = { value: unknown };

export function copyBytes(arena: Arena, to: number, source: Arena, from: number, bytes: number): void {
  const { u8 } = arena.raw();
  if (source.memory === arena.memory) u8.copyWithin(to, from, from + bytes);
  else u8.set(source.raw().u8.subarray(from, from + bytes), to);
}

/** One of pool's fields, read and written by pool's own accessors. A struct or an array lies after a header. */
export class FieldCodec extends Codec {
  readonly field: Field;
  /** What errors call it. */
  private readonly label: string;
  private readonly cell: Struct;
  private readonly start: number;
  private readonly cursors = new WeakMap<Memory, { view: StructAccess<Struct>["view"]; reused: never }>();

  constructor(field: Field, cell: Struct, label: string) {
    const isObject = field.kind === "struct" || field.kind === "array";
    const start = isObject ? HEADER_BYTES : 0;
    super(start + field.size, field.align, isObject, { zeros: [[start, field.size]] });
    this.field = field;
    this.label = label;
    // The view of an array throws on its own, in the name of its cell.
    this.cell = field.kind === "array" ? struct(label, { value: field }) : cell;
    this.start = start;
  }

  override open(arena: Arena, slot: number, guard: Guard | undefined): unknown {
    return this.isObject ? super.open(arena, slot, guard) : this.cellAt(arena, slot).value;
  }

  override write(arena: Arena, slot: number, input: unknown): void {
    try {
      this.cellAt(arena, slot).value = input;
    } catch (error) {
      throw this.relabelled(error);
    }
  }

  fill(arena: Arena, slot: number, input: unknown): void {
    this.write(arena, slot, input);
  }

  copy(arena: Arena, slot: number, source: Arena, from: number): void {
    copyBytes(arena, slot + this.start, source, from + this.start, this.field.size);
  }

  protected override make(arena: Arena, slot: number, guard: Guard | undefined): unknown {
    function checkLive(): number {
      arena.raw();
      guard?.check();
      return 0;
    }
    return (arena.memory.of(this.cell, DEBUG ? { checkLive } : {}).view(slot + this.start) as Cell).value;
  }

  /** pool's error names the cell, which the user has never seen. */
  private relabelled(error: unknown): unknown {
    const inCell = `${this.cell.name}.value`;
    if (!(error instanceof TypeError || error instanceof RangeError) || !error.message.includes(inCell)) return error;
    const message = error.message.replace(inCell, () => this.label);
    return error instanceof RangeError ? new RangeError(message) : new TypeError(message);
  }

  private cellAt(arena: Arena, slot: number): Cell {
    const { memory } = arena;
    arena.raw();
    let cursor = this.cursors.get(memory);
    if (cursor === undefined) {
      const { view } = memory.of(this.cell, {});
      cursor = { view, reused: view(slot) as never };
      this.cursors.set(memory, cursor);
    }
    return cursor.view(slot + this.start, cursor.reused) as Cell;
  }
}

/** The members of one field type share a cell, so that the optimiser sees few shapes. */
const cells = /* @__PURE__ */ new WeakMap<object, Struct>();

/** It is undefined for what is not a field, or has a tail. */
export function fieldCodec(type: object, label: string): FieldCodec | undefined {
  let cell = cells.get(type);
  if (cell === undefined) {
    try {
      // pool is the judge of what a field is.
      cell = struct("A member", { value: type as Field });
    } catch {
      return undefined;
    }
    cells.set(type, cell);
  }
  return cell.tail ? undefined : new FieldCodec(type as Field, cell, label);
}
