; Counts the ways to place n queens on a board of n by n so that none attacks another.

(define (safe? column placed)
  (let check ((rest placed) (distance 1))
    (or (null? rest)
        (and (not (= (car rest) column))
             (not (= (abs (- (car rest) column)) distance))
             (check (cdr rest) (+ distance 1))))))

(define (queens n)
  (define (try column row placed)
    (cond ((= row n) 1)
          ((= column n) 0)
          (else (+ (if (safe? column placed) (try 0 (+ row 1) (cons column placed)) 0)
                   (try (+ column 1) row placed)))))
  (try 0 0 '()))

(for-each (lambda (n)
            (display (string-append (number->string n) " queens: "))
            (display (queens n))
            (newline))
          '(4 5 6))
