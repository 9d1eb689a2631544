; A merge sort on lists, and an insertion sort in place on a vector.

(define (merge a b less?)
  (cond ((null? a) b)
        ((null? b) a)
        ((less? (car b) (car a)) (cons (car b) (merge a (cdr b) less?)))
        (else (cons (car a) (merge (cdr a) b less?)))))

(define (merge-sort items less?)
  (define (merge-pairs runs)
    (if (or (null? runs) (null? (cdr runs)))
        runs
        (cons (merge (car runs) (cadr runs) less?) (merge-pairs (cddr runs)))))
  (let loop ((runs (map list items)))
    (cond ((null? runs) '())
          ((null? (cdr runs)) (car runs))
          (else (loop (merge-pairs runs))))))

(define (insertion-sort! v)
  (let next ((i 1))
    (when (< i (vector-length v))
      (let ((item (vector-ref v i)))
        (let shift ((j i))
          (cond ((and (> j 0) (< item (vector-ref v (- j 1))))
                 (vector-set! v j (vector-ref v (- j 1)))
                 (shift (- j 1)))
                (else (vector-set! v j item)))))
      (next (+ i 1))))
  v)

; The powers of 2 modulo 29 are the numbers from 1 to 28, shuffled.
(define shuffled
  (let loop ((n 2))
    (cons n (if (= n 1) '() (loop (modulo (* n 2) 29))))))

(define (show value) (write value) (newline))

(show (merge-sort shuffled <))
(show (insertion-sort! (vector 3 -1 4 1 -5 9 2 6)))
(show (merge-sort '("pear" "fig" "apple" "quince" "date") string<?))
