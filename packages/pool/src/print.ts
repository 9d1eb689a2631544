const INSPECT: unique symbol = /* @__PURE__ */ Symbol.for("nodejs.util.inspect.custom");

/** Makes `console.log` show an allocator as its name and its `stats()`. Returns the allocator. */
export function printAs<T extends { stats(): object }>(name: string, allocator: T): T {
  const value = (_depth: number, options: unknown, inspect: (value: unknown, options: unknown) => string): string =>
    `${name} ${inspect(allocator.stats(), options)}`;
  return Object.defineProperty(allocator, INSPECT, { value });
}
