import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { array, bool, createHeap, createPool, f64, i64, struct, tail, u8, u32, utf8 } from "@offheap/pool";
import { describe, expect, it } from "vitest";
import { MODULES, WASM_PAGE, wrapped } from "../wrap/module.js";

const Point = struct("Point", { x: f64, y: f64 });
const Shape = struct("Shape", { id: u32, big: i64, on: bool, name: utf8(40), at: Point, path: array(Point, 2) });
const Packet = struct("Packet", { data: tail(u8) });

describe.each(MODULES)("a view in %s", (_, options) => {
  it("loses no read or write when the memory grows before each", () => {
    const { module, memory, expectCleanExit } = wrapped(options);
    const pool = createPool(memory, Shape);
    const handle = pool.alloc();
    const view = pool.view(handle);
    const { at, path } = view;
    const accesses = [
      [view, "id", 7],
      [view, "big", -(2n ** 60n)],
      [view, "on", true],
      [view, "name", "東京"],
      [at, "y", 0.5],
      [path.get(1), "x", 1.5],
    ];
    for (const [target, key, value] of accesses) {
      module.grow();
      target[key] = value;
      module.grow();
      expect(target[key]).toBe(value);
    }
    module.grow();
    path.set(0, at);
    const bytes = new DataView(module.wasm.buffer, handle);
    expect([bytes.getUint32(0, true), bytes.getFloat64(Shape.offsetOf("path") + 8, true)]).toEqual([7, 0.5]);
    expectCleanExit();
  });

  it("is filled by getters and iterators that grow the memory", () => {
    const { module, memory } = wrapped(options);
    const growing = (x) => ({
      x,
      get y() {
        module.grow();
        return x + 1;
      },
    });
    function* path() {
      for (const x of [3, 5]) yield module.grow() && growing(x);
    }
    const points = createPool(memory, Point);
    expect(points.view(points.alloc(growing(1))).toJSON()).toEqual({ x: 1, y: 2 });
    const shapes = createHeap(memory).of(Shape);
    const shape = shapes.view(shapes.alloc({ path: path() }));
    shape.at = growing(7);
    expect([shape.at.y, shape.path.get(0).y, shape.path.get(1).y]).toEqual([8, 4, 6]);
  });

  it("reaches the module's own struct in pages that are new, by a signed address", () => {
    const { module, memory } = wrapped(options);
    module.grow();
    const points = memory.of(Point);
    const address = module.grow();
    points.view(address | 0).y = 2.5;
    expect(new Float64Array(module.wasm.buffer, address)[1]).toBe(2.5);
    const text = module.grow();
    new Uint8Array(module.wasm.buffer, text).set([104, 105, 0]);
    expect(memory.readCString(text | 0)).toBe("hi");
    expect(() => points.view(module.wasm.buffer.byteLength - 8)).toThrow(RangeError);
  });

  it("follows a tail that the module lengthens into new pages", () => {
    const { module, memory } = wrapped(options);
    const address = module.grow() + WASM_PAGE - 8;
    const packets = memory.of(Packet);
    packets.init(address, {}, 1);
    const view = packets.view(address);
    module.grow();
    new Uint32Array(module.wasm.buffer, address + Packet.tail.lengthOffset)[0] = 100;
    view.data.set(99, 42);
    expect(new Uint8Array(module.wasm.buffer, address + Packet.offsetOf("data"))[99]).toBe(42);
  });
});

it("a view reaches pages that another thread added", async () => {
  const { module, memory } = wrapped({ shared: true });
  const pool = createPool(memory, Point);
  const old = pool.view(pool.alloc({ x: 1 }));
  const end = module.wasm.buffer.byteLength;
  const source = `const { workerData: wasm } = require("node:worker_threads");
    const end = wasm.grow(1) * ${WASM_PAGE};
    new Float64Array(wasm.buffer, end)[0] = 9;`;
  await once(new Worker(source, { eval: true, workerData: module.wasm, execArgv: [] }), "exit");
  old.x += memory.of(Point).view(end).x;
  expect(old.x).toBe(10);
});
