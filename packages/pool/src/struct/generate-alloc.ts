/** A wider struct is filled straight from its values, since its arguments would fill too much of the call stack. */
const MAX_ARGUMENTS = 64;

/** Pieces of a struct's source. `o` is the values, `a` the block's address and `v` one value. */
export interface AllocParts {
  readonly keys: readonly string[];
  readonly reads: readonly string[];
  readonly stores: readonly string[];
  readonly checkPlain: string;
  readonly zeroAll: string;
  /** Zeroes what `stores` may leave. */
  readonly zeroRest: string;
}

/**
 * The source of `StructCode.allocator`. Its `alloc` only reads the values and passes them on as arguments. So it is
 * small enough to be inlined anywhere, and the optimiser need not make the caller's literal.
 */
export function allocatorSource({ keys, reads, stores, checkPlain, zeroAll, zeroRest }: AllocParts): string {
  if (keys.length > MAX_ARGUMENTS) return "void 0";
  const names = keys.map((_, index) => `v${index}`);
  const values = `{${keys.map((key, index) => `[${JSON.stringify(key)}]:${names[index]}`)}}`;
  const fills = stores.map((store, index) => `v=${names[index]};${store}`).join("");
  const place = (fill: string, given: string): string => `{const mark=source.mark,a=source.take(bytes);
if(a===0)return whenFull(${given});
try{pad?.(a);${fill}source.commit?.(a,bytes)}catch(error){undo(a,mark);throw error}return a}`;
  return `(source,bytes,pad,undo,whenFull)=>((blank,filled)=>o=>{if(o===void 0)return blank();${checkPlain}
return filled(${reads})})(()=>${place(zeroAll, "")},(${names})=>${place(`let v;${zeroRest}${fills}`, values)})`;
}
