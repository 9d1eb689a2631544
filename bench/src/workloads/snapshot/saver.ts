// The process before the restart: it fills a subject, saves it, and prints what that took.
import { milliseconds } from "../../harness/measure.js";
import { extraMiB } from "./memory.js";
import { SUBJECTS } from "./subjects.js";

const [name, count, path] = process.argv.slice(2);
const subject = SUBJECTS[name as keyof typeof SUBJECTS](Number(count));
for (let i = 0; i < Number(count); i++) subject.add(i);
const before = process.memoryUsage.rss();
const time = milliseconds(() => subject.save(path));
console.log(JSON.stringify([time, extraMiB(before)]));
