import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";

/** The C functions of sql.js that this example calls. Every pointer is a number. */
export interface SqliteModule {
  _malloc(bytes: number): number;
  _free(address: number): void;
  _sqlite3_open(filename: number, outDatabase: number): number;
  _sqlite3_close_v2(database: number): number;
  _sqlite3_errmsg(database: number): number;
  _sqlite3_prepare_v2(database: number, sql: number, bytes: number, outStatement: number, outRest: number): number;
  _sqlite3_bind_double(statement: number, index: number, value: number): number;
  _sqlite3_bind_text(statement: number, index: number, text: number, bytes: number, destructor: number): number;
  _sqlite3_clear_bindings(statement: number): number;
  _sqlite3_step(statement: number): number;
  _sqlite3_reset(statement: number): number;
  _sqlite3_finalize(statement: number): number;
  _sqlite3_column_count(statement: number): number;
  _sqlite3_column_type(statement: number, column: number): number;
  _sqlite3_column_double(statement: number, column: number): number;
  _sqlite3_column_blob(statement: number, column: number): number;
  _sqlite3_column_bytes(statement: number, column: number): number;
}

export interface Sqlite {
  module: SqliteModule;
  wasmMemory: WebAssembly.Memory;
}

const require = createRequire(import.meta.url);
let loading: Promise<Sqlite> | undefined;

/** sql.js has one instance in a process, so every call gives the same. */
export function loadSqlite(): Promise<Sqlite> {
  loading ??= instantiate();
  return loading;
}

async function instantiate(): Promise<Sqlite> {
  const code = await WebAssembly.compile(await readFile(require.resolve("sql.js/dist/sql-wasm.wasm")));
  let exports: unknown[] = [];
  // The module object does not show its memory, but whoever instantiates it sees the exports.
  const module: SqliteModule = await require("sql.js")({
    instantiateWasm(imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void) {
      const instance = new WebAssembly.Instance(code, imports);
      exports = Object.values(instance.exports);
      done(instance);
    },
  });
  return { module, wasmMemory: exports.find((value) => value instanceof WebAssembly.Memory) as WebAssembly.Memory };
}
