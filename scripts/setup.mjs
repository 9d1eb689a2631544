// Installs and builds the workspace with only Node and npm. It prints a step's output only when the
// step fails, so that the output of `npm start` is the program's own.
// Given the names of packages, it builds only those and what they need, as a package's `prepack` does.
import { existsSync } from "node:fs";
import { pnpm, root } from "./pnpm.mjs";

const filters = process.argv.slice(2).map((name) => `--filter=${name}`);

if (!existsSync(new URL("node_modules", root))) console.error("Installing and building...");
pnpm("install --frozen-lockfile --prod=false");
pnpm(`exec turbo run build --output-logs=errors-only ${filters.join(" ")}`);
