/** What a `Code` node does, and its parts in order. Parts that are numbers are immediate integers. */
export const Op = {
  /** value */
  Constant: 0,
  /** symbol, environments to go up, slot */
  Local: 1,
  /** symbol, environments to go up, slot, code */
  SetLocal: 2,
  /** symbol */
  Global: 3,
  /** symbol, code */
  SetGlobal: 4,
  /** symbol, code */
  Define: 5,
  /** test, consequent, alternative */
  If: 6,
  /** code, ... */
  Or: 7,
  /** code, ... */
  Sequence: 8,
  /** body, symbol or #f, required arguments, whether it takes more, slots */
  Lambda: 9,
  /** procedure, argument, ... */
  Call: 10,
} as const;

/** The line of the library's code, whose errors are reported at the program's latest line. */
export const NO_LINE = 0;
