import { ScalarType } from "@bufbuild/protobuf";
import fc from "fast-check";
import { group, I32, I64, LEN, len, tag, VARINT, varint } from "./wire.js";

const bytes = (minLength, maxLength = minLength) =>
  fc.array(fc.integer({ min: 0, max: 255 }), { minLength, maxLength, size: "max" });
const padded = (values) => fc.tuple(values, fc.constantFrom(1, 1, 1, 2, 5, 10)).map(([n, width]) => varint(n, width));
const prefixed = (bodies) => bodies.map((body) => [...varint(body.length), ...body]);
const tagged = (number, type, bodies) => bodies.map((body) => [...tag(number, type), ...body]);

/** The numbers at which a varint changes its length, and any others. */
const integers = fc.oneof(
  fc.tuple(fc.nat(64), fc.bigInt(-1n, 0n)).map(([bits, less]) => (1n << BigInt(bits)) + less),
  fc.bigInt(-3n, 3n),
  fc.bigInt(-(2n ** 63n), 2n ** 63n),
);
const strings = fc.oneof(
  fc.string({ unit: "binary" }),
  fc.string({ minLength: 120, maxLength: 135 }),
  fc.constantFrom("", "a", "__proto__", "\ufeffa"),
);
const fixed = (size) =>
  fc.oneof(bytes(size), ...[0, 0x80].map((top) => fc.constant([...Array(size - 1).fill(0), top])));

/** The wire type of a scalar, and its encodings. */
function scalar(type) {
  const name = ScalarType[type];
  if (name === "STRING") return [LEN, prefixed(strings.map((text) => [...Buffer.from(text)]))];
  if (name === "BYTES") return [LEN, prefixed(bytes(0, 20))];
  if (/DOUBLE|FIXED64/.test(name)) return [I64, fixed(8)];
  if (/FLOAT|FIXED32/.test(name)) return [I32, fixed(4)];
  return [VARINT, padded(integers)];
}

function leaf(field) {
  if (!field.enum) return scalar(field.scalar);
  const declared = fc.constantFrom(...field.enum.values.map(({ number }) => number));
  return [VARINT, padded(field.enum.open ? fc.oneof(declared, integers) : declared)];
}

function unknown(numbers) {
  const any = [ScalarType.INT64, ScalarType.DOUBLE, ScalarType.FLOAT, ScalarType.BYTES].map(scalar);
  const plain = fc.oneof(...numbers.flatMap((number) => any.map(([type, body]) => tagged(number, type, body))));
  return fc.oneof(
    plain,
    fc.array(plain, { maxLength: 2 }).map((parts) => group(numbers[0], group(numbers[1], ...parts), ...parts)),
  );
}

/** One occurrence of a field. */
function record(field, depth) {
  const { number } = field;
  const children = () => fc.constant(null).chain(() => messages(field.message, depth - 1));
  if (field.fieldKind === "map") {
    const value = field.message ? children().map((body) => len(2, body)) : tagged(2, ...leaf(field));
    const parts = fc.array(fc.oneof(tagged(1, ...scalar(field.mapKey)), value), { maxLength: 4, size: "max" });
    return parts.map((entry) => len(number, ...entry));
  }
  if (field.message) return children().map((body) => (field.delimitedEncoding ? group : len)(number, body));
  const [type, body] = leaf(field);
  const single = tagged(number, type, body);
  if (field.fieldKind !== "list" || type === LEN) return single;
  return fc.oneof(
    single,
    fc.array(body, { maxLength: 40 }).map((bodies) => len(number, ...bodies)),
  );
}

const made = new Map();

/** Well-formed input as no encoder would write it: in any order, with repeats, padding and unknown fields. */
export function messages(schema, depth = 3) {
  if (depth < 0 || schema.fields.length === 0) return fc.constant([]);
  const key = `${schema.typeName} ${depth}`;
  if (!made.has(key)) {
    // These turn into bare JS values, which have no place for an unknown field.
    const extra = schema.typeName.startsWith("google.") ? [] : [unknown([1000, 2 ** 29 - 2])];
    const records = fc.constantFrom(...schema.fields.map((field) => record(field, depth)), ...extra);
    const runs = records.chain((one) => fc.array(one, { minLength: 1, maxLength: 2 }));
    const shuffled = fc
      .array(runs, { maxLength: depth === 3 ? 12 : 2, size: "max" })
      .chain((all) => fc.shuffledSubarray(all.flat(), { minLength: all.flat().length }));
    made.set(
      key,
      shuffled.map((all) => all.flat()),
    );
  }
  return made.get(key);
}

/** Well-formed input with a few bytes changed, added or taken out, or its end cut off; or any bytes at all. */
export function damaged(schema) {
  const patch = fc.oneof(bytes(0, 2), fc.constantFrom([0xff, 0xff, 0xff, 0xff, 0x07], [0xff, 0xff, 0xff, 0xff, 0x0f]));
  const edits = fc.array(fc.tuple(fc.nat(), fc.constantFrom(0, 1, 1, 1, 3, 1e9), patch), {
    minLength: 1,
    maxLength: 3,
  });
  const edited = fc
    .tuple(messages(schema), edits)
    .map(([input, all]) =>
      all.reduce((now, [at, count, added]) => now.toSpliced(at % (now.length + 1), count, ...added), input),
    );
  return fc.oneof({ arbitrary: edited, weight: 5 }, { arbitrary: bytes(0, 30), weight: 1 });
}
