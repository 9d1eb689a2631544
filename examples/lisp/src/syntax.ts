import type { Gc } from "@offheap/gc";
import { syntaxError } from "./errors.js";
import type { Heap } from "./heap.js";
import type { Form, Source } from "./reader.js";
import type { Symbols } from "./symbols.js";
import { fromInteger, NIL, type Value } from "./values.js";

/** What will be an environment at run time. At the top level there is none. */
export interface Frame {
  parent: Frame | undefined;
  slots: Map<Value, number>;
  size: number;
  /** The `define` forms that stand directly in its body. */
  definitions: Set<Value>;
}

/** Takes forms apart for the compiler, and finds what their names mean. It allocates nothing. */
export function createSyntax({ pairs, isPair, isSymbol }: Heap, symbols: Symbols, lines: Source["lines"]) {
  /** The items of a list, and what follows its dot. */
  function split({ value, line }: Form): [items: Form[], end: Form] {
    const items: Form[] = [];
    for (; isPair(value); value = pairs.view(value).cdr) {
      items.push({ value: pairs.view(value).car, line: lines.get(value) ?? line });
    }
    return [items, { value, line }];
  }

  function itemsOf(form: Form): Form[] {
    const [items, end] = split(form);
    if (end.value !== NIL) throw syntaxError("expected a list, with no dot", form.line);
    return items;
  }

  function symbolOf({ value, line }: Form): Gc<"Symbol"> {
    if (!isSymbol(value)) throw syntaxError("expected a variable's name", line);
    return value;
  }

  function bindingsOf(form: Form): { name: Form; init: Form }[] {
    return itemsOf(form).map((binding) => {
      const [items, end] = split(binding);
      if (items.length !== 2 || end.value !== NIL) throw syntaxError("expected (name value)", binding.line);
      return { name: items[0], init: items[1] };
    });
  }

  /** Gives each name a new slot, which hides any older one of that name. */
  function declare(frame: Frame, names: Form[]): void {
    const first = frame.size;
    for (const name of names) {
      const symbol = symbolOf(name);
      const isRepeated = (frame.slots.get(symbol) ?? -1) >= first;
      if (isRepeated) throw syntaxError(`${symbols.nameOf(symbol)} is bound twice`, name.line);
      frame.slots.set(symbol, frame.size++);
    }
  }

  function placeOf(symbol: Value, frame: Frame | undefined): Value[] | undefined {
    for (let up = 0; frame; frame = frame.parent, up++) {
      const slot = frame.slots.get(symbol);
      if (slot !== undefined) return [symbol, fromInteger(up), fromInteger(slot)];
    }
    return undefined;
  }

  /** The name of a symbol that no local variable hides. */
  const keywordOf = (form: Form | undefined, frame: Frame | undefined): string =>
    form && isSymbol(form.value) && !placeOf(form.value, frame) ? symbols.nameOf(form.value) : "";

  return { split, itemsOf, symbolOf, bindingsOf, declare, placeOf, keywordOf };
}
