import { checkOptional, checkOptions } from "../arguments.js";
import { checkRange, refuseNull } from "../memory/bytes.js";
import type { Space } from "../memory/space.js";
import type { Struct, StructHooks } from "./api.js";
import type { Binding, StructCode } from "./codec.js";
import { structCode } from "./members.js";
import { detach, refsAt, releaseAll } from "./replace.js";
import { checkStruct } from "./struct.js";
import type { ViewState } from "./view.js";

/** `StructAccess`, before its types are put on. */
export interface Access {
  readonly view: (address: number, reuse?: ViewState) => ViewState;
  readonly init: (address: number, values?: unknown, tailLength?: number) => void;
  readonly capture: (values?: unknown, tailLength?: number) => unknown;
  readonly mustCapture: boolean;
}

const HOOKS = ["retain", "release", "checkLive"] as const;

/** Allocators with no store hooks share their views' classes, so code that mixes them sees one shape. */
const plainBindings = /* @__PURE__ */ new WeakMap<Space, Binding>();

function bindingFor(space: Space, { retain, release }: StructHooks): Binding {
  const { backing } = space;
  if (retain || release) return { backing, retain, release, structs: new WeakMap() };
  const binding = plainBindings.get(space) ?? { backing, structs: new WeakMap() };
  plainBindings.set(space, binding);
  return binding;
}

export function accessFor(space: Space, struct: Struct, hooks: StructHooks | undefined): Access {
  space.checkOpen();
  checkStruct(struct);
  if (hooks === undefined) return checked(space, struct, accessFor(space, struct, {}));
  checkOptions(hooks, HOOKS);
  for (const key of HOOKS) checkOptional(key, hooks[key], "function");

  const binding = bindingFor(space, hooks);
  const code = structCode(binding, struct);
  const init = undoable(binding, struct, withTail(binding, struct, code));
  const capture: Access["capture"] = (values, tailLength = 0) => {
    struct.sizeWith(tailLength);
    return detach(struct.name, struct, values, tailLength);
  };
  const mustCapture = !space.backing.fixed && hasArrays(struct);
  if (DEBUG && hooks.checkLive) {
    const { checkLive } = hooks;
    const { name } = struct;
    return {
      view: (block, reuse) => code.view(block, reuse, { name, block, life: checkLive(block), checkLive }),
      init,
      capture,
      mustCapture,
    };
  }
  return { view: code.view, init, capture, mustCapture };
}

function hasArrays(struct: Struct, seen = new Set<Struct>()): boolean {
  seen.add(struct);
  return Object.values(struct.fields).some((field) =>
    field.kind === "struct" ? !seen.has(field) && hasArrays(field, seen) : "element" in field,
  );
}

function withTail({ backing }: Binding, struct: Struct, code: StructCode): Access["init"] {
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
function undoable(binding: Binding, struct: Struct, init: Access["init"]): Access["init"] {
  if (binding.release === undefined) return init;

  function undo(address: number, tailLength = 0): void {
    const refs = refsAt(binding, struct, address, 1);
    const last = Object.values(struct.fields).at(-1);
    const start = address + (struct.tail?.offset ?? 0);
    const all = last?.kind === "tail" ? refs.concat(refsAt(binding, last.element, start, tailLength)) : refs;
    for (const [, slot] of all) binding.backing.raw().u32[slot >>> 2] = 0;
    releaseAll(binding, all);
  }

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
  const { view, init } = access;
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
    init: (address, values, tailLength) => init(check(address, struct.sizeWith(tailLength)), values, tailLength),
  };
}
