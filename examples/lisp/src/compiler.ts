import type { Gc } from "@offheap/gc";
import { NO_LINE, Op } from "./code.js";
import { syntaxError } from "./errors.js";
import type { Heap } from "./heap.js";
import type { Form, Source } from "./reader.js";
import type { Symbols } from "./symbols.js";
import { createSyntax, type Frame } from "./syntax.js";
import { FALSE, fromBoolean, fromInteger, NIL, TRUE, UNSPECIFIED, type Value } from "./values.js";

type Code = Gc<"Code">;

type SpecialForm = [
  shape: string,
  least: number,
  most: number,
  compile: (operands: Form[], frame: Frame | undefined, whole: Form) => Code,
];

/**
 * Checks the syntax of a whole program, and turns it into a tree of `Code` with its local variables resolved.
 *
 * Rooting: none. It runs in the caller's scope, which holds the source and every node made here.
 */
export function compile(heap: Heap, symbols: Symbols, { forms, lines }: Source, isLibrary: boolean): Code {
  const { codes, isPair, isSymbol } = heap;
  const { split, itemsOf, symbolOf, bindingsOf, declare, placeOf, keywordOf } = createSyntax(heap, symbols, lines);

  const node = (op: number, { line }: Form, parts: Value[]): Code =>
    codes.alloc({ op, line: isLibrary ? NO_LINE : line, parts }, parts.length);
  const constant = (value: Value, at: Form): Code => node(Op.Constant, at, [value]);
  const sequence = (steps: Code[], at: Form): Code =>
    steps.length === 1 ? steps[0] : node(Op.Sequence, at, steps.length > 0 ? steps : [constant(UNSPECIFIED, at)]);

  function assign(name: Form, code: Code, frame: Frame | undefined): Code {
    const place = placeOf(symbolOf(name), frame);
    return place ? node(Op.SetLocal, name, [...place, code]) : node(Op.SetGlobal, name, [name.value, code]);
  }

  const expressions = (items: Form[], frame: Frame | undefined): Code[] => items.map((item) => expression(item, frame));

  /** A body's definitions are declared first, so that they can refer to each other. */
  function body(items: Form[], frame: Frame): Code[] {
    const names: Form[] = [];
    for (const item of items) {
      const [[head, target]] = split(item);
      if (!target || keywordOf(head, frame) !== "define") continue;
      frame.definitions.add(item.value);
      names.push(split(target)[0][0] ?? target);
    }
    declare(frame, names);
    return expressions(items, frame);
  }

  function lambda(
    { at, name = FALSE, required = [], rest }: { at: Form; name?: Value; required?: Form[]; rest?: Form },
    parent: Frame | undefined,
    steps: (frame: Frame) => Code[],
  ): Code {
    const frame: Frame = { parent, slots: new Map(), size: 0, definitions: new Set() };
    const takesMore = rest !== undefined && rest.value !== NIL;
    declare(frame, takesMore ? [...required, rest] : required);
    const code = sequence(steps(frame), at);
    const arity = [fromInteger(required.length), fromBoolean(takesMore)];
    return node(Op.Lambda, at, [code, name, ...arity, fromInteger(frame.size)]);
  }

  /** Runs `steps` in an environment of their own. */
  const block = (at: Form, parent: Frame | undefined, steps: (frame: Frame) => Code[]): Code =>
    node(Op.Call, at, [lambda({ at }, parent, steps)]);

  function define([target, ...items]: Form[], frame: Frame | undefined, at: Form): Code {
    if (frame && !frame.definitions.has(at.value)) throw syntaxError("define must stand directly in a body", at.line);
    const [[name = target, ...required], rest] = split(target);
    if (name === target && items.length > 1) throw syntaxError("expected (define name value)", at.line);
    const code =
      name === target
        ? expression(items[0], frame)
        : lambda({ at, name: name.value, required, rest }, frame, (inner) => body(items, inner));
    return frame ? assign(name, code, frame) : node(Op.Define, at, [symbolOf(name), code]);
  }

  function letForm(operands: Form[], frame: Frame | undefined, at: Form): Code {
    const name = isSymbol(operands[0].value) ? operands[0] : undefined;
    const [list, ...items] = operands.slice(name ? 1 : 0);
    if (items.length === 0) throw syntaxError("expected (let name ((name value) ...) body ...)", at.line);
    const bindings = bindingsOf(list);
    const signature = { at, name: name?.value, required: bindings.map((binding) => binding.name) };
    const procedure = (parent: Frame | undefined) => lambda(signature, parent, (inner) => body(items, inner));
    const callee = name
      ? block(at, frame, (outer) => {
          declare(outer, [name]);
          return [assign(name, procedure(outer), outer), expression(name, outer)];
        })
      : procedure(frame);
    return node(Op.Call, at, [callee, ...bindings.map(({ init }) => expression(init, frame))]);
  }

  const letStar = ([list, ...items]: Form[], parent: Frame | undefined, at: Form): Code =>
    block(at, parent, (frame) => {
      const steps = bindingsOf(list).map(({ name, init }) => {
        const code = expression(init, frame);
        declare(frame, [name]);
        return assign(name, code, frame);
      });
      return steps.concat(body(items, frame));
    });

  const letrec = ([list, ...items]: Form[], parent: Frame | undefined, at: Form): Code =>
    block(at, parent, (frame) => {
      const bindings = bindingsOf(list);
      const names = bindings.map(({ name }) => name);
      declare(frame, names);
      return bindings.map(({ name, init }) => assign(name, expression(init, frame), frame)).concat(body(items, frame));
    });

  const cond = (clauses: Form[], frame: Frame | undefined, at: Form): Code =>
    clauses.reduceRight(
      (otherwise, clause, index) => {
        const [test, ...items] = itemsOf(clause);
        if (!test) throw syntaxError("expected (test body ...)", clause.line);
        const consequent = () => sequence(expressions(items, frame), clause);
        if (keywordOf(test, frame) === "else") {
          if (index < clauses.length - 1) throw syntaxError("else must be the last clause", clause.line);
          return consequent();
        }
        if (items.length === 0) return node(Op.Or, clause, [expression(test, frame), otherwise]);
        return node(Op.If, clause, [expression(test, frame), consequent(), otherwise]);
      },
      constant(UNSPECIFIED, at),
    );

  const branch = (test: Form, yes: Form[], no: Form[], frame: Frame | undefined): Code =>
    node(Op.If, test, [expression(test, frame), ...[yes, no].map((arm) => sequence(expressions(arm, frame), test))]);

  const and = (tests: Form[], frame: Frame | undefined, at: Form): Code =>
    tests.length === 0
      ? constant(TRUE, at)
      : expressions(tests, frame).reduceRight((rest, test) => node(Op.If, at, [test, rest, constant(FALSE, at)]));

  const or = (tests: Form[], frame: Frame | undefined, at: Form): Code =>
    tests.length === 0 ? constant(FALSE, at) : node(Op.Or, at, expressions(tests, frame));

  function lambdaForm([parameters, ...items]: Form[], frame: Frame | undefined, at: Form): Code {
    const [required, rest] = split(parameters);
    return lambda({ at, required, rest }, frame, (inner) => body(items, inner));
  }

  const LET = "((name value) ...) body ...";
  const specialForms = new Map<string, SpecialForm>([
    ["quote", ["datum", 1, 1, ([datum]) => constant(datum.value, datum)]],
    ["if", ["test then [else]", 2, 3, ([test, yes, ...no], frame) => branch(test, [yes], no, frame)]],
    ["when", ["test body ...", 2, Infinity, ([test, ...items], frame) => branch(test, items, [], frame)]],
    ["unless", ["test body ...", 2, Infinity, ([test, ...items], frame) => branch(test, [], items, frame)]],
    ["cond", ["(test body ...) ...", 1, Infinity, cond]],
    ["and", ["test ...", 0, Infinity, and]],
    ["or", ["test ...", 0, Infinity, or]],
    ["begin", ["body ...", 0, Infinity, (items, frame, at) => sequence(expressions(items, frame), at)]],
    ["set!", ["name value", 2, 2, ([name, value], frame) => assign(name, expression(value, frame), frame)]],
    ["define", ["name value", 2, Infinity, define]],
    ["lambda", ["(name ...) body ...", 2, Infinity, lambdaForm]],
    ["let", [LET, 2, Infinity, letForm]],
    ["let*", [LET, 2, Infinity, letStar]],
    ["letrec", [LET, 2, Infinity, letrec]],
  ]);

  function expression(form: Form, frame: Frame | undefined): Code {
    const { value, line } = form;
    if (isSymbol(value)) {
      const place = placeOf(value, frame);
      return place ? node(Op.Local, form, place) : node(Op.Global, form, [value]);
    }
    if (value === NIL) throw syntaxError("() calls nothing; the empty list is '()", line);
    if (!isPair(value)) return constant(value, form);

    const items = itemsOf(form);
    const keyword = keywordOf(items[0], frame);
    const special = specialForms.get(keyword);
    if (!special) return node(Op.Call, form, expressions(items, frame));
    const [shape, least, most, compileForm] = special;
    const operands = items.slice(1);
    if (operands.length < least || operands.length > most) throw syntaxError(`expected (${keyword} ${shape})`, line);
    return compileForm(operands, frame, form);
  }

  return sequence(expressions(forms, undefined), { value: NIL, line: 1 });
}
