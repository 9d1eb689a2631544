import { answer } from "./threads.js";

self.onmessage = ({ data }) => self.postMessage(answer(data));
