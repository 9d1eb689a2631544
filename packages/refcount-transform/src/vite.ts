import type { VitePlugin } from "unplugin";
import { unplugin } from "./plugins/unplugin.js";

/** Transforms each TypeScript file that has an `autoRefcount` marker. */
const plugin: () => VitePlugin = unplugin.vite;
export default plugin;
