export { type TransformResult, transformFile } from "./transform.js";
