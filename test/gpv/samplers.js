// The signer's samplers, plainly: no vectors, no constant time, and the engine's own exp.
// `read(length)` gives a stream's next bytes.
import { bell, total } from '../samplers/model.js';
import { ROUNDING_VARIANCE, range } from './model.js';

const { ceil, exp, floor, log2 } = Math;

export const A2 = ROUNDING_VARIANCE[0] / ROUNDING_VARIANCE[1];
export const R2 = 4 * A2;

/** The fraction that `size` bytes spell, less their `spare` lowest bits, and those bits. */
function draw(read, size, spare) {
  const number = read(size).reduceRight((sum, byte) => 256n * sum + BigInt(byte), 0n);
  const fraction = Number(number >> BigInt(spare)) * 2 ** (spare - 8 * size);
  return [fraction, Number(BigInt.asUintN(spare, number))];
}

/** Each rank's ideal chance, what rounding it down to 87 bits loses, and the table of tails. */
function narrowTable(weights) {
  const mass = total(weights);
  const units = weights.map((weight) => (weight << 87n) / mass);
  return {
    chances: weights.map((weight) => Number(weight) / Number(mass)),
    losses: weights.map((weight) => Number((weight << 87n) % mass) / Number(mass) / 2 ** 87),
    tails: units.map((_, j) => Number(total(units.slice(j + 1))) / 2 ** 87).filter(Boolean),
  };
}

export const EVEN = narrowTable(bell(ROUNDING_VARIANCE).map((w, j) => (j ? 2n * w : w)));
export const ODD = narrowTable(bell(ROUNDING_VARIANCE, 0.5));

/** A digit of variance r², of the given parity. */
export function digit(read, parity) {
  const [fraction, negative] = draw(read, 11, 1);
  const rank = (parity ? ODD : EVEN).tails.filter((tail) => fraction < tail).length;
  return (2 * rank + parity) * (negative ? -1 : 1);
}

/** The wide sampler's steps for a variance of at least `least`. */
export function staircase(least) {
  const width = 2 ** floor(log2(least) / 2 - 2);
  const variance = (ceil((65536 * least) / width ** 2) / 65536) * width ** 2;
  const rho = (z) => exp((-z * z) / (2 * variance));
  const ceiling = (x, bits) =>
    ceil(x * 2 ** (bits - floor(log2(x)))) * 2 ** (floor(log2(x)) - bits);

  const weights = range(200, (j) => rho(j * width));
  const listed = weights.findIndex(
    (weight, j) => weight <= 2 ** -8 && 2 * weights[j + 1] <= weight,
  );
  for (let height = 1 / weights.reduce((a, b) => a + b); ; height *= 1 - 2 ** -9) {
    const lengths = weights.map((weight) => height * (1 + 2 ** -30) * weight);
    const feet = [ceiling(2 * lengths[listed], 0)];
    for (let j = listed - 1; j >= 0; j--) feet.unshift(ceiling(feet[0] + lengths[j], 8));
    if (feet.shift() > 1) continue;
    const foot = (j) => feet[j] ?? feet.at(-1) * 2 ** (listed - 1 - j);
    return { width, variance, foot, chance: (z) => height * rho(z) };
  }
}

/** t² and s², as the signer rounds them. */
export function variancesOf(set) {
  const t2 = staircase(set.variance - R2).variance;
  return { t2, s2: t2 + R2 };
}

/** `count` samples of that variance. Candidates come 128 at a time, and those left over are lost. */
export function wide(read, count, variance) {
  const { width, foot, chance } = staircase(variance);
  const kept = [];
  for (let tried = 0; kept.length < count || tried % 128; tried++) {
    const [fraction, spare] = draw(read, 13, 14);
    let j = 0;
    while (fraction < foot(j)) j++;
    const z = (spare >> 13 ? -j - 1 : j) * width + (spare % width);
    if (fraction - foot(j) + 2 ** -90 < chance(z)) kept.push(z);
  }
  return kept.slice(0, count);
}

/** The offsets from a centre's nearest integer, in the order in which a draw meets them. */
export const OFFSETS = range(39, (place) => (19 - (place >> 1)) * (place % 2 ? -1 : 1));

/** An integer of variance a² around `centre`. */
export function round(read, centre) {
  const points = OFFSETS.map((offset) => Math.round(centre) + offset);
  const weights = points.map((x) => exp(-((x - centre) ** 2) / (2 * A2)));
  let rest = draw(read, 13, 0)[0] * weights.reduce((a, b) => a + b);
  return points.find((_, i) => {
    rest -= weights[i];
    return rest < 0;
  });
}
