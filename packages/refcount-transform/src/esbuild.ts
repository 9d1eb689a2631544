import type { EsbuildPlugin } from "unplugin";
import { unplugin } from "./plugins/unplugin.js";

/** Transforms each TypeScript file that has an `autoRefcount` marker. */
const plugin: () => EsbuildPlugin = unplugin.esbuild;
export default plugin;
