; Symbolic differentiation of sums, products and whole powers.

(define (sum a b)
  (cond ((and (number? a) (number? b)) (+ a b))
        ((eqv? a 0) b)
        ((eqv? b 0) a)
        (else (list '+ a b))))

(define (product a b)
  (cond ((and (number? a) (number? b)) (* a b))
        ((or (eqv? a 0) (eqv? b 0)) 0)
        ((eqv? a 1) b)
        ((eqv? b 1) a)
        (else (list '* a b))))

(define (power base n)
  (cond ((= n 0) 1)
        ((= n 1) base)
        (else (list '^ base n))))

(define rules
  (list (cons '+ (lambda (d a b) (sum (d a) (d b))))
        (cons '* (lambda (d a b) (sum (product (d a) b) (product a (d b)))))
        (cons '^ (lambda (d base n) (product (product n (power base (- n 1))) (d base))))))

(define (derive expression variable)
  (let d ((e expression))
    (if (pair? e)
        (let ((rule (or (assoc (car e) rules) (error "no rule for" (car e)))))
          (apply (cdr rule) d (cdr e)))
        (if (eq? e variable) 1 0))))

(for-each (lambda (e) (write e) (display " => ") (write (derive e 'x)) (newline))
          '((+ (* 3 x) y)
            (* x (+ x y))
            (+ (^ x 3) (* a (^ x 2)))
            (^ (+ (* 2 x) 1) 4)))
