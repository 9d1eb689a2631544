import { createMemory, createPool, f32, struct } from "@offheap/pool";
import { expect, test } from "vitest";

test("views work whether or not the host allows generated code", ({ task }) => {
  const generate = () => new Function("");
  if (task.file.projectName.endsWith("no-eval")) expect(generate).toThrow(EvalError);
  else expect(generate).not.toThrow();

  const points = createPool(createMemory(), struct("Point", { x: f32 }));
  expect(points.view(points.alloc({ x: 1.5 })).x).toBe(1.5);
});
