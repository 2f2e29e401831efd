// How often Bai–Galbraith's and ring-TESLA's secret E passes checkE: in each of its rows, the ω largest
// magnitudes must add up to at most L. It is computed, since a row of BG fails too seldom to count.
import type { Scheme } from '../../sets/record.ts';

const sum = (values: Iterable<number>) => [...values].reduce((a, b) => a + b, 0);

/** The chance of each magnitude of a discrete Gaussian, as far as it matters. */
function magnitudes(sigma: number): number[] {
  const weight = (x: number) => (x === 0 ? 1 : 2) * Math.exp(-(x ** 2) / (2 * sigma ** 2));
  const weights = Array.from({ length: Math.ceil(8 * sigma) }, (_, x) => weight(x));
  const total = sum(weights);
  return weights.map((each) => each / total);
}

/** C(n, k)·a^k·b^(n − k), for each k from 0 to n. */
function binomialTerms(n: number, a: number, b: number): number[] {
  const logPower = (base: number, exponent: number) => exponent && exponent * Math.log(base);
  let logChoose = 0;
  return Array.from({ length: n + 1 }, (_, k) => {
    if (k > 0) logChoose += Math.log((n - k + 1) / k);
    return Math.exp(logChoose + logPower(a, k) + logPower(b, n - k));
  });
}

function convolve(a: Float64Array, b: number[]): Float64Array {
  return a.map((_, at) => {
    let total = 0;
    for (let i = 0; i < b.length && i <= at; i++) total += a[at - i] * b[i];
    return total;
  });
}

/**
 * A sum over the ω-th largest magnitude t, and the number j < ω of those above it. Their excess over t
 * may come to L − ω·t, and of the other n − j at least ω − j equal t.
 */
export function rowAcceptance(n: number, chances: number[], omega: number, L: number): number {
  let accepted = 0;
  for (let t = 0; t < chances.length && omega * t <= L; t++) {
    const below = sum(chances.slice(0, t));
    const above = [0, ...chances.slice(t + 1)];
    // So many lie above such a t that it is all but never the ω-th largest.
    if (n * sum(above) > 5 * omega + 30) continue;
    const choose = binomialTerms(n, 1, 1);
    let excess: Float64Array = new Float64Array(L - omega * t + 1).fill(1, 0, 1);
    for (let j = 0; j < omega; j++) {
      const others = sum(binomialTerms(n - j, chances[t], below).slice(omega - j));
      accepted += choose[j] * sum(excess) * others;
      excess = convolve(excess, above);
    }
  }
  return accepted;
}

/** Undefined for a scheme without that check. BG's E has m rows, and ring-TESLA has e₁ and e₂. */
export function keyAcceptance({ source, parameters }: Scheme): number | undefined {
  if (!source.startsWith('tesla/')) return undefined;
  const { n, m = 2, sigma, omega, L } = parameters as Record<string, number>;
  return rowAcceptance(n, magnitudes(sigma), omega, L) ** m;
}
