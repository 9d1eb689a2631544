/** A median, and an interval that holds the true median with the probability `confidence`. */
export interface Estimate {
  value: number;
  low: number;
  high: number;
  confidence: number;
  /** Half of the interval on a scale of ratios: 0.1 is about ±10%. */
  spread: number;
}

export const CONFIDENCE = 0.9;
/** The spread at which a race stops. */
export const WANTED_SPREAD = 0.1;

function ascending(values: readonly number[]): Float64Array {
  return Float64Array.from(values).sort();
}

export function median(values: readonly number[]): number {
  const sorted = ascending(values);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

export function mean(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

/** Equal figures are a tie, even when both are 0. */
export function quotient(above: number, below: number): number {
  return above === below ? 1 : above / below;
}

/**
 * The median of independent values, with the sign test's interval, which assumes nothing about their distribution.
 * Each value is below the true median with probability 1/2, so the count of those below is binomial, and the interval
 * misses only if that count is in one of the two tails. Fewer than five values cannot reach `CONFIDENCE`, and give
 * their range.
 */
export function estimate(values: readonly number[]): Estimate {
  const sorted = ascending(values);
  const count = sorted.length;
  // A logarithm, since 2 ** -count underflows for a long race.
  let logProbability = -count * Math.LN2;
  let tail = 2 ** -count;
  let trimmed = 0;
  for (;;) {
    logProbability += Math.log((count - trimmed) / (trimmed + 1));
    const longerTail = tail + Math.exp(logProbability);
    if (1 - 2 * longerTail < CONFIDENCE) break;
    tail = longerTail;
    trimmed++;
  }
  const low = sorted[trimmed];
  const high = sorted[count - 1 - trimmed];
  return { value: median(values), low, high, confidence: 1 - 2 * tail, spread: Math.sqrt(quotient(high, low)) - 1 };
}

export function isPrecise({ confidence, spread }: Estimate): boolean {
  return confidence >= CONFIDENCE && spread <= WANTED_SPREAD;
}
