import type MagicString from "magic-string";
import type ts from "typescript";

/** Orders surrounds that have the same range: the lower layer goes outside. Within a layer, the earlier one does. */
export const Layer = { body: -1, block: 0, statement: 1, region: 2, result: 3, expression: 4 } as const;

interface Surround {
  start: number;
  end: number;
  open: string;
  close: string;
  layer: number;
}

/** Text to put around ranges of the source. It never adds a line break, so every line stays where it was. */
export class Edits {
  private readonly surrounds: Surround[] = [];
  private readonly replacements: [start: number, end: number, text: string][] = [];
  private readonly prefix: string;
  private names = 0;
  /** Declarations to append to the file. They are hoisted, so the code above can use them. */
  tail = "";

  constructor(source: ts.SourceFile) {
    let prefix = "$rc";
    while (source.text.includes(prefix)) prefix += "_";
    this.prefix = prefix;
  }

  /** Makes an identifier that occurs nowhere else in the file. */
  name(hint: string): string {
    return `${this.prefix}${this.names++}_${hint}`;
  }

  surround(node: ts.Node, open: string, close: string, layer: number = Layer.expression): void {
    this.surroundRange(node.getStart(), node.end, open, close, layer);
  }

  /** Puts a statement in a block. */
  enclose(statement: ts.Node, open: string, close: string): void {
    // TypeScript reads a brace after a line that ends in `(a)` as the body of an arrow function.
    const needsSemicolon =
      "statements" in statement.parent && !/[;{}:]/.test(statement.getSourceFile().text[statement.pos - 1]);
    this.surround(statement, `${needsSemicolon ? ";" : ""}{ ${open}`, `${close} }`, Layer.statement);
  }

  surroundRange(start: number, end: number, open: string, close: string, layer: number): void {
    this.surrounds.push({ start, end, open, close, layer });
  }

  replaceRange(start: number, end: number, text: string): void {
    this.replacements.push([start, end, text]);
  }

  applyTo(output: MagicString): void {
    for (const [start, end, text] of this.replacements) output.update(start, end, text);
    this.surrounds.sort((a, b) => a.start - b.start || b.end - a.end || a.layer - b.layer);
    for (const { start, end, open, close } of this.surrounds) {
      if (start === end) output.appendLeft(start, open + close);
      else output.appendRight(start, open).prependLeft(end, close);
    }
    if (this.tail !== "") output.append(`\n${this.tail}\n`);
  }
}
