import {
  type Allocator,
  type ArrayView,
  array,
  bool,
  createHeap,
  createMemory,
  createPool,
  f32,
  type Handle,
  type Init,
  NULL,
  type Null,
  ptr,
  ref,
  type Struct,
  struct,
  tagged,
  tail,
  u8,
  u64,
  utf8,
  type View,
  type Weak,
  weakRef,
} from "@offheap/pool";
import { expectTypeOf } from "vitest";

const Point = struct("Point", { x: f32, y: f32 });
const Size = struct("Size", { x: f32, y: f32 });
const Node = struct("Node", {
  big: u64,
  on: bool,
  name: utf8(8),
  at: Point,
  tint: array(u8, 4),
  value: tagged(),
  next: ref("Node"),
  tree: ptr("Tree"),
  either: ptr("Node", "Point"),
  anything: ptr(),
  parent: weakRef("Node"),
});
const Tree = struct("Tree", { root: ref("Node"), rest: tail(Point) });

const memory = createMemory();
const heap = createHeap(memory);
const points = createPool(memory, Point);
const sizes = createPool(memory, Size);
const nodes = createPool(memory, Node);
const trees = heap.of(Tree);
const raw = createPool(memory, 64);
declare const counted: Allocator<typeof Node, "counted">;

const point = points.alloc();
const node = nodes.alloc();
const view = nodes.view(node);

export function handles(): void {
  expectTypeOf(point).toEqualTypeOf<Handle<"Point">>();
  expectTypeOf(raw.alloc()).toEqualTypeOf<Handle<"bytes">>();
  expectTypeOf([...points]).toEqualTypeOf<Handle<"Point">[]>();
  memory.bytes(point, Point.size);
  heap.free(trees.alloc());
  points.free(NULL);

  // @ts-expect-error: a plain number is no handle
  points.view(8);
  // @ts-expect-error: nor is a sum
  points.free(point + 8);
  // @ts-expect-error: the same fields, but another struct
  sizes.view(point);
  // @ts-expect-error: the same for free
  sizes.free(point);
  // @ts-expect-error: and for reuse
  sizes.view(sizes.alloc(), points.view(point));
  // @ts-expect-error: a raw block is no struct
  points.view(raw.alloc());
  // @ts-expect-error: a raw pool has no views
  raw.view(raw.alloc());
  // @ts-expect-error: only a raw block can be resized
  heap.realloc(trees.alloc(), 8);
}

export function narrowing(): void {
  const maybe = points.tryAlloc();
  // @ts-expect-error: it may be NULL
  points.view(maybe);
  if (maybe) points.view(maybe);
  if (maybe !== NULL) points.view(maybe);
  for (let next = view.next; next; next = nodes.view(next).next) expectTypeOf(next).toEqualTypeOf<Handle<"Node">>();
}

export function fields(): void {
  expectTypeOf(view.big).toEqualTypeOf<bigint>();
  expectTypeOf(view.on).toEqualTypeOf<boolean>();
  expectTypeOf(view.name).toEqualTypeOf<string>();
  expectTypeOf(view.value).toEqualTypeOf<number>();
  expectTypeOf(view.at).toEqualTypeOf<View<typeof Point>>();
  expectTypeOf(view.tint).toEqualTypeOf<ArrayView<typeof u8>>();
  expectTypeOf(trees.view(trees.alloc()).rest.get(0).x).toEqualTypeOf<number>();
  nodes.alloc({ at: { x: 1 }, tint: new Uint8Array(4), next: node, name: undefined });
  nodes.alloc(view);
  trees.alloc({ root: node, rest: [{ y: 1 }] }, 1);
  view.at = { x: 1, y: 2 };

  // @ts-expect-error: no such field
  view.missing;
  // @ts-expect-error: nor in init
  points.alloc({ z: 1 });
  // @ts-expect-error: nor in a nested init
  nodes.alloc({ at: { z: 1 } });
  // @ts-expect-error: nor for offsetOf
  Point.offsetOf("z");
  // @ts-expect-error: a u64 is a bigint
  view.big = 1;
  // @ts-expect-error: text is a string
  nodes.alloc({ name: 1 });
  // @ts-expect-error: an element has a type too
  view.tint.set(0, "1");
  // @ts-expect-error: a string does not fill an array
  nodes.alloc({ tint: "1234" });
  // @ts-expect-error: utf8 needs its size
  struct("Bad", { name: utf8 });
}

export function links(): void {
  view.tree = trees.alloc();
  if (view.tree) view.next = trees.view(view.tree).root;
  view.either = point;
  view.either = node;
  view.anything = raw.alloc();
  view.parent = nodes.weak(node);
  expectTypeOf(view.parent).toExtend<Weak<"Node"> | Null>();
  expectTypeOf(nodes.upgrade(view.parent)).toEqualTypeOf<Handle<"Node"> | Null>();

  // @ts-expect-error: a ref names its target
  view.next = point;
  // @ts-expect-error: so does a ptr
  view.either = sizes.alloc();
  // @ts-expect-error: and a weakRef
  view.parent = points.weak(point);
  // @ts-expect-error: a plain number is no address
  view.anything = 8;
  // @ts-expect-error: a handle is not a weak reference
  nodes.upgrade(node);
  // @ts-expect-error: nor the other way round
  nodes.free(nodes.weak(node));
}

export function kinds(): void {
  const owned = counted.alloc({ next: counted.alloc() });
  expectTypeOf(counted.view(owned).next).toEqualTypeOf<Handle<"Node", "counted"> | Null>();
  counted.view(owned).either = node;
  view.either = owned;

  // @ts-expect-error: a pool's handle in a counted struct
  counted.alloc({ next: node });
  // @ts-expect-error: the same through a view
  counted.view(owned).next = node;
  // @ts-expect-error: a counted handle in a pool's struct
  view.next = owned;
  // @ts-expect-error: a counted handle is not freed by hand
  nodes.free(owned);
  // @ts-expect-error: nor by a heap
  heap.free(owned);
}

function make<S extends Struct, Kind>(from: Allocator<S, Kind>, init: Init<S, Kind>): View<S, Kind> {
  return from.view(from.alloc(init));
}

export function allocators(): void {
  expectTypeOf(make(points, { x: 1 }).y).toEqualTypeOf<number>();
  expectTypeOf(make(counted, {}).next).toEqualTypeOf<Handle<"Node", "counted"> | Null>();
  points satisfies Allocator<typeof Point>;
  heap.of(Point) satisfies Allocator<typeof Point>;
  const { alloc, free } = points;
  free(alloc({ x: 1 }));
  createPool(memory, Point, { destroy: (dying, handle) => points.view(handle, dying) });
  createPool(memory, 8, { destroy: (bytes) => expectTypeOf(bytes).toEqualTypeOf<Uint8Array>() });

  // @ts-expect-error: another struct
  points satisfies Allocator<typeof Size>;
  // @ts-expect-error: another kind
  nodes satisfies Allocator<typeof Node, "counted">;
  // @ts-expect-error: a wider kind would let any handle in
  counted satisfies Allocator<typeof Node, string>;
  // @ts-expect-error: and so would a wider struct
  points satisfies Allocator<Struct>;
}
