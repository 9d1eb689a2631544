import { type BytesView, bytes, nullable, string, type VectorView, vector } from "@offheap/fields";
import { createCollector, type Gc } from "@offheap/gc";
import { array, createMemory, createPool, f32, type Null, ref, struct, toObject, u32 } from "@offheap/pool";
import { createRefCounter } from "@offheap/refcount";
import { expectTypeOf } from "vitest";

const memory = createMemory();
const Point = struct("Point", { x: f32, label: string() });
const City = struct("City", {
  name: string(),
  people: nullable(u32),
  ids: vector(u32),
  photo: bytes(),
  route: vector(Point),
  grid: array(vector(nullable(string())), 2),
  centre: nullable(Point),
});
const cities = createPool(memory, City);
const city = cities.view(
  cities.alloc({ name: "Oslo", people: null, route: [{ x: 1 }], grid: [["a", null, undefined]] }),
);

expectTypeOf(city.name).toEqualTypeOf<string>();
expectTypeOf(city.people).toEqualTypeOf<number | null>();
expectTypeOf(city.ids).toEqualTypeOf<VectorView<typeof u32>>();
expectTypeOf(city.photo).toEqualTypeOf<BytesView>();
expectTypeOf(city.route.pop()).toEqualTypeOf<{ x: number; label: string } | undefined>();
expectTypeOf(toObject(city)).toEqualTypeOf<{
  name: string;
  people: number | null;
  ids: number[];
  photo: Uint8Array<ArrayBuffer>;
  route: { x: number; label: string }[];
  grid: (string | null)[][];
  centre: { x: number; label: string } | null;
}>();
cities.alloc(city);
cities.alloc(toObject(city));

// @ts-expect-error An element has the wrong type.
cities.alloc({ ids: ["1"] });
// @ts-expect-error A string is not a list of strings.
cities.alloc({ grid: ["ab"] });
// @ts-expect-error Only a nullable takes null.
cities.alloc({ name: null });
// @ts-expect-error An element has the wrong type.
city.route.push({ x: "1" });
// @ts-expect-error It may be null.
city.centre.x;
// @ts-expect-error It may be null, so it cannot be gathered.
cities.gather("people", new Uint32Array(1));

const Node = struct("Node", { edges: vector(ref("Node")) });
const nodes = createCollector(memory).of(Node);
const { edges } = nodes.view(nodes.alloc());
expectTypeOf(edges.get(0)).toEqualTypeOf<Gc<"Node"> | Null>();
// @ts-expect-error The handle is a counter's.
edges.push(createRefCounter(memory).of(Node).alloc());
city.centre = { x: 1, label: "" };
