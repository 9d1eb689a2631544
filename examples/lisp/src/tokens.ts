import { syntaxError } from "./errors.js";

export interface Token {
  kind: "(" | "#(" | ")" | "'" | "." | "string" | "atom" | "end";
  /** Of a string, its content. */
  text: string;
  line: number;
}

const ESCAPES: Partial<Record<string, string>> = { n: "\n", r: "\r", t: "\t", '"': '"', "\\": "\\" };

/** Returns a function that gives the next token at each call. */
export function tokenize(original: string): () => Token {
  const source = original.replace(/\r\n?/g, "\n");
  // Every character starts one of these, so only the end of the source fails to match.
  const pattern = /(?<blank>\s|;[^\n]*)|(?<mark>#\(|[()'"])|[^\s;()'"]+/y;
  let line = 1;

  function restOfString(): Token {
    const token: Token = { kind: "string", text: "", line };
    for (let at = pattern.lastIndex; at < source.length; at++) {
      const character = source[at];
      if (character === '"') {
        pattern.lastIndex = at + 1;
        return token;
      }
      if (character === "\n") line++;
      const meant = character === "\\" ? ESCAPES[source[++at]] : character;
      if (meant === undefined) throw syntaxError('a backslash must be followed by n, r, t, " or a backslash', line);
      token.text += meant;
    }
    throw syntaxError("this string is never closed", token.line);
  }

  return function next() {
    while (pattern.lastIndex < source.length) {
      const { 0: text, groups } = pattern.exec(source) as RegExpExecArray;
      if (text === "\n") line++;
      if (text === '"') return restOfString();
      if (groups?.blank) continue;
      return { kind: groups?.mark || text === "." ? (text as Token["kind"]) : "atom", text, line };
    }
    return { kind: "end", text: "", line };
  };
}
