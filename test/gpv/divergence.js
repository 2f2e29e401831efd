// The bounds of docs/gpv.md on the Rényi divergence of one signature. That page derives each term.
import { range } from './model.js';
import { A2, EVEN, ODD, OFFSETS, R2, staircase, variancesOf } from './samplers.js';

const { abs, exp, floor, max, min, PI, sqrt } = Math;
export const ALPHA = 256;
/** Hölder's inequality joins three steps, and so needs each at three times the order. */
export const GAMMA = 3 * ALPHA;
const EPSILON = 2 ** -53;
const EXP_ERROR = 8 * EPSILON;
const FFT_ERROR = 26 * EPSILON;
const WIDE_UNIT = 2 ** -90;
const sum = (values) => values.reduce((a, b) => a + b, 0);

/** Bounds what an outcome adds, over its chance, if that chance is off by a factor 1 + δ. */
export function cost(delta) {
  const square = (GAMMA / 2) * delta ** 2;
  return delta > 0 ? square * exp(GAMMA * delta) : min(square, -delta);
}

/**
 * One sample's divergence, and its largest δ. Each outcome's chance is off by a factor 1 ± error,
 * and may lose up to `loss` besides.
 */
function sample(outcomes) {
  let [divergence, mass, largest] = [0, 0, 0];
  for (const { chance, error, loss = 0 } of outcomes) {
    divergence += chance * max(cost(error), cost(max(-1, -error - loss / chance)));
    mass += chance;
    largest = max(largest, error);
  }
  return { divergence: divergence / mass, largest };
}

const worst = (samples) => ({
  divergence: max(...samples.map((each) => each.divergence)),
  largest: max(...samples.map((each) => each.largest)),
});

/** For each rank: its weight's rounding, that of its sum, and that of a draw at both its edges. */
export function narrowErrors({ chances }) {
  const errors = chances.map((chance, j) => EPSILON * (1 + (3 * sum(chances.slice(j))) / chance));
  return errors.with(0, sum(errors.map((error, j) => (j ? error * chances[j] : 0))) / chances[0]);
}

function narrow(table) {
  const { chances, losses } = table;
  return sample(
    narrowErrors(table).map((error, j) => ({ chance: chances[j], error, loss: losses[j] })),
  );
}

export const DIGIT = worst([EVEN, ODD].map(narrow));

/** For z in step j: exp's argument, exp, two more roundings, and a draw's at both edges. */
export function wideError({ variance, chance, foot }, j, z) {
  const top = foot(j) + chance(z);
  const edges = top < WIDE_UNIT / EPSILON ? 0 : (2 * top) / chance(z); // a low draw fits a double
  return EXP_ERROR + EPSILON * ((z * z) / variance + 2 + edges);
}

/** Past 13 deviations the mass is under 2^-125. */
function* wideOutcomes(variance) {
  const stairs = staircase(variance);
  const reach = floor(13 * sqrt(variance));
  for (let z = -reach; z <= reach; z++) {
    const step = floor((z < 0 ? -z - 1 : z) / stairs.width);
    yield { chance: stairs.chance(z), error: wideError(stairs, step, z), loss: WIDE_UNIT };
  }
}

export const wide = (variance) => sample(wideOutcomes(variance));

const roundingWeight = (offset, f) => exp(-((offset - f) ** 2) / (2 * A2));

/** For each offset from a centre f: a power of exp, five roundings at its edges, and the total's. */
export function roundingShares(f) {
  const weights = OFFSETS.map((offset) => roundingWeight(offset, f));
  const chances = weights.map((weight) => weight / sum(weights));
  const own = OFFSETS.map(
    (offset, i) =>
      abs(offset) * (EXP_ERROR + 2 * EPSILON) +
      EPSILON * (2 + (5 * sum(chances.slice(0, i + 1))) / chances[i]),
  );
  const total = sum(own.map((error, i) => error * chances[i]));
  return chances.map((chance, i) => ({ chance, error: own[i] + total }));
}

/** The chance of the offsets past ±19, which never come. */
export const roundingTail = (f) =>
  sum(range(9, (j) => roundingWeight(20 + j, f) + roundingWeight(-20 - j, f))) / sqrt(2 * PI * A2);

/** A draw's grain of 2^-104 may add to a chance, or take from it. */
const rounding = (f) =>
  sample([
    ...roundingShares(f).map(({ chance, error }) => ({
      chance,
      error: error + 2 ** -104 / chance,
    })),
    { chance: roundingTail(f), error: 0, loss: roundingTail(f) },
  ]);

export const ROUNDING = worst(range(65, (i) => rounding(i / 64 - 0.5)));

/** Bounds on ‖E‖, where E is the error in L·Lᵀ, and on the root mean square of ‖e‖/t. */
export function roundingErrors({ ring, n, k, w }) {
  const order = w * n;
  const largest = 3 / 4; // of the eigenvalues of L·Lᵀ
  const entries = EPSILON * (25 / 6) * sqrt(order); // of the matrix that is factored
  const shift = 2 * EPSILON * sqrt(largest * order); // adding the multiple of R·p₂
  if (ring) {
    const gram = (2 / 3) * (2 * FFT_ERROR * sqrt(order) + EPSILON * (k + 2) * w * sqrt(n));
    const cholesky = EPSILON * largest * w * (w + 9) * sqrt(n);
    return {
      root: gram + entries + cholesky,
      centre: sqrt(largest * order) * (2 * FFT_ERROR + EPSILON * (w + 2) * sqrt(w)) + shift,
    };
  }
  // A partial sum over p columns of L has rank p. There is one in each chunk, and one of all chunks.
  const chunk = 32;
  const partialSums =
    sum(range(order, (p) => sqrt((p % chunk) + 1))) +
    sum(range(order / chunk, (c) => sqrt((c + 1) * chunk)));
  return {
    root: entries + EPSILON * largest * (order + partialSums + 12 * sqrt(2 * order)),
    centre: EPSILON * sqrt(largest) * (order + partialSums) + shift,
  };
}

/** Each part is of order γ, but for the smoothing, which bounds a ratio. The total is of order α. */
export function divergence(set) {
  const { n, k, w, m } = set;
  const { t2 } = variancesOf(set);
  const errors = roundingErrors(set);
  const flatness = 2 * exp((-2 * PI ** 2 * A2 * t2) / (t2 + R2));
  const parts = {
    digits: n * k * DIGIT.divergence,
    wide: m * wide(t2).divergence + w * n * wide(t2 / 4).divergence,
    rounding: w * n * ROUNDING.divergence,
    centres: 2 * GAMMA * errors.centre ** 2,
    root: (GAMMA / 4) * (3 * errors.root) ** 2,
    smoothing: 4 * m * flatness,
  };
  return { ...parts, total: (ALPHA / (ALPHA - 1)) * sum(Object.values(parts)) };
}
