import { counter, type Tree } from "@offheap/example-persistent-tree/nodes";
import { NULL } from "@offheap/pool";
import type { Sample } from "../../harness/benchmark.js";
import { milliseconds, scaled } from "../../harness/measure.js";
import { xorshift } from "../shared/random.js";
import { warmMemory } from "../shared/warm.js";

interface Operations {
  get(tree: Tree, key: number): number | undefined;
  set(tree: Tree, key: number, value: number): Tree;
  remove(tree: Tree, key: number): Tree;
}

const KEYS = 1 << 16;
const VERSIONS = 1024;

/** Random edits, a quarter of them removals, each followed by a look-up in one of the versions still kept. */
export function editVersions({ get, set, remove }: Operations, scale: number): Sample {
  warmMemory();
  const versions = new Array<Tree>(VERSIONS).fill(NULL);
  const edits = scaled(500_000, scale);
  let checksum = 0;
  const ms = milliseconds(() => {
    let tree: Tree = NULL;
    let random = 1;
    for (let edit = 0; edit < edits; edit++) {
      random = xorshift(random);
      const key = (random >>> 2) % KEYS;
      tree = random & 3 ? set(tree, key, edit) : remove(tree, key);
      counter.release(versions[edit % VERSIONS]);
      versions[edit % VERSIONS] = tree;
      random = xorshift(random);
      checksum += get(versions[(random >>> 16) % VERSIONS], (random >>> 0) % KEYS) ?? 0;
    }
    for (const version of versions) counter.release(version);
  });
  return { checksum: `${checksum}, ${counter.stats().live} live`, metrics: { ms } };
}
