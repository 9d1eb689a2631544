import type { Dialect } from "./dialects.js";
import { Expressions } from "./expressions.js";
import { deeper, type Result, type Scope, Tape } from "./scope.js";

const EXPRESSION_DEPTH = 2;
const STATEMENT_DEPTH = 3;

/** The functions that `numbers` stand for. The last is exported as `name`, and all other names start with it. */
export function writeProgram(numbers: number[], dialect: Dialect, name: string): string {
  return new Program(new Tape(numbers), dialect, name).write();
}

class Program {
  private readonly tape: Tape;
  private readonly dialect: Dialect;
  private readonly prefix: string;
  private readonly expressions: Expressions;
  /** What ends a statement: some programs leave their semicolons out, and some have no line breaks. */
  private readonly end: string;
  private names = 0;

  constructor(tape: Tape, dialect: Dialect, prefix: string) {
    this.tape = tape;
    this.dialect = dialect;
    this.prefix = prefix;
    this.expressions = new Expressions(tape, dialect);
    this.end = tape.pick([";\n", "\n", ";"]);
  }

  write(): string {
    const functions = Array.from({ length: this.tape.below(5) }, () => this.function());
    const scope = this.functionScope([], "void", true);
    // Each function is called at least once.
    const calls = this.expressions.callees.map(({ name, isAsync, result, hasDefault }) => {
      const plain = `${name}(next, ${hasDefault ? "" : this.dialect.make("other")})`;
      if (result === "Generator<Maybe>")
        return `try { for (const each of ${plain}) print(idOf(each)) } catch (error) { caught(error) }\n`;
      const call = !isAsync ? plain : result === "void" ? `spawn(${plain})` : `await ${plain}`;
      return `try { ${call} } catch (error) { caught(error) }\n`;
    });
    const body = calls.join("") + this.statements({ ...scope, calm: false });
    return `${functions.join("\n")}\nexport async function ${this.prefix}(): Promise<void> {\n${body}}`;
  }

  private name(): string {
    return `${this.prefix}_${this.names++}`;
  }

  private functionScope(parameters: string[], result: Scope["result"], isAsync: boolean): Scope {
    const locals = parameters.map((name) => ({ name, writable: this.tape.oneIn(2) }));
    return {
      locals,
      depth: STATEMENT_DEPTH,
      calm: this.tape.oneIn(3),
      result,
      yields: false,
      isAsync,
      inFinally: false,
      jumps: [],
    };
  }

  private function(): string {
    const { tape, expressions } = this;
    const name = this.name();
    if (tape.oneIn(6)) return this.generator(name);
    const result = tape.pick<Result>(["Maybe", "Maybe", "Maybe", "void", "void", "Pair", "Sides"]);
    const isAsync = tape.oneIn(result === "void" ? 2 : 4);
    const form = tape.pick(["function", "function", "arrow", "expression", "method", "class"]);
    const second = tape.pick(["plain", "plain", "default", form === "function" ? "consumed" : "default"]);
    const scope = this.functionScope(["a", "b"], result, isAsync);

    const outside = { ...scope, locals: [{ name: "a", writable: false }], isAsync: false };
    const initializer = second === "default" ? ` = ${this.value(outside)}` : "";
    const head = `(a: Maybe, b: Maybe${initializer}): ${isAsync ? `Promise<${result}>` : result}`;
    const async = isAsync ? "async " : "";
    const pause = isAsync && !scope.calm ? `await 0${this.end}` : "";
    const block = () => `{\n${pause}${this.declaration(scope)}${this.statements(scope)}${this.return(scope)}}`;
    const expression = () => (result === "void" ? `void (${this.action(scope)})` : this.result(scope));
    const tag = second === "consumed" ? "/** @refcount consumes b */\n" : "";
    const text = {
      function: () => `${tag}${async}function ${name}${head} ${block()}`,
      arrow: () => `const ${name} = ${async}${head} => ${block()};`,
      expression: () => `const ${name} = ${async}${head} => ${expression()};`,
      method: () => `const ${name} = { ${async}run${head} ${block()} };`,
      class: () => `const ${name} = new (class { ${async}run${head} ${block()} })();`,
    }[form]();

    const isMethod = form === "method" || form === "class";
    const isValue = !isAsync && result === "Maybe" && second !== "consumed";
    const hasDefault = second === "default";
    expressions.callees.push({ name: isMethod ? `${name}.run` : name, isAsync, result, hasDefault, isValue });
    return text;
  }

  private generator(name: string): string {
    const scope = { ...this.functionScope(["a", "b"], "void", false), yields: true };
    const body = `${this.declaration(scope)}${this.yield(scope)}${this.statements(scope)}`;
    this.expressions.callees.push({
      name,
      isAsync: false,
      result: "Generator<Maybe>",
      hasDefault: false,
      isValue: false,
    });
    return `function* ${name}(a: Maybe, b: Maybe): Generator<Maybe> {\n${body}}`;
  }

  private yield(scope: Scope): string {
    const inner = { ...scope, depth: 1 };
    return `yield${this.tape.oneIn(3) ? `* ${this.expressions.sequence(inner)}` : ` ${this.value(scope)}`}${this.end}`;
  }

  private group(scope: Scope, result: "Pair" | "Sides"): string {
    return this.expressions.group({ ...scope, depth: EXPRESSION_DEPTH }, result);
  }

  private result(scope: Scope): string {
    if (scope.result === "Pair" || scope.result === "Sides") return this.group(scope, scope.result);
    // Calm code that ends in an allocation is where the transform leaves out most.
    return this.tape.oneIn(3) ? this.expressions.allocation({ ...scope, depth: 1 }) : this.value(scope);
  }

  private value(scope: Scope): string {
    return this.expressions.value({ ...scope, depth: EXPRESSION_DEPTH });
  }

  private target(scope: Scope): string {
    return this.expressions.target({ ...scope, depth: 1 });
  }

  private test(scope: Scope): string {
    return this.expressions.test({ ...scope, depth: EXPRESSION_DEPTH });
  }

  private action(scope: Scope): string {
    return this.expressions.action({ ...scope, depth: EXPRESSION_DEPTH });
  }

  private return(scope: Scope): string {
    if (scope.result === "void") return `return${this.end}`;
    return `return ${this.result(scope)}${this.end}`;
  }

  /** Ends by reading what it has declared, which must still be alive. */
  private statements(scope: Scope): string {
    const { tape, end } = this;
    const before = scope.depth === STATEMENT_DEPTH ? 0 : scope.locals.length;
    const list = Array.from({ length: 1 + tape.below(scope.depth > 1 ? 4 : 2) }, () =>
      tape.oneIn(3) ? this.declaration(scope) : this.statement(scope),
    );
    const probed = scope.locals.slice(before).filter(() => !tape.oneIn(4));
    return list.join("") + probed.map(({ name }) => `print(idOf(${name}))${end}`).join("");
  }

  private block(outer: Scope, changes: Partial<Scope> = {}): string {
    const calm = this.tape.oneIn(6) ? !outer.calm : outer.calm;
    return `{${this.statements(deeper(outer, { calm, ...changes }))}}`;
  }

  /** The body of an `if` or a loop, which may have no braces. */
  private body(scope: Scope, changes: Partial<Scope> = {}): string {
    return this.tape.oneIn(3) ? this.statement(deeper(scope, changes)) : this.block(scope, changes);
  }

  private declaration(scope: Scope): string {
    const { tape, dialect, end } = this;
    const name = this.name();
    const writable = tape.oneIn(2);
    const keyword = writable ? "let" : "const";
    const text = tape.choose([
      () => `${keyword} ${name}: Maybe = ${this.value(scope)}`,
      () => `${keyword} ${name}: Maybe = ${this.value(scope)}`,
      () => `${keyword} ${name}: Maybe = ${this.value(scope)}, ${name}n: number = idOf(${this.value(scope)})`,
      () => `${keyword} { next: ${name} } = ${dialect.view(this.target(scope))}`,
      () => `${keyword} [${tape.oneIn(2) ? "" : ", "}${name}]: Pair = ${this.group(scope, "Pair")}`,
      () => `${keyword} { other: ${name} }: Sides = ${this.group(scope, "Sides")}`,
      writable && (() => `let ${name}: Maybe${end}${name} = ${this.value(scope)}`),
    ]);
    scope.locals.push({ name, writable });
    return text + end;
  }

  private statement(scope: Scope): string {
    const { tape, end } = this;
    // With no semicolon before it, a parenthesis would make a call, and a bracket an index.
    const action = () => `${this.action(scope).replace(/^[([].*/s, "void ($&)")}${end}`;
    const exit = () =>
      tape.choose([
        () => `throw fail()${end}`,
        scope.result && (() => this.return(scope)),
        ...scope.jumps.map((jump) => () => jump + end),
      ]);
    const simple = [action, action, () => `if (${this.test(scope)}) ${exit()}`];
    if (scope.depth <= 0) return tape.choose(simple);
    const acts = this.expressions.mayAct(scope);
    return tape.choose([
      ...simple,
      action,
      action,
      () => `if (${this.test(scope)}) ${this.body(scope)}${tape.oneIn(2) ? ` else ${this.body(scope)}` : ""}`,
      () => this.loop(scope),
      () => this.switch(scope),
      () => this.labelledBlock(scope),
      acts && (() => this.try(scope)),
      () => this.closure(scope),
      () => this.heldView(scope),
      () => this.destructuring(scope),
      acts && (() => this.owner(scope)),
      scope.yields && !scope.inFinally && (() => this.yield(scope)),
      acts && scope.isAsync && (() => `await 0${end}`),
    ]);
  }

  private loop(outer: Scope): string {
    const { tape, dialect, end } = this;
    const label = tape.oneIn(3) ? this.name() : undefined;
    const jumps = [...outer.jumps, "break", "continue", ...(label ? [`break ${label}`, `continue ${label}`] : [])];
    const name = this.name();
    const writable = tape.oneIn(2);
    const bound = { ...outer, locals: [...outer.locals, { name, writable }] };
    const test = (scope: Scope) => `(${this.test(scope)} ? true : flip()) && more()`;
    const text = tape.choose([
      () => `while (${test(outer)}) ${this.body(outer, { jumps })}`,
      () => `do ${this.body(outer, { jumps })} while (${test(outer)})${end}`,
      () => `for (${this.action(outer)}; ${test(outer)}; ${this.action(outer)}) ${this.body(outer, { jumps })}`,
      () => {
        const step = writable ? `${name} = ${this.value(bound)}` : this.action(bound);
        return `for (let ${name}: Maybe = ${this.value(outer)}; ${test(bound)}; ${step}) ${this.body(bound, { jumps })}`;
      },
      () =>
        `for (const ${name} in [${this.expressions.number({ ...outer, depth: 1 })}, 0]) ${this.body(outer, { jumps })}`,
      () => `for (const ${name} of [idOf(${this.value(outer)}), 0]) ${this.body(outer, { jumps })}`,
      () => `for (let ${name} of ${this.expressions.sequence({ ...outer, depth: 1 })}) ${this.body(bound, { jumps })}`,
      dialect.name === "counted" &&
        (() => `for (let ${name} of ${dialect.elements(this.target(outer))}) ${this.body(bound, { jumps })}`),
    ]);
    return label ? `${label}: ${text}` : text;
  }

  private switch(scope: Scope): string {
    const byValue = this.tape.oneIn(2);
    const key = () => (byValue ? `(${this.value(scope)} as Maybe)` : `idOf(${this.value(scope)}) % 2`);
    // A clause uses only its own declarations, since those of another may not have run.
    const clause = () => this.statements(deeper(scope, { jumps: [...scope.jumps, "break"] }));
    return `switch (${key()}) {case ${key()}: ${clause()} default: ${clause()} case ${key()}: ${clause()}}`;
  }

  /** A view in a variable, which is read after other statements have run. */
  private heldView(scope: Scope): string {
    const { end } = this;
    const name = this.name();
    const view = `const ${name}: Ref = ${this.target(scope)}${end}const ${name}v = ${this.dialect.view(name)}${end}`;
    return `${name}: {${view}${this.statements(deeper(scope))}print(idOf(${name}v.next))}`;
  }

  private destructuring(scope: Scope): string {
    const { tape, dialect, expressions } = this;
    const acts = expressions.mayAct(scope);
    const variable = () => expressions.writable(scope, acts) ?? "other";
    const place = () =>
      tape.choose([
        variable,
        variable,
        acts && (() => expressions.property()),
        acts && dialect.name === "counted" && (() => `${dialect.view(this.target(scope))}.next`),
      ]);
    const text = tape.choose([
      () => `[${place()}, ${place()}] = ${this.group(scope, "Pair")}`,
      () => `({ other: ${place()}, next: ${place()} } = ${this.call(scope, "Sides")})`,
      () => `({ next: ${variable()} } = ${dialect.view(this.target(scope))})`,
    ]);
    return `${this.name()}: {${text}}`;
  }

  private call(scope: Scope, result: Result): string {
    return this.expressions.call({ ...scope, depth: 1 }, result);
  }

  /** An object or a container that is disposed of at the end of a block. */
  private owner(scope: Scope): string {
    const { end } = this;
    const name = this.name();
    const [start, read] = this.tape.oneIn(2)
      ? [
          `using ${name} = new Holder(${this.value(scope)}, true)${end}${name}.first = ${this.value(scope)}`,
          `${name}.given`,
        ]
      : [`const ${name} = owned.array<Maybe>()${end}${name}.push(${this.value(scope)})`, `${name}.get(0)`];
    return `${name}: {${start}${end}${this.statements(deeper(scope))}print(idOf(${read}))}`;
  }

  private labelledBlock(scope: Scope): string {
    const label = this.name();
    return `${label}: ${this.body(scope, { jumps: [...scope.jumps, `break ${label}`] })}`;
  }

  private try(outer: Scope): string {
    // The transform refuses a `return` in a `try` inside a `finally`.
    const scope = outer.inFinally ? { ...outer, result: undefined } : outer;
    const handler = () => ` catch (error) {caught(error)${this.end}${this.statements(deeper(scope))}}`;
    const finalizer = () => ` finally ${this.block(scope, { inFinally: true })}`;
    return `try ${this.block(scope)}${this.tape.choose([handler, finalizer, () => handler() + finalizer()])}`;
  }

  /** A function that uses the variables around it, and does not outlive them. */
  private closure(scope: Scope): string {
    const { tape, end } = this;
    const name = this.name();
    const inside: Partial<Scope> = { result: "void", yields: false, isAsync: false, inFinally: false, jumps: [] };
    const callback = () => `void [0, 1].forEach(() => ${this.block(scope, inside)})${end}`;
    const named = () => {
      const body = `{${this.block(scope, inside)} print(idOf(${name}p))}`;
      const call = `${name}(${this.value(scope)})${end}`;
      return tape.oneIn(2)
        ? `${name}: {const ${name} = (${name}p: Maybe): void => ${body}${end}${call}}`
        : `${name}: {${call}function ${name}(${name}p: Maybe): void ${body}}`;
    };
    return tape.choose([callback, named]);
  }
}
