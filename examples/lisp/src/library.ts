/**
 * The procedures that call other procedures. In TypeScript they would have to re-enter the machine, on the JS stack.
 * Each binds the primitives that it uses, since a program may redefine those. `length` refuses what is not a list.
 */
export const LIBRARY = `
(define for-each
  (let ((length length) (pair? pair?) (car car) (cdr cdr))
    (define (for-each f items)
      (length items)
      (let loop ((rest items))
        (when (pair? rest) (f (car rest)) (loop (cdr rest)))))
    for-each))

(define map
  (let ((for-each for-each) (cons cons) (reverse reverse))
    (define (map f items)
      (define results '())
      (for-each (lambda (item) (set! results (cons (f item) results))) items)
      (reverse results))
    map))
`;
