import { type Memory, u32 } from "@offheap/pool";
import { createScopeStack } from "@offheap/scope-stack";
import type { SqliteModule } from "./load.js";

export type Parameter = string | number;
export type Row = (string | number | Uint8Array | null)[];

export interface Database extends Disposable {
  /** Runs one statement, once for each list of parameters, and gives `visit` each row of the results. */
  run(sql: string, parameterLists?: Iterable<Parameter[]>, visit?: (row: Row) => void): void;
}

// From sqlite3.h.
const Status = { OK: 0, ROW: 100, DONE: 101 };
const Type = { TEXT: 3, BLOB: 4, NULL: 5 };
const UP_TO_NUL = -1;
/** SQLite need not copy a bound string: it is unbound before its scope ends. */
const STATIC = 0;

/** A new database in `memory`, which wraps that of the module `c`. */
export function openDatabase(c: SqliteModule, memory: Memory): Database {
  const stack = createScopeStack(memory, { name: "sqlite" });

  function check(database: number, status: number, expected = Status.OK): void {
    if (status !== expected) throw new Error(`SQLite: ${memory.readCString(c._sqlite3_errmsg(database))}`);
  }

  let database = stack.scope(() => {
    const out = stack.out(u32);
    const status = c._sqlite3_open(stack.cString(":memory:"), out.address);
    // An open that fails still makes a connection, which holds the message.
    check(stack.adopt(out.value, c._sqlite3_close_v2), status);
    return stack.keep(out.value);
  });

  /** The statement is finalized when the caller's scope ends. */
  function prepare(sql: string): number {
    const statement = stack.out(u32);
    const rest = stack.out(u32);
    check(database, c._sqlite3_prepare_v2(database, stack.cString(sql), UP_TO_NUL, statement.address, rest.address));
    stack.adopt(statement.value, c._sqlite3_finalize);
    if (statement.value === 0 || memory.readCString(rest.value).trim() !== "") {
      throw new Error(`Expected exactly one SQL statement, got ${JSON.stringify(sql)}`);
    }
    return statement.value;
  }

  function bind(statement: number, index: number, value: Parameter): number {
    return typeof value === "number"
      ? c._sqlite3_bind_double(statement, index, value)
      : c._sqlite3_bind_text(statement, index, stack.cString(value), UP_TO_NUL, STATIC);
  }

  function readColumn(statement: number, column: number): Row[number] {
    const type = c._sqlite3_column_type(statement, column);
    if (type === Type.NULL) return null;
    if (type !== Type.TEXT && type !== Type.BLOB) return c._sqlite3_column_double(statement, column);
    const read = type === Type.TEXT ? memory.readString : memory.copy;
    return read(c._sqlite3_column_blob(statement, column), c._sqlite3_column_bytes(statement, column));
  }

  function execute(statement: number, parameters: Parameter[], visit?: (row: Row) => void): void {
    stack.adopt(statement, c._sqlite3_clear_bindings);
    stack.adopt(statement, c._sqlite3_reset);
    for (const [index, value] of parameters.entries()) check(database, bind(statement, index + 1, value));

    const length = c._sqlite3_column_count(statement);
    let status = c._sqlite3_step(statement);
    for (; status === Status.ROW; status = c._sqlite3_step(statement)) {
      visit?.(Array.from({ length }, (_, column) => readColumn(statement, column)));
    }
    check(database, status, Status.DONE);
  }

  return {
    run(sql, parameterLists = [[]], visit = undefined) {
      stack.scope(() => {
        const statement = prepare(sql);
        for (const parameters of parameterLists) stack.scope(() => execute(statement, parameters, visit));
      });
    },
    [Symbol.dispose]() {
      c._sqlite3_close_v2(database);
      database = 0;
      stack.dispose();
    },
  };
}
