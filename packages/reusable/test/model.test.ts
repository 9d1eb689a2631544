import { inspect } from "node:util";
import { toObject } from "@offheap/pool";
import { createManager, ensure, unset } from "@offheap/reusable";
import fc from "fast-check";
import { expect, test } from "vitest";
import { choices, chooser, difference, modelOf, schemaFrom, shown, unfitFor } from "./schemas.js";
import { byHand, codeOf, expectSound, json, MiB, smallMemory } from "./support.js";

/** Copying a value into itself doubles it, so copies stop at this many parts. */
const MAX_PARTS = 150;

/**
 * Every object in a value, with its node and its model. `owner` is the model of the innermost element around it, or else
 * the lease, and `path` leads from there. A view is valid exactly while some part has its owner and its path.
 */
function partsOf(node, value, model, owner, path = "", parts = []) {
  // The bytes in an optional or a oneof outlast an assignment, so their model does not tell whether they are valid.
  const inOptional = (inner, view, held) =>
    partsOf(inner, view, held, inner.kind === "blob" ? undefined : held, "", parts);
  if (node.kind === "optional") return model === undefined ? parts : inOptional(node.inner, value, model);
  parts.push({ node, value, model, owner, path });
  if (node.kind === "list")
    model.forEach((item, index) => void partsOf(node.element, value.get(index), item, item, "", parts));
  for (const [key, member] of node.members ?? [])
    partsOf(member, value[key], model[key], owner, `${path}.${key}`, parts);
  for (const [key, member] of node.cases ?? []) if (key === model.case) inOptional(member, value.value, model.value);
  return parts;
}

const partsOfLease = (node, lease) => partsOf(node, lease.value, lease.model, lease);

/** Each view that was kept reads as its place does now, or throws if that place has gone. */
function checkKept({ open, kept }, node) {
  const parts = kept.length > 0 ? open.flatMap((lease) => partsOfLease(node, lease)) : [];
  for (const view of kept) {
    const now = parts.find(({ owner, path }) => owner === view.owner && path === view.path);
    if (now) expect(difference(view.node, view.value, now.model)).toBeUndefined();
    else expect(codeOf(() => toObject(view.value))).toBe("ERR_USE_AFTER_FREE");
  }
}

/** An input for `node` and its model: new data, a part of some lease, or new data around such parts. */
function inputFor(node, choose, parts, depth = 0) {
  const target = node.inner ?? node;
  const same = parts.length < MAX_PARTS ? parts.filter((part) => part.node === target) : [];
  const way = choose(3);
  if (way === 0 && same.length > 0) {
    const { value, model } = choose.from(same);
    return [value, structuredClone(model)];
  }
  if (way === 1 && depth < 2 && target.kind === "list") {
    const items = [0, 1].map(() => inputFor(target.element, choose, parts, depth + 1));
    return [0, 1].map((side) => items.map((item) => item[side]));
  }
  if (way === 1 && depth < 2 && target.kind === "message") {
    const members = target.members.map(([key, member]) => [key, inputFor(member, choose, parts, depth + 1)]);
    return [0, 1].map((side) => Object.fromEntries(members.map(([key, pair]) => [key, pair[side]])));
  }
  const model = modelOf(node, choose);
  return [structuredClone(model), model];
}

/** Each changes a value and its model alike. */
const CHANGES = {
  message({ node, value, model }, choose, input) {
    if (node.members.length === 0) return;
    const [key, member] = choose.from(node.members);
    const way = choose(6);
    if (way === 0) {
      unset(value, key);
      model[key] = modelOf(member);
    } else if (way === 1 && member.kind === "optional" && member.inner.type.kind !== "utf8") {
      ensure(value, key);
      model[key] ??= modelOf(member.inner);
    } else {
      [value[key], model[key]] = input(member);
    }
  },

  oneof({ node, value, model }, choose, input) {
    const [key, member] = choose.from(node.cases);
    const way = choose(5);
    if (way === 0) {
      value.clear();
      Object.assign(model, { case: undefined, value: undefined });
    } else if (way === 1) {
      value.select(key);
      if (model.case !== key) Object.assign(model, { case: key, value: modelOf(member) });
    } else {
      const [given, copy] = input(member);
      value.set(key, given);
      Object.assign(model, { case: key, value: copy });
    }
  },

  list({ node: { element }, value, model }, choose, input) {
    const index = choose(model.length + 1);
    const [given, copy] = input(element);
    function resize(length) {
      value.resize(length);
      model.splice(length);
      while (model.length < length) model.push(modelOf(element));
    }
    const always = [
      () => [value.push(given), model.push(copy)],
      () => [value.insert(index, given), model.splice(index, 0, copy)],
      () => [value.add(), model.push(modelOf(element))],
      () => resize(choose(6)),
      () => value.reserve(choose(20)),
    ];
    const inside = [
      () => [value.set(index, given), model.splice(index, 1, copy)],
      () => [value.remove(index), model.splice(index, 1)],
      () => [value.clear(), model.splice(0)],
      () => expect(difference(element, value.pop(), model.pop())).toBeUndefined(),
      () => [value.insert(index, value.pop()), model.splice(index, 0, structuredClone(shown(element, model.pop())))],
      () => {
        const other = choose(model.length);
        value.swap(index, other);
        [model[index], model[other]] = [model[other], model[index]];
      },
      () => {
        const size = (item) => inspect(typeof item === "object" ? toObject(item) : item, { depth: 1 }).length;
        const sizes = Array.from(value, size);
        value.sort((a, b) => size(a) - size(b));
        const order = model.map((_, at) => at).sort((a, b) => sizes[a] - sizes[b]);
        model.splice(0, model.length, ...order.map((at) => model[at]));
      },
    ];
    choose.from(index < model.length ? [...always, ...inside] : always)();
  },
};

function change(node, lease, leases, choose) {
  const own = partsOfLease(node, lease);
  const all = leases.flatMap((other) => (other === lease ? own : partsOfLease(node, other)));
  const part = choose.from(own.filter(({ node: { kind } }) => kind in CHANGES));
  CHANGES[part.node.kind](part, choose, (member) => inputFor(member, choose, all));
}

const command = (name, check, run) =>
  choices(40).map((numbers) => ({
    check,
    run(leases, world) {
      run(leases, world, chooser(numbers));
      for (const { value, model } of leases.open) expect(difference(world.node, value, model)).toBeUndefined();
      checkKept(leases, world.node);
      expect(world.manager.stats().live).toBe(leases.open.length);
    },
    toString: () => `${name}(${numbers})`,
  }));

const hasLease = ({ open }) => open.length > 0;

function acquire({ open }, { manager, node }) {
  const lease = manager.acquire();
  open.push({ lease, value: lease.value, model: modelOf(node) });
}

const changing = command("change", hasLease, ({ open }, { node }, choose) =>
  change(node, choose.from(open), open, choose),
);

const keeping = command("keep views", hasLease, ({ open, kept }, { node }, choose) => {
  const views = partsOfLease(node, choose.from(open)).filter(({ value, owner }) => typeof value === "object" && owner);
  for (let count = 0; count < 4; count++) kept.push(choose.from(views));
});

const COMMANDS = [
  ...Array(8).fill(changing),
  ...Array(2).fill(keeping),
  command("store what does not fit", hasLease, ({ open }, { node }, choose) => {
    const parts = partsOfLease(node, choose.from(open));
    const { node: part, value } = choose.from(
      parts.filter(({ node }) => node.kind in CHANGES && node.members?.length !== 0),
    );
    const [key, member] = part.element ? [0, part.element] : choose.from(part.members ?? part.cases);
    const input = unfitFor(member, choose);
    const stores = {
      message: [() => (value[key] = input)],
      oneof: [() => value.set(key, input)],
      list: [() => value.push(input), () => value.insert(0, input), () => value.set(0, input)],
    };
    expect(choose.from(stores[part.kind])).toThrow(
      expect.toSatisfy((e) => e instanceof TypeError || e instanceof RangeError),
    );
  }),
  command("acquire", ({ open }) => open.length < 3, acquire),
  command("end", hasLease, (leases, world, choose) => {
    const [{ lease }] = leases.open.splice(choose(leases.open.length), 1);
    lease.dispose();
    acquire(leases, world);
  }),
  command("clear", hasLease, ({ open }, { node }, choose) => {
    const lease = choose.from(open);
    node.type.clear(lease.value);
    lease.model = modelOf(node);
  }),
  command("refill a rebuilt copy", hasLease, ({ open }, { node, memory }, choose) => {
    const { value, model } = choose.from(open);
    const { resource } = byHand(node.type, memory);
    const copy = node.type.create(resource, json(node.type.measure(value)));
    const built = resource.stats();
    expect(difference(node, copy, modelOf(node))).toBeUndefined();
    Object.assign(copy, model);
    expect([difference(node, copy, model), resource.stats()]).toEqual([undefined, built]);
    resource.dispose();
  }),
];

test("leases of any schema behave as plain objects do", () => {
  const memory = smallMemory(64 * MiB);
  const commands = fc.commands(COMMANDS, { maxCommands: 80, size: "max" });
  fc.assert(
    fc.property(choices(120), fc.integer({ min: 1, max: 3 }), commands, (numbers, rebuildEvery, steps) => {
      const node = schemaFrom(chooser(numbers));
      {
        using manager = createManager(memory, node.type, { rebuildEvery });
        const [model, real] = [
          { open: [], kept: [] },
          { node, manager, memory },
        ];
        acquire(model, real);
        fc.modelRun(() => ({ model, real }), steps);
        expectSound(memory);
      }
      expect(memory.stats().usedBytes).toBe(0);
    }),
  );
});
