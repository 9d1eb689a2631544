export { startServer } from "./server.js";
export { createStore } from "./store.js";
