; Cyclic data, which counting references would never free.

(define (ring . items)
  (let last ((pair items))
    (if (null? (cdr pair)) (set-cdr! pair items) (last (cdr pair))))
  items)

(define (show value) (write value) (newline))

(show (ring 1 2 3))
(show (equal? (ring 'a 'b) (ring 'a 'b 'a 'b)))
(show (equal? (ring 'a 'b) (ring 'a 'b 'a)))

; Two nodes of a doubly linked list: #(previous name next).
(let* ((first (vector #f "first" #f))
       (second (vector first "second" #f)))
  (vector-set! first 2 second)
  (show first))

; The Josephus problem: of n in a ring, every kth leaves. Who is the last?
(define (survivor n k)
  (define (range from) (if (> from n) '() (cons from (range (+ from 1)))))
  (let loop ((before (apply ring (range 1))) (count 2))
    (cond ((eq? before (cdr before)) (car before))
          ((< count k) (loop (cdr before) (+ count 1)))
          (else (set-cdr! before (cddr before))
                (loop before 1)))))

(show (survivor 41 3))
