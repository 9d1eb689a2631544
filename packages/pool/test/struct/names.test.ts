import { inspect } from "node:util";
import { addressOf, array, createPool, struct, u32, utf8 } from "@offheap/pool";
import { expect, test } from "vitest";
import { smallMemory } from "../support.js";

const NAMES = [
  ...["__proto__", "constructor", "prototype", "toString", "valueOf", "hasOwnProperty", "then", "length", "address"],
  ...[
    "",
    " ",
    "0",
    "a",
    "o",
    "v",
    "$0",
    "this",
    "View",
    "#x",
    "é😀",
    "\ud800",
    "\u2028",
    "a\nb",
    "\\",
    "`",
    "*/",
    "//",
  ],
  '"](){throw 1}get["',
  "'+(()=>{throw 1})()+'",
];

const memory = smallMemory();

test.each(NAMES)("a field and a struct may be called %j", (name) => {
  for (const [field, zero, one, two] of [
    [u32, 0, 1, 2],
    [utf8(4), "", "one", "two"],
  ]) {
    const Named = struct(name, { [name]: field });
    using pool = createPool(memory, Named);
    const block = pool.alloc({ [name]: one });
    const view = pool.view(block);
    expect(view[name]).toBe(one);
    view[name] = two;
    expect(addressOf(view)).toBe(block);
    expect(pool.view(pool.alloc(view))[name]).toBe(two);
    expect(pool.view(pool.alloc({}))[name]).toBe(zero);
    expect(JSON.stringify(view)).toBe(JSON.stringify({ [name]: two }));
    expect(inspect(view)).toBe(`${name} ${inspect({ [name]: two })}`);

    using outers = createPool(memory, struct(name, { [name]: array(Named, 1) }));
    const elements = outers.view(outers.alloc({}))[name];
    elements.set(0, view);
    expect(elements.get(0)[name]).toBe(two);
    elements.set(0, {});
    expect(elements.get(0)[name]).toBe(zero);
  }
});

test.each([
  ["toJSON", { toJSON: u32 }],
  ["0", { b: u32, 1: u32, 0: u32 }],
  ["__proto__", { __proto__: u32, b: u32 }],
  ["Symbol(key)", { [Symbol("key")]: u32 }],
])("the name %s, which would change the layout or the JSON, is refused", (name, fields) => {
  expect(() => struct("Odd", fields)).toThrow(TypeError);
  expect(() => struct("Odd", fields)).toThrow(name);
});
