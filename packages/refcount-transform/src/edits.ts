import type MagicString from "magic-string";
import type ts from "typescript";

/** Of two wraps with one range, the lower layer lies outside; then the one made first. */
export const Layer = { block: 0, statement: 1, region: 2, result: 3, expression: 4 } as const;

interface Wrap {
  start: number;
  end: number;
  open: string;
  close: string;
  layer: number;
}

/** Text to put around ranges of the source. It never holds a line break, so every line stays where it was. */
export class Edits {
  private readonly wraps: Wrap[] = [];
  private readonly replacements: [start: number, end: number, text: string][] = [];
  private readonly prefix: string;
  private names = 0;
  /** Declarations for the end of the file, which hoist. */
  tail = "";

  constructor(source: ts.SourceFile) {
    let prefix = "$rc";
    while (source.text.includes(prefix)) prefix += "_";
    this.prefix = prefix;
  }

  /** An identifier that the file does not have. */
  name(hint: string): string {
    return `${this.prefix}${this.names++}_${hint}`;
  }

  wrap(node: ts.Node, open: string, close: string, layer: number = Layer.expression): void {
    this.wrapRange(node.getStart(), node.end, open, close, layer);
  }

  /** Puts a statement in a block. */
  enclose(statement: ts.Node, open: string, close: string): void {
    // TypeScript reads a brace after a line that ends in `(a)` as the body of an arrow function.
    const isOpenBefore =
      "statements" in statement.parent && !/[;{}:]/.test(statement.getSourceFile().text[statement.pos - 1]);
    this.wrap(statement, `${isOpenBefore ? ";" : ""}{ ${open}`, `${close} }`, Layer.statement);
  }

  wrapRange(start: number, end: number, open: string, close: string, layer: number): void {
    this.wraps.push({ start, end, open, close, layer });
  }

  replaceRange(start: number, end: number, text: string): void {
    this.replacements.push([start, end, text]);
  }

  applyTo(output: MagicString): void {
    for (const [start, end, text] of this.replacements) output.update(start, end, text);
    this.wraps.sort((a, b) => a.start - b.start || b.end - a.end || a.layer - b.layer);
    for (const { start, end, open, close } of this.wraps) {
      if (start === end) output.appendLeft(start, open + close);
      else output.appendRight(start, open).prependLeft(end, close);
    }
    if (this.tail !== "") output.append(`\n${this.tail}\n`);
  }
}
