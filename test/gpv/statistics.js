// Whether signatures show the trapdoor. A wrong sampler verifies, so only statistics can tell.
import { keysOf } from './agreement.js';
import { dot, findTrapdoor, range, solve } from './model.js';

/** Scores are standard normal if signatures are spherical. One in 10^8 goes past this. */
export const LIMIT = 5.75;

const sum = (values) => values.reduce((a, b) => a + b);

/** `products[i][j]` sums x[i]·x[j] for the upper wn values of i, and `lower` the other squares. */
export function scores({ n, k, w, variance }, { rows, gram, vector }, { count, products, lower }) {
  // For Σ x₁ᵀ·W·x₁ with a symmetric W.
  const quadratic = (weights) => {
    const seen = sum(weights.map((row, i) => dot(row, products[i]) / variance - count * row[i]));
    return seen / Math.sqrt(2 * count * sum(weights.map((row) => dot(row, row))));
  };
  const square = (entry) => range(w * n, (i) => range(w * n, (j) => entry(i, j)));
  const trace = sum(gram.map((row, i) => row[i]));
  const cross = sum(rows.map((row, i) => dot(row, products[i].subarray(w * n))));
  return {
    cross: cross / variance / Math.sqrt(count * trace), // Σ x₁ᵀ·R·x₂
    top: quadratic(square((i, j) => vector[i] * vector[j])), // along R's top singular vector
    shape: quadratic(square((i, j) => gram[i][j] - (i === j ? trace / (w * n) : 0))),
    upper: quadratic(square((i, j) => Number(i === j))),
    lower: (lower / variance - count * n * k) / Math.sqrt(2 * count * n * k),
  };
}

export const failing = (all) => Object.keys(all).filter((name) => !(Math.abs(all[name]) < LIMIT));

/** The scores of signatures made through the public API. */
export async function shippedScores(set, count) {
  const { privateKey, key, seed } = await keysOf(set);
  const products = range(set.w * set.n, () => new Float64Array(set.m));
  let lower = 0;
  for (let done = 0; done < count; done++) {
    const x = Float64Array.from(solve(key, privateKey.sign('message'), 'message'));
    products.forEach((row, i) => {
      const factor = x[i];
      for (let j = 0; j < x.length; j++) row[j] += factor * x[j];
    });
    lower += dot(x.subarray(set.w * set.n), x.subarray(set.w * set.n));
  }
  return scores(set, findTrapdoor(set, seed), { count, products, lower });
}
