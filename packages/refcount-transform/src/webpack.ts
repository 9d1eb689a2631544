import type { WebpackPluginInstance } from "unplugin";
import { unplugin } from "./plugins/unplugin.js";

/** Transforms each TypeScript file that has an `autoRefcount` marker. */
const plugin: () => WebpackPluginInstance = unplugin.webpack;
export default plugin;
