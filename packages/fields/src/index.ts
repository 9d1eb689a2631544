export type { BytesField, BytesView, NullableField, StringField, VectorField, VectorView } from "./api.js";
export { nullable } from "./nullable.js";
export { string } from "./string.js";
export { bytes, vector } from "./vector/field.js";
