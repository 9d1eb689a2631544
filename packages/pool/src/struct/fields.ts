import { checkInteger, wrongType } from "../arguments.js";
import type {
  ArrayField,
  BigIntField,
  BoolField,
  Field,
  LinkField,
  NumberField,
  TaggedField,
  TailField,
  Utf8Field,
} from "./api.js";
import type { Owning } from "./storage-api.js";

/** Reading and writing a nested field recurses, so nesting has a limit. */
const MAX_DEPTH = 64;
export const MAX_SIZE = 4294967295;

/** Every field made here, with how deep it nests. A look-alike object is not a field. */
const depths = /* @__PURE__ */ new WeakMap<object, number>();

/** The fields that own something, themselves or in a member. Only a struct's has a label. */
export const owningOf: WeakMap<Field, Owning> = /* @__PURE__ */ new WeakMap();

export function define<F extends Field>(field: F, members: readonly Field[] = []): F {
  const depth = members.reduce((deepest, member) => Math.max(deepest, (depths.get(member) ?? 0) + 1), 0);
  if (depth > MAX_DEPTH) throw new RangeError(`Structs and arrays nest at most ${MAX_DEPTH} deep, got ${depth}`);
  checkInteger("A field's size in bytes", field.size, 0, MAX_SIZE);
  depths.set(field, depth);
  const owning = field.kind === "struct" ? field.owning : members.length > 0 && owningOf.get(members[0]);
  if (owning) owningOf.set(field, owning);
  return Object.freeze(field);
}

export function isField(value: unknown): value is Field {
  return depths.has(value as object);
}

/** Refuses what cannot lie inside a struct or an array. */
export function checkMember(what: string, field: unknown): asserts field is Field {
  if (!isField(field)) throw wrongType(what, "a field type, such as u32, utf8(8) or a struct", field);
  if (field.kind === "tail" || (field.kind === "struct" && field.tail !== undefined)) {
    throw new TypeError(`${what} is or has a tail, which can only be the last field of the outermost struct`);
  }
}

function checkElement(what: string, element: unknown): asserts element is Field {
  checkMember(what, element);
  checkInteger(`${what}'s size`, element.size, 1);
}

function scalar<F extends Field>(kind: F["kind"], size: number): F {
  return define({ kind, size, align: size } as F);
}

export const u8: NumberField = /* @__PURE__ */ scalar("u8", 1);
export const i8: NumberField = /* @__PURE__ */ scalar("i8", 1);
export const u16: NumberField = /* @__PURE__ */ scalar("u16", 2);
export const i16: NumberField = /* @__PURE__ */ scalar("i16", 2);
export const u32: NumberField = /* @__PURE__ */ scalar("u32", 4);
export const i32: NumberField = /* @__PURE__ */ scalar("i32", 4);
export const f32: NumberField = /* @__PURE__ */ scalar("f32", 4);
export const f64: NumberField = /* @__PURE__ */ scalar("f64", 8);
export const u64: BigIntField = /* @__PURE__ */ scalar("u64", 8);
export const i64: BigIntField = /* @__PURE__ */ scalar("i64", 8);
export const bool: BoolField = /* @__PURE__ */ scalar("bool", 1);

/** Inline text of up to `bytes` bytes, padded with NULs. Text that is longer or holds a NUL is refused. */
export function utf8(bytes: number): Utf8Field {
  return define({ kind: "utf8", size: checkInteger("utf8's size", bytes, 1), align: 1 });
}

/** `length` elements, inline. */
export function array<Element extends Field>(element: Element, length: number): ArrayField<Element> {
  checkElement("An array's element", element);
  const size = checkInteger("An array's length", length, 1) * element.size;
  return define({ kind: "array", size, align: element.align, element, length }, [element]);
}

/** A struct's last field: as many elements as `alloc` is told, after a u32 that counts them. */
export function tail<Element extends Field>(element: Element): TailField<Element> {
  checkElement("A tail's element", element);
  return define({ kind: "tail", size: 0, align: element.align, element }, [element]);
}

function link<Kind extends "ref" | "ptr" | "weakRef", Name extends string>(
  kind: Kind,
  size: number,
  names: Name[],
): LinkField<Kind, Name> {
  for (const name of names) if (typeof name !== "string") throw wrongType(`${kind}'s target`, "a struct's name", name);
  return define({ kind, size, align: size, names: Object.freeze(names) } as Field) as LinkField<Kind, Name>;
}

/** An owning edge to one of the named structs, which refcount counts and gc traces. Elsewhere it is a `ptr`. */
export function ref<Name extends string = string>(...names: Name[]): LinkField<"ref", NoInfer<Name>> {
  return link("ref", 4, names);
}

/** The address of one of the named structs, or of anything. Nothing follows it. */
export function ptr<Name extends string = string>(...names: Name[]): LinkField<"ptr", NoInfer<Name>> {
  return link("ptr", 4, names);
}

/** A weak reference to the named struct. */
export function weakRef<Name extends string>(name: Name): LinkField<"weakRef", NoInfer<Name>> {
  return link("weakRef", 8, [name]);
}

/** A `ref` whose odd values are immediates: signed 32-bit numbers that nothing follows. */
export function tagged(): TaggedField {
  return scalar("tagged", 4);
}
