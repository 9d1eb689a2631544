import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { errorOf, outputOf, withScheme } from "./support.js";

describe("under stress", () => {
  it.each([
    [
      "data",
      String.raw`'(1 -2 +3 #t #false "a\n\"é\\" (b . c) (d . (e)) #(f #()) 'g ())`,
      String.raw`(1 -2 3 #t #f "a\n\"é\\" (b . c) (d e) #(f #()) (quote g) ())`,
    ],
    ["conditionals", "(list (if '() 1 2) (if #f 1 2) (when 0 1 2) (unless #f 3) (cond (#f 1) (4)))", "(1 2 2 3 4)"],
    ["and, or", "(list (and) (and 1 2) (and #f (car 0)) (or) (or #f 3) (or 4 (car 0)))", "(#t 2 #f #f 3 4)"],
    ["let", "(let ((a 1) (b 2)) (let ((a b) (b a)) (list a b)))", "(2 1)"],
    ["let*", "(let* ((a 1) (f (lambda () a)) (a (+ a 1))) (list a (f)))", "(2 1)"],
    ["named let", "(let ((f 3)) (let f ((n f)) (if (= n 0) '() (cons n (f (- n 1))))))", "(3 2 1)"],
    ["letrec", "(letrec ((e (lambda (n) (or (= n 0) (o (- n 1))))) (o (lambda (n) (not (e n))))) (e 3))", "#f"],
    ["inner definitions", "(let () (define (a) (b)) (define (b) c) (define c (list 1)) (a))", "(1)"],
    ["closures", "(let ((f (let ((n '())) (lambda () (set! n (cons 0 n)) n)))) (f) (f))", "(0 0)"],
    [
      "rest arguments",
      "(list ((lambda all all)) ((lambda (a . b) (list b a)) (list 1) (list 2) 3))",
      "(() (((2) 3) (1)))",
    ],
    ["a variable that hides a keyword", "(let ((if list)) (if 1 2 3))", "(1 2 3)"],
    ["apply", "(apply apply list (list 1) (list (list (list 2) 3)))", "((1) (2) 3)"],
    ["lists", "(append (reverse (list (list 1) 2 3)) '() (map list '(4 5)) (list 6) 7)", "(3 2 (1) (4) (5) 6 . 7)"],
    [
      "searches",
      `(list (member "b" '("a" "b" "c")) (member 1 '()) (assoc '(k) '(((k) . 1))))`,
      '(("b" "c") #f ((k) . 1))',
    ],
    ["vectors", "(list->vector (vector->list (make-vector 2 (list 1))))", "#((1) (1))"],
    ["strings", '(let ((s (string-append "é" "" (symbol->string \'😀)))) (list s (string-length s)))', '("é😀" 2)'],
    ["symbols", "(list (eq? 'a (string->symbol \"a\")) (string->symbol (number->string 5)) (eq? 'a 'A))", "(#t 5 #f)"],
    [
      "equal?",
      `(map (lambda (b) (equal? '#(1 ("a")) b)) '(#(1 ("a")) #(1 ("b")) #(1) #(1 ("a") 2) (1 "a")))`,
      "(#t #f #f #f #f)",
    ],
    ["comparisons", '(list (< 1 2 3) (< 1 3 2) (>= 2 2 1) (string=? "a" "a") (- 5) (- 5 1 1))', "(#t #f #t #t -5 3)"],
    ["map, whatever the program redefines", "(begin (set! reverse 0) (set! car 0) (map - '(1 2)))", "(-1 -2)"],
  ])("evaluates %s", (_, expression, value) => {
    expect(outputOf(`(write ${expression})`, { stress: true })).toBe(value);
  });

  it("keeps a symbol that is garbage when the reader finds it", () => {
    withScheme({ stress: true }, ({ run }) => {
      // With `quote` alive, nothing is allocated between the making of `once` and its reading.
      run(`(define kept 'quote) (string->symbol "once")`);
      expect(run("(write (quote (once 1)))")).toBe("(once 1)");
    });
  });
});

describe("integers", () => {
  const [min, max] = [-(2n ** 29n), 2n ** 29n - 1n];
  const operations = {
    "+": (a, b) => a + b,
    "-": (a, b) => a - b,
    "*": (a, b) => a * b,
    quotient: (a, b) => a / b,
    remainder: (a, b) => a % b,
    modulo: (a, b) => (a % b !== 0n && a < 0n !== b < 0n ? (a % b) + b : a % b),
  };

  it("give the exact result or an overflow error", () => {
    const integer = fc.oneof(fc.bigInt({ min, max }), fc.bigInt({ min: -9n, max: 9n }), fc.constantFrom(min, max, -1n));
    withScheme({}, ({ run, errorOf }) => {
      const name = fc.constantFrom(...Object.keys(operations));
      const property = fc.property(name, integer, integer.filter(Boolean), (name, a, b) => {
        const exact = operations[name](a, b);
        const source = `(write (${name} ${a} ${b}))`;
        if (exact >= min && exact <= max) expect(run(source)).toBe(String(exact));
        else expect(errorOf(source)).toContain(`${name}: integer overflow`);
      });
      fc.assert(property, { numRuns: 1000 });
    });
  });
});

describe("errors", () => {
  it.each([
    ["(a\n(b)\n", '1: syntax error: this "(" is never closed'],
    ["1\n\n)", '3: syntax error: unexpected ")"'],
    ['; "\n"a\nb', "2: syntax error: this string is never closed"],
    ['"a\n\\q"', "2: syntax error: a backslash must"],
    ["'(1 . 2\n3)", "2: syntax error: a dot must"],
    ["'#(1 . 2)", "1: syntax error: a dot must"],
    ["'", "1: syntax error: unexpected end of file"],
    ["\n1.5", "2: syntax error: 1.5 is not an integer"],
    ["536870912", "1: syntax error: 536870912 is out of range"],
    ["`(a)", '1: syntax error: cannot read "`"'],
    ["(define (f)\n  (if))", "2: syntax error: expected (if test then [else])"],
    ["(let ((a 1)\n      (b))\n  a)", "2: syntax error: expected (name value)"],
    ["(let loop ())", "1: syntax error: expected (let name"],
    ["(lambda (a\n a) 1)", "2: syntax error: a is bound twice"],
    ["(set! 1 2)", "1: syntax error: expected a variable's name"],
    ["(lambda () (if 1 (define a 1)))", "1: syntax error: define must stand directly in a body"],
    ["(cond (else 1)\n(2))", "1: syntax error: else must be the last clause"],
    ["(car . 1)", "1: syntax error: expected a list, with no dot"],
    ["(list 1\n  nothing)", "2: nothing is not defined"],
    ["(set! nothing 1)", "1: nothing is not defined"],
    ["(letrec ((a b) (b 1)) a)", "1: b is not defined"],
    ["(define (f x)\n  (car\n x))\n(f 5)", "2: car: expected a pair, got 5"],
    ["(define (f x) x)\n(f)", "2: f: expected 1 argument, got 0"],
    ["(cons 1 2 3)", "1: cons: expected 2 arguments, got 3"],
    ['("f" 1)', '1: expected a procedure to call, got "f"'],
    ["(modulo 1 0)", "1: modulo: expected a non-zero divisor, got 0"],
    ["(vector-ref (vector 1) 1)", "1: vector-ref: expected an index into a vector of length 1, got 1"],
    ["(make-vector -1)", "1: make-vector: expected a length, got -1"],
    ["(apply + 1 2)", "1: apply: expected a list, got 2"],
    ["\n\n(map car '(1))", "3: car: expected a pair, got 1"],
    ['(error "no such key:" \'(a "b"))', '1: error: no such key: (a "b")'],
  ])("name the line and the cause of %j, whatever the line ends", (source, message) => {
    withScheme({}, ({ errorOf }) => {
      for (const end of ["\n", "\r\n", "\r"]) {
        expect(errorOf(source.replaceAll("\n", end)).slice(0, message.length)).toBe(message);
      }
    });
  });

  it("of syntax stop a program before any of it runs", () => {
    withScheme({}, ({ errorOf }) => {
      expect(errorOf("(define a 1) (if)")).toContain("syntax error");
      expect(errorOf("a")).toBe("1: a is not defined");
    });
  });

  it("show only the start of a cyclic value", () => {
    const message = errorOf("(define a (list 1)) (set-cdr! a a) (+ a)");
    expect(message).toMatch(/^1: \+: expected an integer, got \((1 ){39}1\.\.\.$/);
  });
});
