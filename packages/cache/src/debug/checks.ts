// What the cache tells the debugging tools. None of it reaches the release build.

import { HASH } from "@offheap/map/keys";
import { OffheapError, type PageOwner } from "@offheap/pool";
import { addChecks } from "@offheap/pool/debug";
import { MAIN } from "../entries/format.js";
import type { Segments } from "../layout/segments.js";
import type { Contents } from "../shard/contents.js";
import type { Log } from "../shard/log.js";
import { ENTRIES, STASHED, TABLES } from "../shard/state.js";
import type { Store } from "../store/store.js";

type Report = (what: string) => void;

/** Calls `visit` with `contents.entry` on each entry and gap, oldest first. Returns the number of the log's segments. */
function walk(contents: Contents, log: Log, visit: (location: number, isEntry: boolean) => void): number {
  const { segments, entry } = contents;
  if (log.headSegment() === 0) return 0;
  let segment = log.headSegment();
  let offset = segments.wordAt(log.head()) - segments.startOf(segment);
  let count = 1;
  for (;;) {
    visit(segments.locate(segment, offset), entry.open(segments.locate(segment, offset)));
    if (entry.words <= 0) throw segments.corrupt();
    for (offset += entry.words; offset >= segments.words && segments.links[segment] !== 0; count++) {
      segment = segments.links[segment];
      offset -= segments.words;
    }
    if (segments.links[segment] !== 0) continue;
    const rest = (log.end() - segments.locate(segment, 0) - (offset >> segments.unitShift)) | 0;
    if (rest < 0) throw segments.corrupt();
    if (rest === 0) return count;
  }
}

function checkShard({ keys }: Store, contents: Contents, report: Report): void {
  const { segments, state, entry, tables, payload } = contents;
  let held = state[TABLES] + state[STASHED];
  for (const log of [contents.small, contents.main]) {
    const found = { entries: 0, live: 0, gaps: 0 };
    const length = walk(contents, log, (location, isEntry) => {
      if (!isEntry) {
        found.gaps += entry.words;
        return;
      }
      found.entries++;
      found.live += entry.allWords();
      held += entry.extents;
      const image = keys.encode(contents.key());
      if (image[HASH] !== entry.hash() || (entry.flags & MAIN) !== log.flag) throw segments.corrupt();
      const slot = tables.find(image, entry, payload);
      if (slot < 0 || tables.i32[slot + 1] !== location) throw segments.corrupt();
    });
    held += length;
    const counted = JSON.stringify({ entries: log.entries(), live: log.liveWords(), gaps: log.gapWords() });
    if (counted !== JSON.stringify(found))
      report(`has a log that counts ${counted}, but holds ${JSON.stringify(found)}`);
  }
  const logged = contents.small.entries() + contents.main.entries();
  if (logged !== state[ENTRIES]) report(`has ${state[ENTRIES]} entries in an index, but ${logged} in its logs`);
  const owned = countOf(segments, contents.owner);
  if (owned !== held) report(`has a shard that owns ${owned} segments, but uses ${held}`);
}

function countOf(segments: Segments, owner: number): number {
  let count = 0;
  segments.forEachOf(owner, () => count++);
  return count;
}

/** The checks of free and staged segments hold only while the other threads are quiet. */
function checkStore(store: Store, report: Report): void {
  const { segments } = store.parts;
  for (const shard of store.shards.all) {
    try {
      store.shards.within(shard, () => checkShard(store, shard.contents, report));
    } catch (error) {
      if (!(error instanceof OffheapError)) throw error;
      report(error.code === "ERR_BUSY" ? "has a lock that is stuck" : "has an entry or an index that was overwritten");
    }
  }
  const staged = countOf(segments, store.staging.owner);
  if (staged > 0) report(`has ${staged} segments staged for a value that was never stored`);
  segments.forEachOf(0, (segment) => {
    if ((segments.freeBits[segment >> 5] & (1 << segment)) === 0) report(`has lost the free segment ${segment}`);
  });
}

/** `owners` has one for each Memory. The first verifies the whole cache. */
export function registerChecks(store: Store, owners: readonly PageOwner[]): void {
  const { segments } = store.parts;
  for (const [index, owner] of owners.entries()) {
    const arena = store.storage.arenas[index];
    addChecks(owner, {
      verify: (report) => index === 0 && checkStore(store, (what) => report(arena.byteOffset, what)),
      forEachBlock(visit) {
        for (let segment = 1; segment < segments.count; segment++) {
          if (segments.owners[segment] === 0 || segments.arenaOf(segment).i32 !== arena) continue;
          visit(arena.byteOffset + 4 * segments.startOf(segment), 4 * segments.words);
        }
      },
    });
  }
}
