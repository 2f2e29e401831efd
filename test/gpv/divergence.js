// The bounds of docs/gpv.md, "Signatures", on the Rényi divergence of one signature.
import { range } from './model.js';
import { A2, EVEN, ODD, OFFSETS, staircase, variancesOf } from './samplers.js';

const { abs, exp, min, sqrt } = Math;
const ALPHA = 256;
const EPSILON = 2 ** -53;
const EXP_ERROR = 8 * EPSILON;
const sum = (values) => values.reduce((a, b) => a + b, 0);

/** What an outcome adds if its chance is off by a small factor 1 ± error. */
const skew = (chance, error) => (ALPHA / 2) * chance * error ** 2;

/** The same if it also loses up to `loss`. The factors of 2 cover the cross term. */
const term = (chance, error, loss) =>
  2 * skew(chance, error) + min((ALPHA / (ALPHA - 1)) * loss, 2 * skew(chance, loss / chance));

/** For each rank: its weight's rounding, that of its sum, and that of a draw at both its edges. */
export function narrowErrors({ chances }) {
  const errors = chances.map((chance, j) => EPSILON * (1 + (3 * sum(chances.slice(j))) / chance));
  return errors.with(0, sum(errors.map((error, j) => (j ? error * chances[j] : 0))) / chances[0]);
}

function narrow(table) {
  const errors = narrowErrors(table);
  return sum(table.chances.map((chance, j) => term(chance, errors[j], j && table.losses[j])));
}

/** For z in step j: exp's argument, exp, two more roundings, and a draw's at both edges. */
export function wideError({ variance, chance, foot }, j, z) {
  return EXP_ERROR + EPSILON * ((z * z) / variance + 2 + 2 * (foot(j) / chance(z) + 1));
}

/** For each sample that is kept. Past 16 deviations the mass is under 2^-180. */
function wide(variance) {
  const stairs = staircase(variance);
  let [divergence, mass] = [0, 0];
  for (let z = 0; z < 16 * sqrt(variance); z++) {
    const chance = stairs.chance(z);
    const error = min(wideError(stairs, Math.floor(z / stairs.width), z), 1);
    // An outcome under one unit never comes, whatever the doubles do.
    divergence += term(chance, chance < 2 ** -91 ? 0 : error, min(chance, 2 ** -90));
    mass += chance;
  }
  return divergence / mass;
}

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

/** For each sample, at the worst centre. A draw's grain of 2^-104 may add to a chance. */
function rounding() {
  const at = (f) =>
    sum(roundingShares(f).map(({ chance, error }) => skew(chance, error + 2 ** -104 / chance))) +
    sum(range(9, (j) => roundingWeight(20 + j, f) + roundingWeight(-20 - j, f))) /
      sqrt(2 * Math.PI * A2);
  return Math.max(...range(65, (i) => at(i / 64 - 0.5)));
}

/** Bounds on ‖E‖/t², where E is the error in t²·L·Lᵀ, and on the root mean square of ‖e‖/t. */
export function roundingErrors({ ring, n, k, w }) {
  const order = w * n;
  const largest = 3 / 4; // of the eigenvalues of L·Lᵀ
  if (ring) {
    const fft = 26;
    const gram = (2 / 3) * (2 * fft * sqrt(w) + w * (k + 3));
    return {
      root: EPSILON * sqrt(n) * (gram + largest * w * (w + 16) + 9 * sqrt(w)),
      centre: EPSILON * sqrt(largest * order) * (2 * fft + sqrt(w) * (w + sqrt(5)) + 2),
    };
  }
  // A partial sum over p columns of L has rank p. There is one in each chunk, and one of all chunks.
  const chunk = 32;
  const partialSums =
    sum(range(order, (p) => sqrt((p % chunk) + 1))) +
    sum(range(order / chunk, (c) => sqrt((c + 1) * chunk)));
  return {
    root: EPSILON * (largest * (partialSums + order) + 30 * sqrt(order)),
    centre: EPSILON * sqrt(largest) * (partialSums + order + 2 * sqrt(order)),
  };
}

const [DIGIT, ROUNDING] = [Math.max(narrow(EVEN), narrow(ODD)), rounding()];

export function divergence(set) {
  const { n, k, w, m } = set;
  const { t2 } = variancesOf(set);
  const errors = roundingErrors(set);
  const flatness = 2 * exp(-2 * Math.PI ** 2 * A2 * (1 - 2 ** -16));
  const parts = {
    digits: n * k * DIGIT,
    wide: m * wide(t2) + w * n * wide(t2 / 4),
    rounding: w * n * ROUNDING,
    smoothing: skew(1, 8 * m * flatness),
    root: (ALPHA / 4) * (3 * errors.root) ** 2,
    centres: 2 * ALPHA * errors.centre ** 2,
  };
  // Independent samples add. The other errors move the same outcomes, so their square roots do.
  const stages = [
    parts.digits + parts.wide + parts.rounding,
    parts.smoothing,
    parts.root,
    parts.centres,
  ];
  return { ...parts, total: sum(stages.map(sqrt)) ** 2 };
}
