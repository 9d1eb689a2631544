import { resolve } from "node:path";
import { createUnplugin, type UnpluginInstance } from "unplugin";
import { transformSource } from "../transform.js";
import { MARKER } from "../types/markers.js";

/** Matches the id of a TypeScript file, unless it is virtual or is imported with `?raw` or `?url`. */
const SOURCE = /^[^\0?]*\.[cm]?tsx?(\?(?!(.*&)?(raw|url)(&|$)).*)?$/;

export const unplugin: UnpluginInstance<undefined, false> = createUnplugin((_, { framework }) => {
  /** By file, the marked files whose counting depends on it. */
  const dependents = new Map<string, Set<string>>();
  const invalidators: ((file: string) => void)[] = [];
  /** Identifies the current build. Only esbuild sets it, since it asks for every file again on each rebuild. */
  let build: object | undefined;
  let wantsMap = true;

  return {
    name: "offheap-refcount",
    // The transform must run before types are stripped. Rollup ignores `enforce`, and reads `order` instead.
    enforce: "pre",
    transform: {
      ...(framework === "rollup" && { order: "pre" }),
      filter: { id: SOURCE, code: MARKER },
      handler(code, id) {
        const [file] = id.split("?");
        try {
          const result = transformSource(
            file,
            code,
            (dependency) => {
              this.addWatchFile(dependency);
              dependents.set(dependency, (dependents.get(dependency) ?? new Set()).add(file));
            },
            build,
          );
          return result.code === code ? undefined : { code: result.code, map: wantsMap ? result.map : null };
        } catch (error) {
          // After a throw, esbuild would watch neither the file nor its dependencies.
          this.addWatchFile(file);
          this.error(error as Error);
          return undefined;
        }
      },
    },
    esbuild: {
      onLoadFilter: /\.[cm]?tsx?$/,
      setup({ initialOptions, onStart }) {
        wantsMap = Boolean(initialOptions.sourcemap);
        onStart(() => {
          build = {};
        });
      },
    },
    vite: {
      // A build gives workers only the plugins that are listed for them.
      config: () => ({ worker: { plugins: () => [unplugin.vite()] } }),
      // When a file changes, the dev server keeps the transformed code of those that import it.
      configureServer(server) {
        // Vite 5 has one graph, and no environments.
        for (const { moduleGraph } of server.environments ? Object.values(server.environments) : [server]) {
          invalidators.push((file) => moduleGraph.onFileChange(file));
        }
      },
      watchChange(changed) {
        for (const file of dependents.get(resolve(changed)) ?? []) {
          for (const invalidate of invalidators) invalidate(file);
        }
      },
    },
  };
});
