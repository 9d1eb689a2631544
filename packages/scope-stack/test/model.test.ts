import { createHeap, f64 } from "@offheap/pool";
import fc from "fast-check";
import { expect, test } from "vitest";
import { expectSound, PAGE, Run, setUp, shapeOf } from "./support.js";

// A command may hold more commands: the body of a scope, or what a clean-up does. The stack drives. Each call that
// it makes to a clean-up must be the one that is due in the model, an array of scopes.

const size = fc.oneof(fc.nat(40), fc.nat(PAGE), fc.nat(4 * PAGE));
const op = (name, fields = {}) => fc.record({ op: fc.constant(name), ...fields });
const { commands } = fc.letrec((tie) => {
  const nested = { body: tie("body"), fails: fc.nat(3).map((n) => n === 3) };
  const flat = fc.oneof(
    op("block", {
      kind: fc.constantFrom("alloc", "array", "out", "cString", "copy", "struct"),
      size,
      shift: fc.nat(14),
    }),
    op("block", { kind: fc.constant("alloc"), size: fc.nat(9), shift: fc.nat(3) }),
    op("enter", { using: fc.boolean() }),
    fc.oneof(op("leave"), op("cleanup", { pick: fc.nat(5) }), op("compete", { size })),
    op("keep", { pick: fc.nat(3) }),
  );
  const add = op("add", { kind: fc.constantFrom("adopt", "use", "defer", "destroy"), ...nested });
  return {
    command: fc.oneof(
      { maxDepth: 3 },
      { arbitrary: flat, weight: 4 },
      { arbitrary: add, weight: 2 },
      op("scope", nested),
    ),
    body: fc.array(tie("command"), { maxLength: 4 }),
    commands: fc.array(tie("command"), { maxLength: 25, size: "max" }),
  };
});

/** Every error in a chain, the first thrown first. */
function errorsOf(action) {
  try {
    action();
    return [];
  } catch (error) {
    return [shapeOf(error)].flat(Number.POSITIVE_INFINITY).reverse();
  }
}

class Model {
  scopes = [];
  /** For each call that is ending scopes: the depth that it goes down to, and the errors that it must throw. */
  endings = [];
  serial = 0;
  peak = 0;
  neighbour = null;

  constructor(maxBytes, memoryBytes) {
    Object.assign(this, setUp({ maxBytes }, memoryBytes), { maxBytes, roomy: memoryBytes > 8 * PAGE });
    this.heap = createHeap(this.memory);
  }

  get top() {
    return this.scopes.at(-1);
  }

  /** No scope up to this depth may be ended. */
  get floor() {
    return this.scopes.findLastIndex((scope) => scope.ending) + 1;
  }

  run(list) {
    for (const command of list) {
      this[command.op](command);
      this.check();
    }
  }

  check() {
    const blocks = this.scopes.flatMap((scope) => scope.blocks);
    this.peak = Math.max(this.peak, this.top?.used ?? 0);
    const { reservedBytes, ...stats } = this.stack.stats();
    expect(stats).toEqual({ depth: this.scopes.length, usedBytes: this.top?.used ?? 0, peakBytes: this.peak });
    expect(stats.usedBytes).toBeLessThanOrEqual(Math.min(this.maxBytes, reservedBytes));
    const heap = this.heap.stats();
    expect(this.memory.stats()).toMatchObject({
      live: blocks.length + heap.live,
      usedBytes: reservedBytes + heap.reservedBytes,
    });
    for (const { address, bytes, mark } of this.neighbour ? [...blocks, this.neighbour] : blocks) {
      expect(Buffer.alloc(bytes, mark).equals(this.memory.bytes(address, bytes))).toBe(true);
    }
    expectSound(this.memory);
  }

  refused(action) {
    expect(errorsOf(action)).toEqual(["ERR_SCOPE"]);
  }

  push(fields) {
    this.scopes.push({ blocks: [], cleanups: [], used: this.top?.used ?? 0, ...fields });
  }

  /** Drops the scopes above `depth` that have nothing left to run, and returns the clean-up that is due. */
  due(depth) {
    while (this.scopes.length > depth) {
      const { cleanups } = this.top;
      const index = cleanups.findLastIndex((cleanup) => !cleanup.kept);
      this.top.ending = true;
      if (index >= 0) return cleanups.splice(index, 1)[0];
      this.scopes.pop();
      this.top?.cleanups.push(...cleanups.map(({ value }) => ({ value })));
    }
  }

  end(ending, action) {
    this.endings.push(ending);
    const errors = errorsOf(action);
    this.endings.pop();
    expect(errors).toEqual(ending.errors);
    expect(this.due(ending.depth)).toBe(undefined);
  }

  perform({ body, fails }) {
    this.run(body);
    if (!fails) return;
    this.endings.at(-1).errors.push(++this.serial);
    throw this.serial;
  }

  enter({ using }) {
    const frame = using ? this.stack.open() : undefined;
    this.push({ frame });
    expect(frame?.index ?? this.stack.enter()).toBe(this.scopes.length);
  }

  leave() {
    const { top, stack } = this;
    if (top === undefined || top.ending || top.callback) return this.refused(stack.leave);
    const depth = this.scopes.length - 1;
    this.end({ depth, errors: [] }, () => (top.frame ? top.frame[Symbol.dispose]() : stack.leave(depth + 1)));
  }

  cleanup({ pick }) {
    const action = () => this.stack.cleanup(pick);
    if (pick > this.scopes.length || pick < this.floor) this.refused(action);
    else this.end({ depth: pick, errors: [] }, action);
  }

  scope(command) {
    this.end({ depth: this.scopes.length, errors: [] }, () =>
      this.stack.scope(() => {
        this.push({ callback: true });
        this.perform(command);
      }),
    );
  }

  add(command) {
    const { stack } = this;
    const action = () => {
      expect(this.due(this.endings.at(-1).depth)?.value).toBe(value);
      this.check();
      this.perform(command);
    };
    const value = { [Symbol.dispose]: action };
    const add = {
      adopt: () => stack.adopt(value, action),
      use: () => stack.use(value),
      defer: () => stack.defer(action),
      destroy: () => stack.of(Run, { destroy: action }).alloc(),
    }[command.kind];
    if (this.top === undefined || this.top.ending) return this.refused(add);
    if (command.kind !== "destroy") add();
    else if (!this.place(add, Buffer.alloc(Run.size), 4, 0)) return;
    this.top.cleanups.push({ value, fixed: command.kind === "defer" || command.kind === "destroy" });
  }

  keep({ pick }) {
    const cleanup = this.top?.cleanups.at(-1 - pick);
    const action = () => this.stack.keep(cleanup?.value ?? {});
    if (cleanup === undefined || cleanup.fixed || this.top.ending) return this.refused(action);
    action();
    cleanup.kept = true;
  }

  block({ kind, size, shift }) {
    const { stack } = this;
    const run = Buffer.alloc(Run.sizeWith(size));
    run.writeUInt32LE(size, Run.tail.lengthOffset);
    const text = "aé€".repeat(size >> 3);
    const [action, content, align] = {
      alloc: [() => stack.alloc(size, 2 ** shift), Buffer.alloc(size), Math.max(2 ** shift, 4)],
      array: [() => stack.array(Uint16Array, size).address, Buffer.alloc(2 * size), 16],
      out: [() => stack.out(f64).address, Buffer.alloc(8), 8],
      cString: [() => stack.cString(text), Buffer.from(`${text}\0`), 4],
      copy: [() => stack.copy(Buffer.alloc(size, "abc")), Buffer.alloc(size, "abc"), 8],
      struct: [() => stack.of(Run).alloc({}, size), run, 4],
    }[kind];
    if (this.top === undefined) this.refused(action);
    else this.place(action, content, align, 1 + (++this.serial % 255));
  }

  /** Checks a new block, and fills it with `mark`. Returns false if there was no room. */
  place(action, content, align, mark) {
    const bytes = content.length;
    const least = this.top.used + (bytes || 1);
    let address = 0;
    const errors = errorsOf(() => {
      address = action();
    });
    if (errors.length > 0) {
      expect(errors).toEqual(["ERR_OUT_OF_MEMORY"]);
      if (this.roomy) expect(least).toBeGreaterThan(this.maxBytes);
      return false;
    }
    expect(address % align).toBe(0);
    expect(content.equals(this.memory.bytes(address, bytes))).toBe(true);
    const overlaps = (other) => address < other.address + (other.bytes || 1) && other.address < address + (bytes || 1);
    expect(this.scopes.flatMap((scope) => scope.blocks).filter(overlaps)).toEqual([]);
    const { usedBytes } = this.stack.stats();
    expect(usedBytes).toBeGreaterThanOrEqual(least);
    expect(usedBytes).toBeLessThan(least + align);
    this.top.used = usedBytes;
    this.top.blocks.push({ address, bytes, mark });
    this.memory.bytes(address, bytes).fill(mark);
    return true;
  }

  /** Another allocator competes for the pages. */
  compete({ size }) {
    if (this.neighbour) this.heap.free(this.neighbour.address);
    const address = this.heap.tryAlloc(size);
    this.neighbour = address ? { address, bytes: size, mark: 0xee } : null;
    if (address) this.memory.bytes(address, size).fill(0xee);
  }
}

test.each([
  ["with room", 2 ** 32, 2 ** 24],
  ["under maxBytes", 40_000, 2 ** 24],
  ["in a Memory that fills up", 2 ** 32, 8 * PAGE],
])("the stack behaves as an array of scopes, %s", (_, maxBytes, memoryBytes) => {
  fc.assert(
    fc.property(commands, (list) => {
      const model = new Model(maxBytes, memoryBytes);
      model.run([{ op: "enter" }, ...list, { op: "cleanup", pick: 0 }]);
      model.stack.dispose();
      model.heap.dispose();
      expect(model.memory.stats()).toMatchObject({ usedBytes: 0, live: 0 });
    }),
  );
});
