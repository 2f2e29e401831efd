// The functions that the estimates need and Math lacks.
const { exp, log2, min, PI, sqrt } = Math;

/** The whole numbers from `first` to `last`. */
export const range = (first: number, last: number, step = 1) =>
  Array.from({ length: Math.floor((last - first) / step) + 1 }, (_, i) => first + i * step);

/** The least of `first`, `first + step`… that passes. One must. */
export function least(first: number, passes: (x: number) => boolean, step = 1): number {
  let x = first;
  while (!passes(x)) x += step;
  return x;
}

/** log₂ of the chance that a Gaussian is within t standard deviations of its mean. */
export function logWithin(t: number): number {
  if (t > 8) return 0;
  // The integral of the density φ from 0 to t is φ(t)·(t + t³/3 + t⁵/(3·5) + …).
  let sum = 0;
  for (let term = t, k = 3; sum + term > sum; term *= (t * t) / k, k += 2) sum += term;
  return min(0, log2(sqrt(2 / PI) * exp((-t * t) / 2) * sum));
}

/** log₂ Γ(1 + x), for a whole number x or half of one. */
export function logFactorial(x: number): number {
  let sum = Number.isInteger(x) ? 0 : log2(sqrt(PI));
  for (let factor = x; factor > 0; factor--) sum += log2(factor);
  return sum;
}

/** The Gaussian heuristic: log₂ of the shortest length in a random lattice of dimension d. */
export const logGaussianHeuristic = (d: number, logVolume: number) =>
  (logFactorial(d / 2) + logVolume) / d - log2(sqrt(PI));
