import { isU32, wrongType } from "../arguments.js";
import type { Field, Struct } from "../struct/api.js";
import { controlBytes, GEOMETRY } from "./control.js";

/** It changes with the layout of the control buffer, so that two versions of this package never share one wrongly. */
const PROTOCOL = "@offheap/pool shared 2";

/** All that a thread needs to open a shared pool. It survives a structured clone. */
export interface Token {
  readonly protocol: string;
  readonly name: string;
  readonly layout: string;
  readonly buffer: SharedArrayBuffer;
  readonly control: SharedArrayBuffer;
  readonly address: number;
  readonly blockSize: number;
  readonly capacity: number;
}

/** Browsers hide the `SharedArrayBuffer` global from a page that is not isolated. */
export function isShared(buffer: unknown): buffer is SharedArrayBuffer {
  return Object.prototype.toString.call(buffer) === "[object SharedArrayBuffer]";
}

export function layoutOf(field: Field): string {
  if (field.kind === "struct") {
    const members = Object.entries(field.fields).map(([key, of]) => `${JSON.stringify(key)}: ${layoutOf(of)}`);
    return `${JSON.stringify(field.name)} { ${members.join(", ")} }`;
  }
  if (field.kind === "array") return `array(${layoutOf(field.element)}, ${field.length})`;
  if (field.kind === "utf8") return `utf8(${field.size})`;
  return "names" in field ? `${field.kind}(${JSON.stringify(field.names).slice(1, -1)})` : field.kind;
}

function geometryOf({ address, blockSize, capacity }: Token): number[] {
  return [address, blockSize, capacity];
}

function recordedIn(control: SharedArrayBuffer): Float64Array {
  return new Float64Array(control, 4 * GEOMETRY, 3);
}

/** The token of a new pool, with its control buffer. */
export function createToken(pool: Omit<Token, "protocol" | "control">): Token {
  const control = new (pool.buffer.constructor as SharedArrayBufferConstructor)(controlBytes(pool.capacity));
  const token = { ...pool, protocol: PROTOCOL, control };
  recordedIn(control).set(geometryOf(token));
  return token;
}

function isWhole(token: Token): boolean {
  const { protocol, buffer, control, address, blockSize, capacity } = token;
  if (protocol !== PROTOCOL || !isShared(buffer) || !isShared(control)) return false;
  if (!isU32(capacity) || control.byteLength !== controlBytes(capacity)) return false;
  const agrees = geometryOf(token).every((value, index) => value === recordedIn(control)[index]);
  return agrees && address + capacity * blockSize <= buffer.byteLength;
}

/** Returns a copy, which the caller's later changes do not reach. */
export function checkToken(value: unknown, struct: Struct): Token {
  const token = { ...(value as Token) };
  if (!isWhole(token)) {
    throw wrongType("token", "what a shared pool's share() gave, sent whole by postMessage, from this version", value);
  }
  const layout = layoutOf(struct);
  if (token.layout === layout) return token;
  throw new TypeError(`${token.name} holds ${token.layout}, not ${layout}. Declare the struct once, for all threads`);
}
