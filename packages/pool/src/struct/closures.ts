import { isU32 } from "../arguments.js";
import type { Struct } from "./api.js";
import { type ArrayCode, type Binding, type Member, type StructCode, valueAt } from "./codec.js";
import { badInit } from "./scalars.js";
import {
  ADDRESS,
  badIndex,
  badReuse,
  checkGuard,
  GUARD,
  type Guard,
  LENGTH,
  refuseSpread,
  type ViewState,
} from "./view.js";

// What generate.ts makes, for hosts that forbid `new Function`.

function aim(view: ViewState, address: number, guard: Guard | undefined): ViewState {
  view[ADDRESS] = address | 0;
  if (DEBUG) view[GUARD] = guard;
  return DEBUG ? Object.preventExtensions(view) : view;
}

function checkedAddress(view: ViewState): number {
  if (DEBUG) checkGuard(view[GUARD]);
  return view[ADDRESS];
}

export function closeOverStruct({ backing }: Binding, struct: Struct, members: readonly Member[]): StructCode {
  class View {}
  for (const { key, offset, read, write } of members) {
    Object.defineProperty(View.prototype, key, {
      get(this: ViewState): unknown {
        return read(checkedAddress(this) + offset, this[GUARD]);
      },
      set(this: ViewState, value: unknown): void {
        write(checkedAddress(this) + offset, value);
      },
    });
  }

  function fill(address: number, values: unknown): void {
    if (typeof values !== "object" || values === null) throw badInit(struct.name, values);
    if (DEBUG) refuseSpread(struct.name, values);
    for (const member of members) {
      const value = valueAt(values, member.key);
      if (value !== undefined) member.fill(address + member.offset, value);
    }
  }

  return {
    prototype: View.prototype,
    fill,
    read: (address, guard) => aim(new View() as ViewState, address, guard),
    view(address, reuse = new View() as ViewState, guard = undefined) {
      if (!(reuse instanceof View)) throw badReuse(struct, reuse);
      return aim(reuse, address, guard);
    },
    init(address, values) {
      backing.raw().u8.fill(0, address >>> 0, (address >>> 0) + struct.size);
      if (values !== undefined) fill(address, values);
    },
  };
}

export function closeOverArray(label: string, { field, read, write }: Member): ArrayCode {
  function elementAt(view: ViewState, index: number): number {
    const address = checkedAddress(view);
    if (!isU32(index) || index >= view[LENGTH]) throw badIndex(label, index, view[LENGTH]);
    return address + index * field.size;
  }

  const prototype: ThisType<ViewState> = {
    get length(): number {
      checkedAddress(this as ViewState);
      return (this as ViewState)[LENGTH];
    },
    get(index: number): unknown {
      return read(elementAt(this, index), this[GUARD]);
    },
    set(index: number, value: unknown): void {
      write(elementAt(this, index), value);
    },
  };

  return {
    prototype,
    make(address, length, guard) {
      const view: ViewState = Object.create(prototype);
      view[LENGTH] = length;
      return aim(view, address, guard);
    },
  };
}
