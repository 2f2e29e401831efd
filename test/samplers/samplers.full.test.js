import { fileURLToPath } from 'node:url';
import { beforeAll, describe, expect, it } from 'vitest';
import { narrowErrors, roundingShares, wideError } from '../gpv/divergence.js';
import { range, sets } from '../gpv/model.js';
import { A2, EVEN, ODD, staircase, variancesOf } from '../gpv/samplers.js';
import { hashesOf } from '../model/hashes.js';
import { describeNeeding } from '../support/needs.js';
import { expectGaussian } from './fit.js';
import * as model from './model.js';
import { buildProbe, compiler } from './native.js';

const { bell, gaussianParts, POINT, total } = model;
const COUNT = 1 << 21;
const RANK_LIMIT = 160;

// In 1024ths: Bai–Galbraith's and ring-TESLA's, and GPV's.
const TESLA = [20, 30, 38, 43, 52].map((sigma) => 1024 * sigma ** 2);
const VARIANCES = [...TESLA, ...new Set(sets.map((set) => set.units))];

const size = (x) => (x < 0n ? -x : x);

it.each(VARIANCES)('the key Gaussian of variance %i/1024 is close to ideal', (units) => {
  const { k, fine, coarse } = gaussianParts(units);
  // Twice 2^63 times the probability of each value, from the most negative up.
  const spread = (table) => {
    const steps = [...table, 0n].map((tail, j) => (table[j - 1] ?? 1n << 63n) - tail);
    return [...steps.slice(1).reverse(), 2n * steps[0], ...steps.slice(1)];
  };
  const actual = [];
  spread(fine).forEach((p, i) => {
    spread(coarse).forEach((q, j) => {
      actual[i + k * j] = (actual[i + k * j] ?? 0n) + p * q;
    });
  });
  const weights = bell([units, 1024]);
  const mass = 2n * total(weights) - weights[0];
  const middle = (actual.length - 1) / 2;
  // The matrix form clamps, which piles the tail on its largest value.
  const clamps = sets.some((set) => !set.ring && set.units === units) && middle > 127;
  if (clamps) actual.push(total(actual.splice(middle + 127)));
  let excess = 0n;
  actual.forEach((p, i) => {
    const ideal = (weights[Math.abs(i - middle)] << POINT) / mass;
    const over = (p << (POINT - 128n)) - ideal;
    expect(over).toBeLessThan(ideal >> 51n);
    if (over > 0n) excess += over;
  });
  expect(excess).toBeLessThan(1n << (POINT - 56n)); // the statistical distance
});

describeNeeding([compiler], 'the C', () => {
  let probe;
  beforeAll(async () => {
    probe = await buildProbe(fileURLToPath(new URL('probe.c', import.meta.url)), 'gpv-ring');
  });
  const tables = async (units) => {
    const words = [...new BigUint64Array(await probe('tables', 0, 0, units))];
    return range(2, (i) => words.slice(i * RANK_LIMIT, (i + 1) * RANK_LIMIT).filter(Boolean));
  };

  describe('tables', () => {
    it.each(VARIANCES)('are exact for keys of variance %i/1024', async (units) => {
      const { fine, coarse } = gaussianParts(units);
      expect(await tables(units)).toEqual([fine, coarse]);
    });

    it.each(TESLA)('are read exactly at each threshold, for variance %i/1024', async (units) => {
      const output = await probe('edges', 0, 0, units);
      const ranks = [...new Int32Array(output, 32 * RANK_LIMIT)];
      const { coarse } = gaussianParts(units);
      const words = [...new BigUint64Array(output, 0, 4 * RANK_LIMIT)];
      expect(ranks).toEqual(
        words.map((word) => model.narrowSample(coarse, word) - Number(word >> 63n)),
      );
    });
  });

  it.each(VARIANCES)('draws key samples of variance %i/1024', async (units) => {
    const samples = new Int16Array(await probe('key', 0, COUNT, units));
    const bytes = hashesOf(sets[0].name).stream(2, new Uint8Array(32), 0)(16 * 3000);
    expect([...samples.subarray(0, 3000)]).toEqual([
      ...model.gaussianSamples(gaussianParts(units), bytes),
    ]);
    expectGaussian(samples, { sigma: Math.sqrt(units / 1024) });
  });

  it.each([
    [0, 11, 1],
    [1, 13, 14],
    [2, 13, 0],
  ])('gives each bit its weight in draw format %i', async (format, bytes, spare) => {
    expect([...new Float64Array(await probe('draw_bits', 0, format))]).toEqual(
      range(8 * bytes, (bit) => [
        bit < spare ? 0 : 2 ** (bit - 8 * bytes),
        bit < 32 ? 2 ** bit : 0,
      ]).flat(),
    );
  });

  // Statistics never reach the tails, so these two tests put draws on either side of every edge.
  it.each([
    [0, EVEN],
    [1, ODD],
  ])("has the edges of gadget table %i within the analysis's errors", async (parity, table) => {
    const errors = narrowErrors(table);
    const draws = table.tails.flatMap((tail, j) => {
      const slack = errors[j + 1] * table.chances[j + 1];
      return [tail - Math.max(slack, 2 ** -87), tail + slack];
    });
    const ranks = new Int32Array(await probe('narrow_ranks', 0, 0, Float64Array.from(draws)));
    expect([...ranks.filter((_, i) => i % 2 === parity)]).toEqual(
      range(19, (j) => [j + 1, j]).flat(),
    );
  });

  it.each(sets)("keeps wide samples within the analysis's errors in $name", async (set) => {
    const stairs = staircase(variancesOf(set).t2);
    const { width, chance, foot, variance } = stairs;
    const [asked, expected] = [[], []];
    const ask = (draw, spare, z = -(2 ** 31)) => {
      asked.push(draw, spare);
      expected.push(z);
    };
    const unit = 2 ** -90;
    const floor = (x) => Math.floor(x / unit) * unit;
    for (let j = 0; foot(j) >= unit; j++) {
      for (const place of [0, 1, width / 2, width - 1]) {
        for (const [sign, z] of [j * width + place, place - (j + 1) * width].entries()) {
          const spare = 8192 * sign + place;
          const slack = wideError(stairs, j, z) * chance(z);
          const [least, most] = [floor(chance(z) - slack), floor(chance(z) + slack)];
          for (const rise of least > 0 ? [0, least - unit] : []) ask(foot(j) + rise, spare, z);
          ask(foot(j) + most, spare);
          ask(0, spare);
          expect(foot(j) + most).toBeLessThanOrEqual(j ? foot(j - 1) : 1);
        }
      }
    }
    const verdicts = await probe('wide_verdicts', 0, 0, variance, Float64Array.from(asked));
    expect([...new Int32Array(verdicts)]).toEqual(expected);
  });

  it.each([0, 7])('draws wide samples for ring set %i', async (set) => {
    const samples = new Int32Array(await probe('wide', set, COUNT));
    const { width, variance } = staircase(variancesOf(sets[set]).t2);
    expectGaussian(samples, { sigma: Math.sqrt(variance), bin: width / 4 });

    // Bins would hide a fault in the low bits, which are as good as uniform.
    const counts = new Float64Array(width);
    for (const x of samples) counts[x & (width - 1)]++;
    const due = COUNT / width;
    const chi = counts.reduce((sum, count) => sum + (count - due) ** 2 / due, 0);
    expect(Math.abs(chi - width) / Math.sqrt(2 * width)).toBeLessThan(4.5);
  });

  it.each([0, 0.25, 0.5, 7.499, -123456.789])('rounds around ±%d', async (centre) => {
    const samples = new Int32Array(await probe('rounded', 0, COUNT, centre));
    const mirrored = samples.map((x, i) => (i % 2 ? -x : x));
    expectGaussian(mirrored, { sigma: Math.sqrt(A2), centre });
  });

  it.each([0, 0.123, -0.377, 0.5, -0.5])('rounds %d with precise tails', async (centre) => {
    const edges = [0, ...new Float64Array(await probe('rounding_edges', 0, 0, centre)), 1];
    const shares = roundingShares(centre);
    expect(shares).toHaveLength(edges.length - 1);
    shares.forEach(({ chance, error }, place) => {
      expect(Math.abs((edges[place + 1] - edges[place]) / chance - 1)).toBeLessThan(error);
    });
  });

  it.each([0, 0xda3c97])('draws gadget preimages of %i', async (syndrome) => {
    const { n, k } = sets[0];
    const z = new Int32Array(await probe('gadget', 0, 1400, syndrome));
    let wrong = 0;
    for (let start = 0; start < z.length; start += n * k) {
      for (let i = 0; i < n; i++) {
        let sum = 0;
        for (let block = 0; block < k; block++) sum += z[start + block * n + i] * 2 ** block;
        if ((sum - syndrome) % 2 ** k !== 0) wrong++;
      }
    }
    expect(wrong).toBe(0);
    for (const parity of [0, 1]) {
      const coset = z.filter((x) => (x & 1) === parity);
      expectGaussian(coset, { sigma: 2 * Math.sqrt(A2), step: 2, parity });
    }
  });

  it.each([1, 64, 640])('takes exponentials from ±%i to 50 bits', async (most) => {
    const values = new Float64Array(await probe('exponential', 0, 1 << 17, most));
    const errors = values.map((y, i) => Math.abs(y / Math.exp((i / 2 ** 16 - 1) * most) - 1));
    // The engine's own exp may be off by 2^-52.
    expect(errors.reduce((a, b) => Math.max(a, b))).toBeLessThan(2 ** -50 - 2 ** -52);
  });

  it("rounds the FFT's roots correctly, as its bound assumes", async () => {
    // e^(iπ/1024), by halving a right angle nine times, and its powers.
    const one = 1n << POINT;
    const root = (x) => {
      let y = one;
      for (let i = 0; i < 30; i++) y = (y + (x << POINT) / y) / 2n;
      return y;
    };
    let [cos, sin] = [0n, one];
    for (let i = 0; i < 9; i++) [cos, sin] = [root((one + cos) / 2n), root((one - cos) / 2n)];
    const powers = [[one, 0n]];
    for (let i = 0; i < 2048; i++) {
      const [x, y] = powers[i];
      powers.push([(x * cos - y * sin) >> POINT, (x * sin + y * cos) >> POINT]);
    }
    const nearest = (x) => (size(x) < 1n << 100n ? 0 : Number(x) / Number(one));

    const table = new Float64Array(await probe('roots', 0, 0));
    for (let at = 0; at < table.length; at += 512) {
      for (let t = 1; t < 256; t++) {
        const [x, y] = [table[at + t], table[at + 256 + t]];
        const angle = Math.round((Math.atan2(y, x) / Math.PI) * 1024) & 2047;
        expect([x, y]).toEqual(powers[angle].map(nearest));
      }
    }
  });

  it.each([8, 10])(
    'multiplies the largest key and the longest vector of ring set %i',
    async (set) => {
      const { n, k, m, bound } = sets[set];
      const entry = Math.floor(bound / Math.sqrt(m - n));
      const limbs = new Float64Array(await probe('worst_product', set, 0, entry));
      limbs.forEach((value, i) => {
        const limb = 2 ** (i < n ? 14 : k - 15) - 1;
        const exact = (m / n - 1) * limb * entry * (2 * (i % n) + 2 - n);
        expect(Math.abs(value - exact)).toBeLessThan(0.05);
      });
    },
  );
});
