import { DISPOSED, LAST_THREAD, SECRET } from "../layout/words.js";
import { MAX_THREAD } from "../threads/locks.js";
import { checkToken, createToken, ENDED, STATE, THREAD, type Token } from "../threads/token.js";
import type { Store } from "./store.js";

/** The creator's number. Those of tokens follow it. */
export const CREATOR = 1;

function checkShared({ parts, storage }: Store): void {
  if (!parts.geometry.shared) throw new TypeError(`${storage.name} is not shared. Create it with { shared: true }.`);
}

export function share(store: Store): Token {
  checkShared(store);
  store.shards.checkAttached();
  const made = Atomics.add(store.parts.control.header, LAST_THREAD, 1) >>> 0;
  return createToken(store.storage, CREATOR + 1 + (made % (MAX_THREAD - CREATOR)));
}

export function reclaim(store: Store, value: unknown): void {
  checkShared(store);
  const { name } = store.storage;
  const { control, ticket } = checkToken(value).token;
  const { header } = store.parts.control;
  if (new Int32Array(control, 4 * SECRET, 2).some((word, index) => word !== header[SECRET + index])) {
    throw new TypeError(`${name}: this token is another cache's. Reclaim it with the cache that shared it.`);
  }
  if (ticket[THREAD] === store.ticket[THREAD])
    throw new TypeError(`${name}: this is the thread's own token. Use dispose.`);
  Atomics.store(ticket, STATE, ENDED);
  store.reclaim(ticket[THREAD]);
}

export function detach(store: Store, isCreator: boolean): void {
  if (isCreator) Atomics.store(store.parts.control.header, DISPOSED, 1);
  else store.reclaim(store.ticket[THREAD]);
  Atomics.store(store.ticket, STATE, ENDED);
}
