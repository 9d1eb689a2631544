// Adds the manual to the package in the current folder before it is packed. With --undo, it takes it out again.
import { parseArgs } from "node:util";
import { addManual, removeManual } from "./manual.mjs";

const { values } = parseArgs({ options: { undo: { type: "boolean" } } });
(values.undo ? removeManual : addManual)([process.cwd()]);
