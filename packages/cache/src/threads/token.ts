import { wrongType } from "@offheap/pool";
import { controlBytes, segmentCount, settingsIn } from "../layout/control.js";
import { type Geometry, geometryOf } from "../layout/geometry.js";
import { HEADER_WORDS } from "../layout/words.js";

/** It changes with the layout, so that two versions of this package never share a cache wrongly. */
const PROTOCOL = "@offheap/cache 1";

/** A ticket's words. */
export const STATE = 0;
export const THREAD = 1;
/** Its states. */
export const UNUSED = 0;
export const ATTACHED = 1;
export const ENDED = 2;

/** Where a cache's bytes are. */
export interface Storage {
  readonly name: string;
  readonly control: ArrayBufferLike;
  readonly arenas: readonly Int32Array[];
}

/** All that a thread needs to attach. It survives a structured clone. */
export interface Token extends Storage {
  readonly protocol: string;
  /** Shared by every copy of the token, which is how it attaches only once. */
  readonly ticket: Int32Array;
}

/** Browsers hide the `SharedArrayBuffer` global from a page that is not isolated. */
export function bufferLike(other: ArrayBufferLike, bytes: number): ArrayBufferLike {
  return new (other.constructor as ArrayBufferConstructor)(bytes);
}

export function createTicket(like: ArrayBufferLike, state: number, thread: number): Int32Array {
  const ticket = new Int32Array(bufferLike(like, 8));
  ticket.set([state, thread]);
  return ticket;
}

export function createToken({ name, control, arenas }: Storage, thread: number): Token {
  return { protocol: PROTOCOL, name, control, arenas: [...arenas], ticket: createTicket(control, UNUSED, thread) };
}

function isShared(buffer: unknown): boolean {
  return Object.prototype.toString.call(buffer) === "[object SharedArrayBuffer]";
}

/** Returns a copy, which the caller's later changes do not reach, and the geometry of its cache. */
export function checkToken(value: unknown): { token: Token; geometry: Geometry } {
  const token = { ...(value as Token) };
  const { protocol, control, arenas, ticket } = token;
  const isWhole = Array.isArray(arenas) && [ticket, ...arenas].every((words) => isShared(words?.buffer));
  if (protocol === PROTOCOL && isWhole && isShared(control) && control.byteLength >= 4 * HEADER_WORDS) {
    const [maxBytes, maxEntries] = settingsIn(control);
    const geometry = geometryOf({ maxBytes, maxEntries, shared: true });
    const words = arenas.reduce((sum, arena) => sum + arena.length, 0);
    if (
      control.byteLength === controlBytes(geometry) &&
      words === segmentCount(geometry) * 2 ** geometry.segmentShift
    ) {
      return { token: { ...token, arenas: [...arenas] }, geometry };
    }
  }
  throw wrongType("token", "what a cache's share() gave, sent whole by postMessage, from this version", value);
}
