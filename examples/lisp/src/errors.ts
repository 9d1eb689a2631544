/** A fault of the Scheme program. Code that knows no line leaves it out, and the machine adds it. */
export class SchemeError extends Error {
  constructor(
    message: string,
    readonly line?: number,
  ) {
    super(message);
  }
}

export const syntaxError = (message: string, line: number): SchemeError =>
  new SchemeError(`syntax error: ${message}`, line);
