import type { Dialect } from "./dialects.js";
import { deeper, type Result, type Scope, type Tape } from "./scope.js";

/** A generated function that later ones may call. */
export interface Callee {
  readonly name: string;
  readonly isAsync: boolean;
  readonly result: Result | "Generator<Maybe>";
  /** Whether its second argument has a default. */
  readonly hasDefault: boolean;
  /** Whether it can be passed as a `Fn`. */
  readonly isValue: boolean;
}

/** The functions of files.ts that stand in until a program has one of its own. */
const BUILT_IN = { Pair: "pair", Sides: "sides", "Generator<Maybe>": "chain" };

export class Expressions {
  readonly callees: Callee[] = [];
  private readonly tape: Tape;
  private readonly dialect: Dialect;

  constructor(tape: Tape, dialect: Dialect) {
    this.tape = tape;
    this.dialect = dialect;
  }

  /** Whether this place may do more than read. */
  mayAct(scope: Scope): boolean {
    return !scope.calm || this.tape.oneIn(8);
  }

  variable({ locals }: Scope): string {
    const names = locals.map(({ name }) => name);
    return this.tape.pick(["next", "other", "kept", ...names, ...names.slice(-2)]);
  }

  writable({ locals }: Scope, orModule = true): string | undefined {
    const names = locals.filter(({ writable }) => writable).map(({ name }) => name);
    return this.tape.pick([...(orModule ? ["next", "other"] : []), ...names, ...names.slice(-2)]);
  }

  /** An expression of type `Maybe`, which needs no parentheses as an operand. */
  value(outer: Scope): string {
    const { tape, dialect } = this;
    if (outer.depth <= 0) return tape.oneIn(8) ? "NONE" : this.variable(outer);
    const scope = deeper(outer);
    const value = () => this.value(scope);
    const reads = [
      () => this.variable(scope),
      () => this.variable(scope),
      () => `${dialect.view(this.target(scope))}.next`,
      () => `${dialect.view(this.target(scope))}.next`,
      () => dialect.element(this.target(scope), tape.below(2)),
      () => `tail(${value()})`,
      () => `(${this.test(scope)} ? ${value()} : ${value()})`,
      () => `(${this.variable(scope)} ${tape.pick(["||", "&&", "??"])} ${value()})`,
      () => `(${value()} as Maybe)`,
      () => tape.pick(["holder.first", "cell.value", "(list.at(0) ?? NONE)", "(table.get(0) ?? NONE)"]),
    ];
    if (!this.mayAct(scope)) return tape.choose(reads);
    return tape.choose([
      ...reads,
      () => dialect.make(value()),
      () => dialect.make(value()),
      () => dialect.shorthand,
      () => dialect.risky(value()),
      () => tape.pick(["(list.pop() ?? NONE)", "(list.shift() ?? NONE)", "holder.turn()"]),
      () => `(${this.assignment(scope, this.property())})`,
      () => (tape.oneIn(2) ? `${this.call(scope, "Pair")}[${tape.below(2)}]` : `${this.call(scope, "Sides")}.next`),
      () => this.allocation(scope),
      () => `id(${value()})`,
      () => `id(id(${value()}))`,
      () => `keep(${value()})`,
      () => `(id(${value()}) ${tape.pick(["||", "&&", "??"])} ${value()})`,
      () => `(${this.action(scope)}, ${value()})`,
      () => `(${this.assignment(scope)})`,
      dialect.name === "counted" && (() => `(${dialect.store(this.target(scope), "=", value())})`),
      () => `(flip() && flip() ? fail() : ${value()})`,
      () => this.call(scope, "Maybe"),
      () => this.call(scope, "Maybe"),
      () => this.call(scope, "Maybe"),
    ]);
  }

  /** An expression that allocates, which may run destructors, before or after it uses a borrowed value. */
  allocation(scope: Scope): string {
    const { tape, dialect } = this;
    const value = () => this.value(scope);
    return tape.choose([
      () => dialect.make(value()),
      () => dialect.copy(this.target(scope)),
      () => `(${dialect.tryMake(value())} || ${value()})`,
      () => this.allocatingCall(value()),
    ]);
  }

  /** A call of a function that frees nothing, except in the allocation that it makes. */
  private allocatingCall(argument: string): string {
    return `${this.tape.pick(["prepend", "duplicate", "prependOrKeep"])}(${argument})`;
  }

  /** An expression that is never empty. */
  target(scope: Scope): string {
    const fallback = this.mayAct(scope) && this.tape.oneIn(2) ? this.dialect.make("NONE") : "(spare as Ref)";
    return `((${this.value(scope)} as Maybe) || ${fallback})`;
  }

  number(scope: Scope): string {
    const inner = deeper(scope);
    return this.tape.choose([
      () => `idOf(${this.value(scope)})`,
      () => `${this.dialect.view(this.target(inner))}.id`,
      this.mayAct(scope) && (() => `clobber(${this.value(inner)})`),
    ]);
  }

  test(scope: Scope): string {
    const inner = deeper(scope);
    return this.tape.choose([
      () => "flip()",
      () => `(${this.value(inner)} as Maybe)`,
      () => `!(${this.value(inner)} as Maybe)`,
      () => `(${this.value(inner)} as Maybe) ${this.tape.pick(["===", "!=="])} (${this.value(inner)} as Maybe)`,
      () => `${this.number(inner)} % 2 === 0`,
    ]);
  }

  /** A counted field, or a cell's value. */
  property(): string {
    return this.tape.pick(["holder.first", "holder.first", "[holder][0].first", "cell.value"]);
  }

  /** An expression that gives a group. */
  group(scope: Scope, result: "Pair" | "Sides"): string {
    const value = () => this.value(scope);
    const sides = () =>
      `{ next${this.tape.oneIn(2) ? "" : `: ${value()}`}, size: ${this.number(scope)}, other: ${value()} }`;
    const literal = () => (result === "Pair" ? `[${value()}, ${value()}]` : `(${sides()})`);
    const call = () => this.call(deeper(scope), result);
    return this.tape.choose([literal, literal, call, () => `(${this.test(scope)} ? ${call()} : ${literal()})`]);
  }

  /** An expression that gives values one at a time. */
  sequence(scope: Scope): string {
    const call = () => this.call(scope, "Generator<Maybe>");
    return this.tape.choose([call, call, call, () => "table.values()"]);
  }

  assignment(scope: Scope, name = this.writable(scope)): string {
    const operator = this.tape.pick(["=", "=", "=", "=", "||=", "&&=", "??="]);
    return `${this.tape.oneIn(8) ? `(${name})` : name} ${operator} ${this.value(scope)}`;
  }

  /** An expression that is evaluated for its effects. */
  action(scope: Scope): string {
    const { tape, dialect } = this;
    const inner = deeper(scope);
    const local = this.writable(scope, false);
    const reads = [
      () => `print(${this.number(scope)})`,
      () => `show(${this.value(scope)}, ${this.value(scope)})`,
      local !== undefined && (() => this.assignment(scope, local)),
    ];
    if (!this.mayAct(scope)) return tape.choose(reads);
    const name = this.writable(scope);
    const acrossAllocation = () =>
      `print(idOf(${this.allocatingCall(tape.pick(["next", "other", "tail(next)", "tail(spare)"]))}))`;
    return tape.choose([
      ...reads,
      () => this.assignment(scope),
      () => `${name} = ${this.call(inner, "Maybe", name)}`,
      () => dialect.store(this.target(inner), tape.pick(["=", "=", "||=", "&&="]), this.value(inner)),
      () => dialect.storeElement(this.target(inner), tape.below(2), this.value(inner)),
      () => `void ${this.value(scope)}`,
      () => `id(${this.value(inner)})`,
      () => `clobber(${this.value(inner)})`,
      () => `sink(${this.value(inner)})`,
      () => this.assignment(scope, this.property()),
      () => `list.push(${this.value(inner)}, ${this.value(inner)})`,
      () => `table.set(${tape.below(2)}, ${this.value(inner)})`,
      () => this.call(inner, "Pair"),
      acrossAllocation,
      acrossAllocation,
      acrossAllocation,
      () => this.call(inner, "void"),
    ]);
  }

  /** A call of an earlier function. `both` is passed twice. */
  call(scope: Scope, result: Callee["result"], both?: string): string {
    const { tape } = this;
    const canCall = (callee: Callee) => !callee.isAsync || scope.isAsync || result === "void";
    const callee = tape.pick(this.callees.filter((each) => each.result === result && canCall(each)));
    const first = both ?? this.value(scope);
    if (callee === undefined) return `${BUILT_IN[result] ?? "id"}(${first})`;
    if (callee.hasDefault && tape.oneIn(2)) return this.await(scope, callee, `${callee.name}(${first})`);
    const list = `${first}, ${both ?? this.value(scope)}`;
    if (callee.isValue && tape.oneIn(3)) return `apply(${callee.name}, ${list})`;
    return this.await(scope, callee, `${callee.name}(${list})`);
  }

  private await(scope: Scope, callee: Callee, call: string): string {
    if (!callee.isAsync) return call;
    return callee.result === "void" && (!scope.isAsync || this.tape.oneIn(2)) ? `spawn(${call})` : `(await ${call})`;
  }
}
