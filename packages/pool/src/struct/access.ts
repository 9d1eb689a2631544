import { checkInteger, checkOptional, checkOptions, wrongType } from "../arguments.js";
import { checkRange, refuseNull } from "../pages/range.js";
import type { Space } from "../pages/space.js";
import type { ViewGuard } from "../view/guard-api.js";
import { guardAsking, UNGUARDED } from "../view/guards.js";
import { type Alloc, allocWith, capture, type Fill, mustCapture } from "./alloc.js";
import type { BlockSource, Struct, StructHooks } from "./api.js";
import { type ArrayCode, type Binding, bindStorage, type StructCode, type Viewer } from "./codec.js";
import { arrayMaker, structCode } from "./members.js";
import { refsAt, releaseAll } from "./replace.js";
import type { OwnedParts } from "./storage-api.js";
import { checkStruct } from "./struct.js";

/** `StructAccess`, before its types are put on. */
export interface Access {
  readonly view: Viewer;
  readonly array: (address: number, length: number) => object;
  readonly init: Fill;
  readonly capture: (values?: unknown, tailLength?: number) => unknown;
  readonly mustCapture: boolean;
  readonly owned: OwnedParts | undefined;
  readonly allocWith: (source: BlockSource) => { alloc: Alloc; tryAlloc: Alloc };
}

/** Allocators with no store hooks share their views' classes, so code that mixes them sees one shape. */
const plainBindings = /* @__PURE__ */ new WeakMap<Space, Binding>();

function bindingFor(space: Space, { owning }: Struct, hooks: StructHooks): Binding {
  const { backing, memory } = space;
  const { retain, release, storage } = hooks;
  if (owning) {
    const bind = storage && bindStorage.get(storage);
    if (bind) return bind(space, hooks);
    throw new TypeError(
      `${owning.label} owns storage, so it needs an allocator that frees that: a pool, a heap, a scope stack, a counter ` +
        "or a collector. Here, use a field of a fixed size, such as utf8(n) or array(field, n).",
    );
  }
  if (retain || release) return { memory, backing, retain, release, structs: new WeakMap() };
  const binding = plainBindings.get(space) ?? { memory, backing, structs: new WeakMap() };
  plainBindings.set(space, binding);
  return binding;
}

/** The code behind the views of `struct` in the allocators that have no store hooks. */
export function plainCode(space: Space, struct: Struct, storage: StructHooks["storage"]): StructCode {
  return structCode(bindingFor(space, struct, { storage }), struct);
}

function guardOf({ name }: Struct, { guard, checkLive }: StructHooks): ViewGuard {
  if (guard === undefined) return checkLive ? guardAsking(name, checkLive) : UNGUARDED;
  if (checkLive) throw new TypeError("Pass either guard or checkLive, not both");
  if (typeof guard?.stampOf !== "function" || typeof guard.renew !== "function") {
    throw wrongType("guard", "an object with stamp, stampOf() and renew()", guard);
  }
  return guard;
}

export function accessFor(space: Space, struct: Struct, hooks: StructHooks | undefined): Access {
  space.checkOpen();
  checkStruct(struct);
  if (hooks === undefined) return checked(space, struct, accessFor(space, struct, {}));
  checkOptions(hooks, ["guard", "stampOf", "retain", "release", "checkLive", "storage"]);
  for (const key of ["stampOf", "retain", "release", "checkLive"] as const) checkOptional(key, hooks[key], "function");

  const binding = bindingFor(space, struct, hooks);
  const code = structCode(binding, struct);
  const guard = guardOf(struct, hooks);
  const owning = binding.owning?.recordsOf(struct, guard);
  const releaseRefs = owning?.undo ?? (binding.release && refReleaser(binding, struct));
  const init = undoable(struct, withTail(binding, struct, code), releaseRefs);
  const filling = { init, allocator: code.allocator, releaseRefs, owning };
  const stamper = hooks.stampOf ? { stampOf: hooks.stampOf } : guard;
  let makeArray: ArrayCode["make"] | undefined;
  return {
    view: code.viewer(guard, stamper),
    array(address, length) {
      makeArray ??= arrayMaker(binding, struct);
      return makeArray(address, address | 0, guard, stamper.stampOf(address), length);
    },
    init: owning ? (address, values, length) => init(address, owning.capture(values, length), length) : init,
    capture: owning?.capture ?? ((values, tailLength) => capture(struct, values, tailLength)),
    mustCapture: owning ? !space.backing.fixed : mustCapture(space.backing, struct),
    owned: owning?.owned,
    allocWith: (source) => allocWith(space.backing, struct, filling, source),
  };
}

function withTail({ backing }: Binding, struct: Struct, code: StructCode): Fill {
  const { tail } = struct;
  if (tail === undefined) return code.init;
  return (address, values, tailLength = 0) => {
    const { u8, u32 } = backing.raw();
    u8.fill(0, address, address + struct.sizeWith(tailLength));
    u32[(address + tail.lengthOffset) >>> 2] = tailLength;
    if (values !== undefined) code.fill(address, values);
  };
}

/** Releases what a failed `init` had retained. Reference words are zeroed before any is stored. */
function refReleaser(binding: Binding, struct: Struct): (address: number, tailLength?: number) => void {
  return (address, tailLength = 0) => {
    const refs = refsAt(binding, struct, address, 1);
    const last = Object.values(struct.fields).at(-1);
    const start = address + (struct.tail?.offset ?? 0);
    const all = last?.kind === "tail" ? refs.concat(refsAt(binding, last.element, start, tailLength)) : refs;
    for (const [, slot] of all) binding.backing.raw().u32[slot >>> 2] = 0;
    releaseAll(binding, all);
  };
}

function undoable(struct: Struct, init: Fill, undo: ReturnType<typeof refReleaser> | undefined): Fill {
  if (undo === undefined) return init;
  return (address, values, tailLength) => {
    // A bad length is refused here, while the block still holds what is not ours to release.
    if (tailLength !== undefined) struct.sizeWith(tailLength);
    try {
      init(address, values, tailLength);
    } catch (error) {
      undo(address, tailLength);
      throw error;
    }
  };
}

function checked(space: Space, struct: Struct, access: Access): Access {
  const { view, array, init } = access;
  function check(address: number, size: number): number {
    refuseNull(struct.name, address);
    return checkRange(space, address, size, struct.align);
  }
  function checkWhole(address: number): number {
    const start = check(address, struct.size);
    if (struct.tail === undefined) return start;
    return check(address, struct.sizeWith(space.backing.raw().u32[(start + struct.tail.lengthOffset) >>> 2]));
  }
  return {
    ...access,
    view: (address, reuse) => view(checkWhole(address), reuse),
    array(address, length) {
      const bytes = checkInteger("An array's length", length) * struct.size;
      return array(length === 0 ? checkRange(space, address, 0) : check(address, bytes), length);
    },
    init: (address, values, tailLength) => init(check(address, struct.sizeWith(tailLength)), values, tailLength),
  };
}
