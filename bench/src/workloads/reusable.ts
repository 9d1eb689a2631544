import { f32, u32 } from "@offheap/pool";
import { createManager, type InstanceOf, list, message, text } from "@offheap/reusable";
import { type Benchmark, COLLECTIONS, type Loop } from "../harness/benchmark.js";
import { scaled } from "../harness/measure.js";
import { summing } from "./shared/summing.js";
import { warmMemory } from "./shared/warm.js";

const TIME = "ns/reply";
const BATCH = 10_000;
const HITS = 10;
const TAGS = 4;
const TITLES = ["first", "second hit", "the third", "fourth", "number five", "sixth", "seven", "the last"];

/** What is done with each hit's title: there is none, it is set, or it is set and read back. */
type Titles = "none" | "set" | "read";

/** Collections are counted for a million replies. */
function replying(scale: number, reply: (id: number) => number): Loop {
  return { ...summing(scaled(BATCH, scale), reply), collectionsPer: 1_000_000 };
}

function reusableReplies(titles: Titles, leased: boolean): (id: number) => number {
  const Place = message("Place", { y: f32, x: f32 });
  const Hit = message("Hit", { tags: list(u32), place: Place, title: text(), score: f32 });
  const Reply = message("Reply", { hits: list(Hit), id: u32 });
  const replies = createManager(warmMemory(), Reply);

  function build(reply: InstanceOf<typeof Reply>, id: number): void {
    reply.id = id;
    const { hits } = reply;
    for (let i = 0; i < HITS; i++) {
      const hit = hits.add();
      const { place, tags } = hit;
      hit.score = i + 0.5;
      if (titles !== "none") hit.title = TITLES[(id + i) & 7];
      place.x = i + 0.25;
      place.y = i + 0.25;
      for (let tag = 0; tag < TAGS; tag++) tags.push(id + tag);
    }
  }

  function read({ id, hits }: InstanceOf<typeof Reply>): number {
    let sum = id;
    for (let i = 0; i < hits.length; i++) {
      const hit = hits.get(i);
      const { place, tags } = hit;
      sum += hit.score + place.x + place.y;
      if (titles === "read") sum += hit.title.length;
      for (let tag = 0; tag < tags.length; tag++) sum += tags.get(tag);
    }
    return sum | 0;
  }

  function answer(reply: InstanceOf<typeof Reply>, id: number): number {
    build(reply, id);
    return read(reply);
  }

  if (!leased) return (id) => replies.scope(answer, id);
  return (id) => {
    const lease = replies.acquire();
    try {
      return answer(lease.value, id);
    } finally {
      lease.dispose();
    }
  };
}

interface PlainReply {
  id: number;
  hits: { score: number; title: string; place: { x: number; y: number }; tags: number[] }[];
}

function objectReplies(titles: Titles): (id: number) => number {
  function build(id: number): PlainReply {
    const hits: PlainReply["hits"] = [];
    for (let i = 0; i < HITS; i++) {
      const tags: number[] = [];
      for (let tag = 0; tag < TAGS; tag++) tags.push(id + tag);
      const title = titles === "none" ? "" : TITLES[(id + i) & 7];
      hits.push({ score: i + 0.5, title, place: { x: i + 0.25, y: i + 0.25 }, tags });
    }
    return { id, hits };
  }

  function read({ id, hits }: PlainReply): number {
    let sum = id;
    for (let i = 0; i < hits.length; i++) {
      const { score, title, place, tags } = hits[i];
      sum += score + place.x + place.y;
      if (titles === "read") sum += title.length;
      for (let tag = 0; tag < tags.length; tag++) sum += tags[tag];
    }
    return sum | 0;
  }

  return (id) => read(build(id));
}

function benchmark(name: string, title: string, titles: Titles, atLeast?: number): Benchmark {
  const atMost = atLeast === undefined ? undefined : 1 / 20;
  return {
    name,
    title: `Build, read and clear a reply of ${HITS} nested hits, ${title}`,
    time: TIME,
    contenders: {
      offheap: { run: (scale) => replying(scale, reusableReplies(titles, false)) },
      "with a lease": { run: (scale) => replying(scale, reusableReplies(titles, true)) },
      objects: { run: (scale) => replying(scale, objectReplies(titles)) },
    },
    ours: ["offheap", "with a lease"],
    targets: [
      { metric: TIME, ours: "offheap", peer: "objects", atLeast },
      { metric: COLLECTIONS, ours: "offheap", baseline: "objects", atMost },
    ],
  };
}

export const benchmarks: Benchmark[] = [
  benchmark("reply", "each with a title that is set", "set", 1),
  benchmark("reply-numbers", "with numbers alone", "none", 1.3),
  benchmark("reply-strings", "and read each title back as a string", "read"),
];
