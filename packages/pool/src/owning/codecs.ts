import type { Field, OwningField, Struct } from "../struct/api.js";
import type { Binding, Codec, LengthOf, OwningSupport, StructOwning } from "../struct/codec.js";
import { generateWord } from "../struct/generate.js";
import { codecOf } from "../struct/members.js";
import { arrayNameOf } from "../struct/scalars.js";
import type { ViewGuard } from "../view/guard-api.js";
import type { FieldAccess, OwningContext } from "./api.js";
import type { StorageBlocks } from "./blocks.js";
import { Captures } from "./capture.js";
import type { Changes } from "./changes.js";
import { definitionOf, partsOf } from "./parts.js";
import { recordsOf } from "./records.js";
import type { Steps } from "./steps.js";

/** The accessors that use one allocator's storage. */
export class OwningCodecs implements OwningSupport {
  readonly binding: Binding;
  readonly captures: Captures;
  readonly steps: Steps;
  readonly changes: Changes;
  private readonly blocks: StorageBlocks;

  constructor(binding: Binding, blocks: StorageBlocks, steps: Steps, changes: Changes) {
    this.binding = binding;
    this.captures = new Captures(binding.backing);
    this.blocks = blocks;
    this.steps = steps;
    this.changes = changes;
  }

  codecOf(field: OwningField, label: string): Codec {
    const { read, fill } = definitionOf(field).bind(this.contextFor(field, label));
    return { read, fill, write: this.writerOf(field, label, fill, () => 1) };
  }

  writerOf(field: Field, label: string, fill: Codec["fill"], lengthOf: LengthOf): Codec["write"] {
    const { changes } = this;
    const capture = this.captures.of(field, label);
    const unit = field.kind === "array" || field.kind === "tail" ? field.element : field;
    const parts = partsOf(unit, true);
    return (address, value, block, guard, stamp) => {
      const length = lengthOf(address, block, guard);
      const copy = capture(value, length);
      changes.run(block, guard, stamp, field, copy, () =>
        changes.replace(parts, address >>> 0, unit.size, length, fill, copy),
      );
    };
  }

  recordsOf(struct: Struct, guard: ViewGuard): StructOwning {
    return recordsOf(this, struct, guard);
  }

  private contextFor(field: OwningField, label: string): OwningContext {
    const { blocks, changes, steps } = this;
    const { elements, viewed = false } = definitionOf(field);
    return {
      memory: this.binding.memory,
      label,
      element: (elements && this.accessTo(elements.field, elements.label?.(label) ?? label)) as FieldAccess,
      guard: blocks,
      alloc: viewed ? (bytes) => blocks.allocViewed(bytes) : (bytes) => blocks.alloc(bytes),
      resize: (block, bytes) => blocks.resize(block, bytes),
      sizeOf: (block) => blocks.bytesOf(block, viewed),
      change: (block, guard, stamp, copy, action) => changes.run(block, guard, stamp, field, copy, action),
      moved(address, start, end, distance) {
        if (steps.isBehind) steps.moved(elements?.count, address >>> 0, start, end, distance);
      },
    };
  }

  private accessTo(field: Field, label: string): FieldAccess {
    const { binding, changes } = this;
    const { size } = field;
    const codec = codecOf(binding, field, label);
    const member = { key: "", label, field, offset: 0, ...codec };
    const { read, fill } = (arrayNameOf(field) && generateWord(binding, member)) ?? codec;
    const parts = partsOf(field, true);
    // A word that holds nothing is checked before it is stored, so there is nothing to undo.
    const isPlainWord = arrayNameOf(field) !== undefined && (parts.length === 0 || binding.release === undefined);
    return {
      read,
      fill,
      capture: this.captures.of(field, label),
      replace: isPlainWord ? fill : (address, copy) => changes.replace(parts, address >>> 0, size, 1, fill, copy),
      clear(address, count) {
        const start = address >>> 0;
        const end = start + count * size;
        changes.empty(parts, start, size, count);
        const { u8 } = binding.backing.raw();
        if (end - start > 32) u8.fill(0, start, end);
        else for (let byte = start; byte < end; byte++) u8[byte] = 0;
      },
    };
  }
}
