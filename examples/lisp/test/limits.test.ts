import { describe, expect, it } from "vitest";
import { debug } from "../../../test/support/index.js";
import { errorOf, outputOf, withScheme } from "./support.js";

/** `(repeat n f x)` applies `f` to `x`, n times over. */
const REPEAT = "(define (repeat n f x) (if (= n 0) x (repeat (- n 1) f (f x))))";

describe("memory", () => {
  // The two longest runs are left to the release build, which is several times faster.
  it.skipIf(debug)("stays flat through a million tail calls", () => {
    const source = "(define (loop n) (if (= n 0) 'done (loop (- n 1)))) (write (loop 1000000))";
    expect(outputOf(source, { mib: 2 })).toBe("done");
  });

  it("stays flat through a tail call from every kind of form", () => {
    const call = "(cond (#f) (else (and 1 (or #f (when 1 (let* () (begin 1 (apply loop (list (- n 1))))))))))";
    expect(outputOf(`(define (loop n) (if (= n 0) 0 ${call})) (write (loop 40000))`, { mib: 1 })).toBe("0");
  });

  it("is taken back from cycles and from unused symbols", () => {
    const source = `${REPEAT}
      (define (waste n)
        (let ((ring (list (string->symbol (number->string n)))))
          (set-cdr! ring ring)
          (if (eq? (cadr ring) (string->symbol (number->string n))) (+ n 1) (error "two symbols for" n))))
      (write (repeat 30000 waste 0))`;
    expect(outputOf(source, { mib: 1 })).toBe("30000");
  });

  it.each(["(let grow ((all '())) (grow (list 1 2 3 4 all)))", "(make-vector 536870911)"])(
    "runs out with an error in %s, and the interpreter goes on",
    (source) => {
      withScheme({ mib: 1 }, ({ run, errorOf }) => {
        expect(errorOf(`(define kept (list 1 2))\n${source}`)).toBe("2: out of memory: the limit is 1 MiB");
        expect(run("(write (reverse kept))")).toBe("(2 1)");
      });
    },
  );
});

describe("depth", () => {
  it("of recursion is not bound by the JS stack", () => {
    const source = "(define (up n) (if (= n 0) '() (cons (list n) (up (- n 1))))) (write (length (up 30000)))";
    expect(outputOf(source)).toBe("30000");
  });

  it.skipIf(debug)("of endless recursion is an error", () => {
    const source = `(define (f) (list ${"0 ".repeat(20)} (f))) (f)`;
    expect(errorOf(source)).toMatch(/^1: recursion too deep/);
  });

  it.each(["(+ ", "(let a () ", "(let* () ", "(when 1 ", "(and "])("of source like %j is fine to the limit", (open) => {
    expect(outputOf(`(write ${open.repeat(199)}7${")".repeat(199)})`)).toBe("7");
  });

  it.each(["(", "#(", "'"])("of source like %j is refused past the limit", (open) => {
    expect(errorOf(`\n${open.repeat(100_000)}`)).toBe("2: syntax error: nested more than 200 deep");
  });

  it("is not used up by long forms", () => {
    const many = (text) => text.repeat(20_000);
    const source = `(write (let* ((a 0) ${many("(a (+ a 1))")}) (cond ${many("(#f 0)")} ((and ${many("1 ")}) a))))`;
    expect(outputOf(source)).toBe("20000");
  });
});

describe("printing and equal?", () => {
  it.each([
    ["long", "(cons 1 x)", `(${"1 ".repeat(19_999)}1)`],
    ["deep", "(vector (list x))", `${"#((".repeat(20_000)}()${"))".repeat(20_000)}`],
  ])("take a very %s structure", (_, wrap, text) => {
    withScheme({}, ({ run }) => {
      run(`${REPEAT} (define (make end) (repeat 20000 (lambda (x) ${wrap}) end)) (define a (make '()))`);
      expect(run("(write a)")).toBe(text);
      expect(run("(write (list (equal? a (make '())) (equal? a (make 0))))")).toBe("(#t #f)");
    });
  });

  it("end on a structure that shares its way to 2^100 leaves", () => {
    withScheme({}, ({ run, errorOf }) => {
      run(`${REPEAT} (define (make) (repeat 100 (lambda (x) (cons x x)) "${"leaf".repeat(100)}"))`);
      expect(run("(write (equal? (make) (make)))")).toBe("#t");
      expect(errorOf("(write (make))")).toBe("1: write: cannot print over 10000000 characters at once");
    });
  });

  it("label cycles, and not what is only shared", () => {
    const source = "(define a (list 1 2)) (define b (list a a)) (write b) (set-car! (cdr a) (cdr a)) (write b)";
    expect(outputOf(source)).toBe("((1 2) (1 2))((1 . #0=(#0#)) (1 . #0#))");
  });
});

it.each(["(length a)", "(reverse a)", "(append a a)", "(list->vector a)", "(apply + a)", "(member 0 a)", "(map - a)"])(
  "refuses a circular list in %s",
  (call) => {
    expect(errorOf(`(define a (list 1 2 3 4 5)) (set-cdr! (cddr (cddr a)) (cddr a)) ${call}`)).toContain("circular");
  },
);
