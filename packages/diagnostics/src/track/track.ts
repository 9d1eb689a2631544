import { checkInteger, checkOptional, checkOptions, type Memory, wrongType } from "@offheap/pool";
import { observe } from "@offheap/pool/debug";
import { notCompiled } from "../gate.js";
import { register, withdraw } from "./active.js";
import type { Tracker, TrackOptions } from "./api.js";
import { heapProfile } from "./profile.js";
import { Recorder } from "./recorder.js";

function startTracker(memory: Memory, options: TrackOptions = {}): Tracker {
  checkOptions(options, ["sanitize", "sampleEvery", "onEvent"]);
  const { sanitize = false, sampleEvery = 1, onEvent } = options;
  if (typeof sanitize !== "boolean") throw wrongType("sanitize", "a boolean", sanitize);
  checkInteger("sampleEvery", sampleEvery, 1);
  checkOptional("onEvent", onEvent, "function");

  const recorder = new Recorder(memory, options);
  const unobserve = observe(memory, recorder);
  const stop = (): void => {
    if (!withdraw(memory, tracker)) return;
    unobserve();
    recorder.finish();
  };
  const tracker: Tracker = {
    leaks: () => recorder.sites.leaks(),
    toHeapProfile: () => heapProfile(recorder.sites.live()),
    stop,
    [Symbol.dispose]: stop,
  };
  register(memory, tracker, sampleEvery);
  return tracker;
}

/** Records the line that allocates each block from now on. Several trackers may follow one Memory. */
export const track: (memory: Memory, options?: TrackOptions) => Tracker = DEBUG
  ? startTracker
  : /* @__PURE__ */ notCompiled("track");
