import { syntaxError } from "./errors.js";
import type { Heap } from "./heap.js";
import type { Symbols } from "./symbols.js";
import { type Token, tokenize } from "./tokens.js";
import { FALSE, fitsInteger, fromInteger, INTEGER_RANGE, NIL, TRUE, type Value } from "./values.js";

/** The reader and the compiler recurse, so this is what keeps them within the JS stack. */
const MAX_NESTING = 200;

/** A datum, and the line that it starts on. */
export interface Form {
  value: Value;
  line: number;
}

export interface Source {
  forms: Form[];
  /** For each pair that was read, the line of its car. */
  lines: Map<Value, number>;
}

/**
 * Turns text into data, which lives until the caller's scope ends.
 *
 * Rooting: a scope roots all that is allocated in it, so handles may wait in JS variables and arrays. Each list has a
 * scope, and `keep` hands the finished list to the one outside: one root then stands for all its parts.
 */
export function read({ gc, cons, vectors, makeText }: Heap, symbols: Symbols, text: string): Source {
  const next = tokenize(text);
  const lines = new Map<Value, number>();

  // A scope roots only what is new. A symbol that was found in the weak table needs `protect`.
  const symbol = (name: string): Value => gc.protect(symbols.intern(name));

  function atom({ text, line }: Token): Value {
    if (text === "#t" || text === "#true") return TRUE;
    if (text === "#f" || text === "#false") return FALSE;
    if (/^[+-]?\d+$/.test(text)) {
      if (!fitsInteger(Number(text))) throw syntaxError(`${text} is out of range: ${INTEGER_RANGE}`, line);
      return fromInteger(Number(text));
    }
    if (/^[+-]?\.?\d/.test(text)) throw syntaxError(`${text} is not an integer, and there are no other numbers`, line);
    if (/^#|[`,|[\]{}\p{Cc}]/u.test(text)) throw syntaxError(`cannot read ${JSON.stringify(text)}`, line);
    return symbol(text);
  }

  function listOf(forms: Form[], end: Value): Value {
    return forms.reduceRight((rest, { value, line }) => {
      const pair = cons(value, rest);
      lines.set(pair, line);
      return pair;
    }, end);
  }

  function restOfList(open: Token, depth: number): Value {
    const forms: Form[] = [];
    let end = NIL;
    let token = next();
    for (; token.kind !== ")" && token.kind !== "." && token.kind !== "end"; token = next()) {
      forms.push(form(token, depth));
    }
    if (token.kind === "." && open.kind === "(" && forms.length > 0) {
      end = form(next(), depth).value;
      token = next();
    }
    if (token.kind === "end") throw syntaxError(`this "${open.text}" is never closed`, open.line);
    if (token.kind !== ")") throw syntaxError("a dot must stand before the last item of a list", token.line);
    if (open.kind === "(") return listOf(forms, end);
    return vectors.alloc({ items: forms.map(({ value }) => value) }, forms.length);
  }

  function datum(token: Token, depth: number): Value {
    const { kind, text, line } = token;
    if (depth > MAX_NESTING) throw syntaxError(`nested more than ${MAX_NESTING} deep`, line);
    switch (kind) {
      case "atom":
        return atom(token);
      case "string":
        return makeText(text);
      case "'":
        return listOf([{ value: symbol("quote"), line }, form(next(), depth + 1)], NIL);
      case "(":
      case "#(":
        return gc.scope(() => gc.keep(restOfList(token, depth + 1)));
      default:
        throw syntaxError(kind === "end" ? "unexpected end of file" : `unexpected "${text}"`, line);
    }
  }

  const form = (token: Token, depth: number): Form => ({ value: datum(token, depth), line: token.line });

  const forms: Form[] = [];
  for (let token = next(); token.kind !== "end"; token = next()) forms.push(form(token, 0));
  return { forms, lines };
}
