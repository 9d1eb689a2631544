import { checkInteger, checkOptional, type Field, type Struct, type StructHooks } from "@offheap/pool";
import type { Shape } from "./allocate.js";
import type { ObjectHeap } from "./heap.js";
import { type Callback, ObjectType } from "./object-type.js";
import { has } from "./side-tables.js";

type ViewCallback = (view: object, handle: number) => void;

export interface StructOptions {
  mark?: ViewCallback;
  finalize?: ViewCallback;
}

export function rawShape({ memory }: ObjectHeap): Shape {
  return {
    type: new ObjectType(),
    fixedSize: undefined,
    sizeWith: (bytes) => checkInteger("A block's size", bytes),
    init: (handle, _values, bytes = 0) => void memory.raw().u8.fill(0, handle, handle + bytes),
    pin: () => undefined,
  };
}

/** `heap.admit`, with its common case small enough to inline at every store. */
export function barrierOf(heap: ObjectHeap): Callback {
  return (handle) => {
    if (!has(heap.safe, handle)) heap.admit(handle);
  };
}

export interface StructShape extends Shape {
  readonly view: (handle: number) => object;
  readonly captureFirst: ((values: unknown, tailLength?: number) => unknown) | undefined;
}

export function structShape(heap: ObjectHeap, hooks: StructHooks, struct: Struct, options: StructOptions): StructShape {
  const { view, init, capture, mustCapture } = heap.memory.of(struct, hooks);
  const { mark, finalize } = options;
  checkOptional("mark", mark, "function");
  checkOptional("finalize", finalize, "function");
  const withView = (callback?: ViewCallback): Callback | undefined =>
    callback && ((handle) => callback(view(handle), handle));

  return {
    type: new ObjectType(struct, withView(mark), withView(finalize)),
    fixedSize: struct.tail ? undefined : struct.size,
    sizeWith: struct.sizeWith,
    init: init as Shape["init"],
    pin(values, length, root) {
      const copy = capture(values as never, length);
      forEachRef(struct, copy, root);
      return copy;
    },
    view,
    captureFirst: mustCapture ? (capture as StructShape["captureFirst"]) : undefined,
  };
}

/** `value` is what `capture` made. What has the wrong type is left for `init` to refuse. */
function forEachRef(field: Field, value: unknown, visit: (value: number) => void): void {
  if (field.kind === "ref" || field.kind === "tagged") {
    if (typeof value === "number") visit(value);
  } else if (typeof value !== "object" || value === null) {
    return;
  } else if (field.kind === "struct") {
    for (const [key, of] of Object.entries(field.fields)) forEachRef(of, Reflect.get(value, key), visit);
  } else if ("element" in field) {
    for (const element of value as Iterable<unknown>) forEachRef(field.element, element, visit);
  }
}
