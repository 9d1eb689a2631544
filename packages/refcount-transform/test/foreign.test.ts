import { writeFileSync } from "node:fs";
import { beforeAll, expect, test } from "vitest";
import { HEADER, outcomesOf, sampleProject } from "./samples.js";

const DECLARED = `export declare class Mat {
  static log: (text: string) => void;
  refs: number;
  scale(): this; clone(): this; flip(): this; maybe(): this | null; save(): Promise<void>;
}
export declare function upload(mat: Mat): Promise<void>;
export declare function write(bytes: Uint8Array, done?: () => void): void;`;
const LIBRARY = `export class Mat {
  refs = 1;
  scale() { return this; }
  clone() { return new Mat(); }
  async save() { await null; Mat.log("saved at " + this.refs); }
}
export const upload = (mat) => mat.save();
export function write() {}`;

const program = (body) => `${HEADER}import { Mat, upload, write } from "./lib.js";
declare module "./lib.js" {
  interface Mat {
    /** @refcount borrowed */
    scale(): this;
    /** @refcount owned */
    clone(): this;
  }
}
Mat.log = say;
autoRefcount<Mat>({ retain: (m) => m.refs++, release: (m) => --m.refs || say("~") });
export default async function () {\n${body}\n}`;

const IMAGE = `class Image extends Mat {
  tint() { return this; }
  async send() { await null; [1].forEach(() => say("sent at " + this.refs)); }
  async store() { await super.save(); }
}`;

const RUNS = [
  ["const m = new Mat(); m.scale().scale(); say(m.refs);", "1 ~"],
  ["const m = new Mat(); m.clone(); say(m.refs);", "~ 1 ~"],
  ["await new Mat().save();", "saved at 1 ~"],
  ["const m = new Mat(); return await upload(m);", "saved at 1 ~"],
  ["const save = async (m: Mat) => await m.save(); const done = save(new Mat()); await done;", "saved at 1 ~"],
  [`${IMAGE} const m = new Image(); m.tint(); say(m.refs);`, "1 ~"],
  [`${IMAGE} const done = new Image().send(); await done;`, "sent at 1 ~"],
  [`${IMAGE} const done = new Image().store(); await done;`, "saved at 1 ~"],
];
const REFUSED = [
  ["new Mat().flip();", "RC1030"],
  ["const m = new Mat(); m.maybe();", "RC1030"],
  ["const m = new Mat(); return m.save();", "RC1031"],
  ["const m = new Mat(); await Promise.all([upload(m)]);", "RC1031"],
  ["void new Mat().save();", "RC1031"],
  ["const block = counter.alloc(8); write(memory.bytes(block, 8));", "RC1009"],
  ["counter.hold(make());", "RC1032"],
  ["class Late extends Mat { async go() { return async () => this.refs; } }", "RC1008"],
];

const files = [...RUNS, ...REFUSED].map(([body], index) => [`case${index}.ts`, program(body)]);
const names = files.map(([name]) => name);
const project = sampleProject({ "lib.d.ts": DECLARED, ...Object.fromEntries(files) });
let outcomes: string[];
beforeAll(() => {
  writeFileSync(project.path("lib.js"), LIBRARY);
  outcomes = outcomesOf(project, names);
});

test("TypeScript accepts the samples", () => {
  expect(project.typeErrors(names)).toEqual([]);
});

test.each(RUNS)("counts %s", (body, said) => {
  expect(outcomes[RUNS.findIndex(([each]) => each === body)]).toBe(said);
});

test.each(REFUSED)("refuses %s", (body, code) => {
  expect(outcomes[RUNS.length + REFUSED.findIndex(([each]) => each === body)].match(/RC\d+/g)).toEqual([code]);
});
