export type { Parts, Progress, RestoreOptions, SaveOptions } from "./api.js";
export { restore } from "./restore.js";
export { save } from "./save.js";
