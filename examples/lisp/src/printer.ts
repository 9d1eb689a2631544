import { SchemeError } from "./errors.js";
import { type Heap, MAX_VISITED } from "./heap.js";
import type { Symbols } from "./symbols.js";
import { FALSE, isInteger, NIL, TRUE, toInteger, type Value } from "./values.js";

/** A few shared pairs can stand for more text than could ever be written. */
const MAX_LENGTH = 10_000_000;
const BRIEF_LENGTH = 80;

const ESCAPES: Record<string, string> = { "\n": "\\n", "\r": "\\r", "\t": "\\t", '"': '\\"', "\\": "\\\\" };

export type Printer = ReturnType<typeof createPrinter>;

/**
 * Turns values into text, without recursion.
 *
 * Rooting: none. Only an allocation can start a collection, and nothing here makes one.
 */
export function createPrinter(heap: Heap, symbols: Symbols) {
  const { isPair, isVector, childOf } = heap;

  /** The objects that a walk from `root` meets again while it is inside them. Every cycle has one. */
  function findCycles(root: Value): Set<Value> {
    const cycles = new Set<Value>();
    const isOpen = new Map<Value, boolean>([[root, true]]);
    const path = [{ parent: root, index: 0 }];
    for (let top = path.at(-1); top; top = path.at(-1)) {
      const child = childOf(top.parent, top.index++);
      if (child === undefined) {
        isOpen.set(top.parent, false);
        path.pop();
      } else if (isOpen.get(child)) {
        cycles.add(child);
      } else if ((isPair(child) || isVector(child)) && !isOpen.has(child)) {
        if (isOpen.size === MAX_VISITED) throw new SchemeError(`cannot print over ${MAX_VISITED} pairs and vectors`);
        isOpen.set(child, true);
        path.push({ parent: child, index: 0 });
      }
    }
    return cycles;
  }

  function atom(value: Value, quoted: boolean): string {
    if (isInteger(value)) return String(toInteger(value));
    if (heap.isSymbol(value)) return symbols.nameOf(value);
    if (heap.isText(value)) {
      const content = heap.stringOf(value).slice(0, MAX_LENGTH + 1);
      return quoted ? `"${content.replace(/[\n\r\t"\\]/g, (character) => ESCAPES[character])}"` : content;
    }
    if (heap.isProcedure(value)) return "#<procedure>";
    return value === NIL ? "()" : value === TRUE ? "#t" : value === FALSE ? "#f" : "#<unspecified>";
  }

  /** Stops as soon as the text is longer than `limit`. */
  function render(root: Value, quoted: boolean, cycles: Set<Value>, limit: number): string {
    const labels = new Map<Value, number>();
    const path: { parent: Value; index: number }[] = [];
    let text = "";

    function begin(value: Value): void {
      if (labels.has(value)) text += `#${labels.get(value)}#`;
      else if (!isPair(value) && !isVector(value)) text += atom(value, quoted);
      else {
        if (cycles.has(value)) text += `#${labels.set(value, labels.size).get(value)}=`;
        text += isPair(value) ? "(" : "#(";
        path.push({ parent: value, index: 0 });
      }
    }

    begin(root);
    for (let top = path.at(-1); top && text.length <= limit; top = path.at(-1)) {
      const index = top.index++;
      const child = childOf(top.parent, index);
      const isCdr = index === 1 && isPair(top.parent);
      if (child === undefined || (isCdr && child === NIL)) {
        text += ")";
        path.pop();
      } else if (isCdr && isPair(child) && !cycles.has(child)) {
        text += " ";
        top.parent = child;
        top.index = 0;
      } else {
        if (index > 0) text += isCdr ? " . " : " ";
        begin(child);
      }
    }
    return text;
  }

  return {
    /** All of a value, with labels for its cycles: `#0=(1 2 . #0#)`. */
    print(value: Value, quoted: boolean): string {
      const text = render(value, quoted, findCycles(value), MAX_LENGTH);
      if (text.length > MAX_LENGTH) throw new SchemeError(`cannot print over ${MAX_LENGTH} characters at once`);
      return text;
    },

    /** The start of a value, for an error message. */
    brief(value: Value): string {
      const text = render(value, true, new Set(), BRIEF_LENGTH);
      return text.length > BRIEF_LENGTH ? `${text.slice(0, BRIEF_LENGTH)}...` : text;
    },
  };
}
