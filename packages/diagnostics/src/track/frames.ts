/** A place in the source. Lines and columns count from 1. */
export interface Frame {
  readonly name: string;
  readonly file: string;
  readonly line: number;
  readonly column: number;
}

/** Innermost first, and never empty. */
export type Stack = readonly Frame[];

export const UNKNOWN: Stack = [{ name: "", file: "<unknown>", line: 0, column: 0 }];

/** V8's two forms, then that of Firefox and Safari. */
const FORMS = [
  /^\s+at (?:async )?(.*?) \((.+):(\d+):(\d+)\)$/,
  /^\s+at (?:async )?()(.+):(\d+):(\d+)$/,
  /^([^@]*)@(.+):(\d+):(\d+)$/,
];
/** The runtime's own modules, and code made from a string. */
const NO_FILE = /^(node:|ext:|eval at |<anonymous>$|native$)| > (eval|Function)$/;
/** offheap's own files, installed or linked. They follow the cut when one allocator calls another as a destructor. */
const LIBRARY = /[\\/]@offheap[\\/_]|[\\/](pool|gc|map|protobuf|refcount|reusable|scope-stack)[\\/]dist[\\/]debug[\\/]/;
const INSTALLED = /[\\/]node_modules[\\/]/;

function pathOf(file: string): string {
  if (!file.startsWith("file:///")) return file;
  // A URL may hold a "%" that escapes nothing, which decodeURIComponent refuses.
  const escaped = new URL(file).pathname.replace(/%(?![\da-f]{2})/gi, "%25");
  return decodeURIComponent(escaped).replace(/^\/(?=[a-z]:)/i, "");
}

/** The frames of an error's `stack` that are in a file. */
export function parseFrames(text: string): Frame[] {
  return text.split("\n").flatMap((row) => {
    const [, name, file, line, column] = FORMS.map((form) => form.exec(row)).find(Boolean) ?? [];
    if (file === undefined || NO_FILE.test(file)) return [];
    return { name, file: pathOf(file), line: Number(line), column: Number(column) };
  });
}

/**
 * Drops the library's frames. Without `traced`, the first frame is an allocator's own, and those that follow it in
 * an installed package most likely are too.
 */
export function usersFrames(frames: Frame[], traced: boolean): Stack {
  let own = frames.slice(traced ? 0 : 1).filter(({ file }) => !LIBRARY.test(file));
  const first = traced ? 0 : own.findIndex(({ file }) => !INSTALLED.test(file));
  if (first > 0) own = own.slice(first);
  return own.length > 0 ? own : UNKNOWN;
}

/** As in an error's `stack`, which terminals and editors make into links. */
export function formatStack(stack: Stack): string {
  return stack
    .map(({ name, file, line, column }) => {
      const place = line === 0 ? file : `${file}:${line}:${column}`;
      return `    at ${name === "" ? place : `${name} (${place})`}`;
    })
    .join("\n");
}
