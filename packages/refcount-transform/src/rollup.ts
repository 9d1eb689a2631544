import type { RollupPlugin } from "unplugin";
import { unplugin } from "./plugins/unplugin.js";

/** Transforms each TypeScript file that has an `autoRefcount` marker. */
const plugin: () => RollupPlugin = unplugin.rollup;
export default plugin;
