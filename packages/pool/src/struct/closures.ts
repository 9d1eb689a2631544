import { isU32 } from "../arguments.js";
import type { ViewGuard } from "../view/guard-api.js";
import { viewToJSON } from "../view/kind.js";
import { checkValues } from "../view/values.js";
import type { Struct } from "./api.js";
import { type ArrayCode, type Binding, badIndex, badReuse, type Member, type StructCode, valueAt } from "./codec.js";

// What generate.ts makes, for hosts that forbid `new Function`.

// These are set by the class below, the only code that can reach a view's private fields.
let addressOf: (view: object) => number;
let readAt: (view: object, member: Member, offset: number) => unknown;
let writeAt: (view: object, member: Member, offset: number, value: unknown) => void;
let aim: (view: object, block: number, guard: ViewGuard, stamp: number) => object;

class AnyView {
  #address: number;
  #block: number;
  #guard: ViewGuard;
  #stamp: number;
  readonly toJSON = viewToJSON;

  constructor(address: number, block: number, guard: ViewGuard, stamp: number) {
    this.#address = address | 0;
    this.#block = block | 0;
    this.#guard = guard;
    this.#stamp = stamp;
    if (DEBUG) Object.freeze(this);
  }

  static {
    addressOf = ((view: AnyView) => {
      if (view.#stamp !== view.#guard.stamp) view.#stamp = view.#guard.renew(view.#block >>> 0, view.#stamp);
      return view.#address;
    }) as typeof addressOf;
    readAt = ((view: AnyView, member, offset) =>
      member.read(addressOf(view) + offset, view.#block, view.#guard, view.#stamp)) as typeof readAt;
    writeAt = ((view: AnyView, member, offset, value) =>
      member.write(addressOf(view) + offset, value, view.#block, view.#guard, view.#stamp)) as typeof writeAt;
    aim = ((view: AnyView, block, guard, stamp) => {
      view.#address = view.#block = block | 0;
      view.#guard = guard;
      view.#stamp = stamp;
      return view;
    }) as typeof aim;
  }
}

export function closeOverStruct({ backing }: Binding, struct: Struct, members: readonly Member[]): StructCode {
  class View extends AnyView {}
  for (const member of members) {
    Object.defineProperty(View.prototype, member.key, {
      get(this: View): unknown {
        return readAt(this, member, member.offset);
      },
      set(this: View, value: unknown): void {
        writeAt(this, member, member.offset, value);
      },
    });
  }
  const keys = members.map(({ key }) => key);

  function fill(address: number, values: unknown): void {
    const plain = values as { toJSON?: unknown } | undefined;
    if (plain?.constructor !== Object || plain.toJSON !== undefined) checkValues(struct.name, keys, values);
    for (const member of members) {
      const value = valueAt(values as object, member.key);
      if (value !== undefined) member.fill(address + member.offset, value);
    }
  }

  return {
    prototype: View.prototype,
    addressOf,
    fill,
    read: (address, block, guard, stamp) => new View(address, block, guard, stamp),
    viewer: (guard, stamper) => (handle, reuse) => {
      const stamp = stamper.stampOf(handle);
      if (reuse === undefined) return new View(handle, handle, guard, stamp);
      if (!(reuse instanceof View)) throw badReuse(struct, reuse);
      return aim(reuse, handle, guard, stamp);
    },
    visitLive({ bits, shift, firstWord, endWord, stamp }, guard, isLive, visit) {
      for (let word = firstWord; word < endWord; word++) {
        for (let rest = bits[word]; rest !== 0; rest &= rest - 1) {
          const block = (((word << 5) | (31 - Math.clz32(rest & -rest))) << shift) >>> 0;
          if (guard.stamp === stamp || isLive(block)) visit(new View(block, block, guard, guard.stamp), block);
        }
      }
    },
    init(address, values) {
      backing.raw().u8.fill(0, address >>> 0, (address >>> 0) + struct.size);
      if (values !== undefined) fill(address, values);
    },
  };
}

export function closeOverArray(label: string, element: Member): ArrayCode {
  class View extends AnyView {
    readonly #length: number;

    constructor(address: number, block: number, guard: ViewGuard, stamp: number, length: number) {
      super(address, block, guard, stamp);
      this.#length = length;
    }

    get length(): number {
      addressOf(this);
      return this.#length;
    }

    get(index: number): unknown {
      return readAt(this, element, this.#offsetOf(index));
    }

    set(index: number, value: unknown): void {
      writeAt(this, element, this.#offsetOf(index), value);
    }

    #offsetOf(index: number): number {
      const { length } = this;
      if (!isU32(index) || index >= length) throw badIndex(label, index, length);
      return index * element.field.size;
    }
  }
  return { prototype: View.prototype, addressOf, make: (...state) => new View(...state) };
}
