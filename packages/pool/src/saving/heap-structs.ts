import type { HeapCore } from "../heap/core.js";
import type { SnapshotReader, SnapshotWriter } from "./api.js";
import { Shapes } from "./shape.js";

type Shape = Record<string, string>;

/** A struct of a heap, in words that do not depend on the heap's other structs. */
interface Declared {
  readonly number: number;
  readonly name: string;
  readonly shape: Shape;
  readonly text: string;
}

function declaredIn(core: HeapCore): Declared[] {
  return core.structs.map((struct, index) => {
    const shapes = new Shapes();
    shapes.labelOf(struct);
    return { number: index + 1, name: struct.name, shape: shapes.shape, text: JSON.stringify(shapes.shape) };
  });
}

function withLiveBlocks(core: HeapCore, declared: Declared[]): Declared[] {
  const used = new Set<number>();
  for (const chunk of core.chunks) {
    let last = 0;
    for (const type of chunk?.types ?? []) {
      if (type !== last) used.add(type);
      last = type;
    }
  }
  return declared.filter(({ number }) => used.has(number));
}

function labelOf(name: string, count: number): string {
  return count === 1 ? `of(${name})` : `of(${name}) (${count})`;
}

function entriesOf(label: string, { shape }: Declared): string[][] {
  return [[label, "called"], ...Object.entries(shape).map(([key, text]) => [`${key}, in ${label}`, text])];
}

/** Of the structs that have live blocks. */
export function shapeToSave(core: HeapCore): Shape {
  const counts = new Map<string, number>();
  const entries = withLiveBlocks(core, declaredIn(core)).flatMap((struct) => {
    counts.set(struct.name, (counts.get(struct.name) ?? 0) + 1);
    return entriesOf(labelOf(struct.name, counts.get(struct.name) as number), struct);
  });
  return Object.fromEntries(entries);
}

/** Where several structs have one name, it gives the one that the file means, or else the last. */
export function shapeToMatch(core: HeapCore, saved: Shape): Shape {
  const declared = declaredIn(core);
  const entries = [...new Set(declared.map(({ name }) => name))].flatMap((name) => {
    const found: string[][] = [];
    for (let count = 1; Object.hasOwn(saved, labelOf(name, count)); count++) {
      const choices = declared
        .filter((each) => each.name === name)
        .map((each) => entriesOf(labelOf(name, count), each));
      found.push(
        ...(choices.find((choice) => choice.every(([key, text]) => saved[key] === text)) ??
          choices[choices.length - 1]),
      );
    }
    return found;
  });
  return Object.fromEntries(entries);
}

/** Structs that are alike are told apart by their order. */
export function saveStructs(core: HeapCore, writer: SnapshotWriter): void {
  const declared = declaredIn(core);
  const used = withLiveBlocks(core, declared);
  writer.word(used.length);
  for (const struct of used) {
    writer.word(struct.number);
    writer.word(declared.filter(({ text }) => text === struct.text).indexOf(struct));
    writer.text(struct.text);
  }
}

/** Returns the heap's own number for each that the file uses. */
export function restoreStructs(core: HeapCore, reader: SnapshotReader): number[] {
  const declared = declaredIn(core);
  const numbers = [0];
  for (let left = reader.word(); left > 0; left--) {
    const [number, order, saved] = [reader.word(), reader.word(), reader.text()];
    const alike = declared.filter(({ text }) => text === saved);
    reader.check(alike.length > 0 && number > 0 && number <= 0xffff);
    numbers[number] = alike[Math.min(order, alike.length - 1)].number;
  }
  return numbers;
}
