// What wasm-src/algebra/ntt.h needs to know of Z_q[x]/(x^n + 1).
import { limit, powerOfTwo, within } from '../limits.ts';

const [LEAST_Q, MOST_Q] = [2_000_001, 2 ** 26];

function power(base: number, exponent: number, q: number): number {
  let result = 1n;
  for (let square = BigInt(base), rest = exponent; rest > 0; rest >>= 1) {
    if (rest & 1) result = (result * square) % BigInt(q);
    square = (square * square) % BigInt(q);
  }
  return Number(result);
}

export function isPrime(q: number): boolean {
  for (let divisor = 2; divisor * divisor <= q; divisor++) if (q % divisor === 0) return false;
  return true;
}

/** The least primitive 2n-th root of unity, which is the one that FIPS 204 takes. */
function leastRoot(n: number, q: number): number {
  let base = 2;
  while (power(base, (q - 1) / 2, q) === 1) base++;
  const root = power(base, (q - 1) / (2 * n), q);
  return Math.min(...Array.from({ length: n }, (_, i) => power(root, 2 * i + 1, q)));
}

/** The ALPHA that makes modulus.h's PRODUCT_BOUND least, and under `most`. The C checks it too. */
function bestAlpha(q: number, most = Infinity): number | undefined {
  let best: number | undefined;
  for (let alpha = 1; alpha < 2 ** 15 && 3 * 2 ** 15 * alpha < most; alpha++) {
    const beta = Math.abs(((alpha * 2 ** 16 + (q - 1) / 2) % q) - (q - 1) / 2);
    const far = (0.55 * q) / alpha + 1;
    const bound = 3 * 2 ** 15 * alpha + beta * far;
    if (beta < 2 ** 15 && far < 2 ** 14 && bound < most) [best, most] = [alpha, bound];
  }
  return best;
}

/**
 * The least modulus from `least` up that the NTT surely takes, if there is one. No sum in it has
 * more than a product for each of ten layers and two residues, and that must fit 31 bits.
 */
export function leastModulus(n: number, least: number): number | undefined {
  const first = 2 * n * Math.ceil((Math.max(least, LEAST_Q) - 1) / (2 * n)) + 1;
  for (let q = first; q <= MOST_Q; q += 2 * n) {
    if (isPrime(q) && bestAlpha(q, (2 ** 31 - 2 * q) / 10)) return q;
  }
}

/** `letter` is the paper's name for the modulus. */
export function nttConstants(n: number, q: number, letter = 'q') {
  powerOfTwo({ n }, 256, 1024);
  within({ [letter]: q }, LEAST_Q, MOST_Q);
  limit(isPrime(q), `${letter} must be a prime, and ${q} is not`);
  limit(q % (2 * n) === 1, `the NTT needs ${letter} mod 2n to be 1, not ${q % (2 * n)}`);
  const alpha = bestAlpha(q);
  limit(alpha, `products modulo ${q} do not fit 16-bit limbs: choose another ${letter}`);
  return { N: n, Q: q, ROOT: leastRoot(n, q), ALPHA: alpha };
}
