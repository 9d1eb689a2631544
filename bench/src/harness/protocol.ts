// The harness and a contender's process exchange lines over its standard input and output.
//
//   harness           process
//                     {"ready":true}    a loop is set up; a whole run goes straight to its sample
//   50                                  asks for a slice of at least this many milliseconds
//                     {"time":12.5}     in nanoseconds an operation
//   end of input
//                     {"sample":{...}}  and the process exits
import type { Sample } from "./benchmark.js";

export interface Message {
  ready?: true;
  time?: number;
  sample?: Sample;
  /** Stands in for any other message, and gives the reason why the build cannot run this contender. */
  lacks?: string;
}

/** A worker's one argument, as JSON. */
export interface Assignment {
  file: string;
  name: string;
  label: string;
  scale: number;
  isOtherBuild: boolean;
}
