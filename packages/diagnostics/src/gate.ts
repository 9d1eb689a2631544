import { OffheapError } from "@offheap/pool";

/** What stands in for a tool in the release build. */
export function notCompiled(name: string): () => never {
  return () => {
    throw new OffheapError(
      "ERR_NOT_COMPILED",
      `${name}() is only in the debug build. Run with "node -C offheap-debug", or add the export condition ` +
        '"offheap-debug" to your bundler; or guard the call with "if (DIAGNOSTICS)".',
    );
  };
}
