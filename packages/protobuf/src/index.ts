export type { DecodeOptions, MessageValue, ReusableMessage } from "./api.js";
export { reusableMessage } from "./message.js";
