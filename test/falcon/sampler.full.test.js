import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect, it } from 'vitest';
import { buildProbe, compiler } from '../samplers/native.js';
import { describeNeeding, vectors } from '../support/needs.js';
import { range, SETS, SIGMA_MAX } from './model.js';
import { berExpBound, PDT, RCDT, samplerZ, TRIAL_BATCH } from './signer.js';

const folder = vectors('falcon');

async function probe(...args) {
  const run = await buildProbe(join(import.meta.dirname, 'probe.c'), 'falcon');
  return new Float64Array(await run(...args));
}

/** Runs the model on a known answer's bytes, and puts the same draws in the order that we read. */
function replay({ mu, sigma, sigmin, octets }) {
  const unread = [...Buffer.from(octets, 'hex')];
  const bits = (count) =>
    unread.splice(0, count).reduce((sum, byte) => (sum << 8n) | BigInt(byte), 0n);
  const script = Buffer.alloc(11 * (TRIAL_BATCH + 8));
  const write = (i, value) =>
    Buffer.from(value.toString(16).padStart(22, '0'), 'hex')
      .reverse()
      .copy(script, 11 * i);
  let count = 0;
  const z = samplerZ(mu, sigma, sigmin, () => {
    const [u, b] = [bits(9), bits(1) & 1n];
    const under = (bound) => {
      let [draw, place] = [0n, 64n];
      do {
        place -= 8n;
        draw |= bits(1) << place;
      } while (place > 0n && draw >> place === bound >> place);
      write(count++, (u << 16n) | ((draw >> 49n) << 1n) | b);
      if (draw >> 49n === bound >> 49n) write(TRIAL_BATCH, BigInt.asUintN(49, draw) << 39n);
      return draw < bound;
    };
    return { u, b: Number(b), under };
  });
  expect(unread).toEqual([]);
  return {
    z,
    input: Buffer.concat([Buffer.from(Float64Array.of(mu, sigma, sigmin).buffer), script]),
  };
}

describeNeeding([compiler, folder], "SamplerZ's known answers", () => {
  it.each([512, 1024])('come from the model and from the C, for n = %i', async (n) => {
    const cases = JSON.parse(gunzipSync(readFileSync(join(folder.path, `samplerz-${n}.json.gz`))));
    const [answers, replays] = [cases.map(({ z }) => z), cases.map(replay)];
    expect(answers.length).toBeGreaterThan(1000);
    expect(replays.map(({ z }) => z + 0)).toEqual(answers);
    const ours = await probe('scripted', Buffer.concat(replays.map(({ input }) => input)));
    expect(Array.from(ours, (z) => z + 0)).toEqual(answers);
  });
});

it('is as near to the exact algorithm as docs/security.md says', () => {
  const widths = range(12, (i) => SETS[0].sigmaMin + (i * (SIGMA_MAX - SETS[0].sigmaMin)) / 11);
  for (const [sigma, r] of widths.flatMap((sigma) => range(21, (i) => [sigma, i / 20]))) {
    const outcomes = range(38, (i) => {
      const [z0, z] = [i >> 1, i % 2 ? (i >> 1) + 1 : -(i >> 1)];
      const error = (17 + 2.75 * (z0 + 1) ** 2) * 2 ** -53;
      return { weight: Math.exp(-((z - r) ** 2) / (2 * sigma ** 2)), error };
    });
    const total = (of) => outcomes.reduce((sum, { weight, error }) => sum + weight * of(error), 0);
    const mean = (of) => total(of) / total(() => 1);
    // Rounding down loses under 2^-87 of each trial, and over half of the trials pass.
    expect(mean((error) => error) + 2 ** -86).toBeLessThan(2 ** -47);
    expect((513 / 2) * mean((error) => error ** 2) + 2 ** -86).toBeLessThan(2 ** -85);
  }
});

describeNeeding([compiler], 'SamplerZ', () => {
  const COUNT = 2e6;
  const bell = (x, sigma) => Math.exp(-(x * x) / (2 * sigma * sigma));
  const sum = (values) => values.reduce((a, b) => a + b);

  /** Pearson's statistic, less its mean, in deviations. */
  function misfit(counts, mu, sigma) {
    const weights = range(41, (i) => bell(Math.floor(mu) + i - 20 - mu, sigma));
    const expected = weights.map((weight) => (COUNT * weight) / sum(weights));
    const terms = expected.flatMap((e, i) => (e > 5 ? (counts[i] - e) ** 2 / e : []));
    return (sum(terms) - terms.length + 1) / Math.sqrt(2 * terms.length);
  }

  const cases = SETS.slice(0, 2).flatMap(({ sigmaMin }) =>
    [sigmaMin, 1.55, SIGMA_MAX].flatMap((sigma) =>
      [0, 3, -0.5, 2 ** -40, -91.9, 1000.3].map((mu) => [mu, sigma, sigmaMin]),
    ),
  );

  it('has its exact distribution at both ends of σ′, after trials that tell nothing of μ or σ′', async () => {
    const results = await probe('counted', COUNT, Float64Array.from(cases.flat()));
    cases.forEach(([mu, sigma, sigmaMin], i) => {
      const counts = results.subarray(42 * i, 42 * i + 41);
      expect(misfit(counts, mu, sigma)).toBeLessThan(5);
      expect(misfit(counts, mu, 1.01 * sigma)).toBeGreaterThan(20);
      expect(misfit(counts, mu + 0.02, sigma)).toBeGreaterThan(20);
      const mean =
        (2 * sum(range(19, (z) => bell(z, SIGMA_MAX)))) / (sigmaMin * Math.sqrt(2 * Math.PI));
      expect(results[42 * i + 41] / COUNT / mean).toBeCloseTo(1, 2);
    });
  });

  it("has the specification's table, to a double's precision", async () => {
    expect([...(await probe('table'))]).toEqual(RCDT.map((tail) => Number(tail) / 2 ** 72));
    expect(sum(PDT)).toBe(2n ** 72n);
  });

  it("has an exponential within 2^-50 of the truth, and BerExp's is within 2^-47", async () => {
    const xs = range(20001, (i) => -100 * (i / 20000) ** 2);
    const powers = await probe('powers', Float64Array.from(xs));
    expect(Math.max(...xs.map((x, i) => Math.abs(powers[i] / 2 ** x - 1)))).toBeLessThan(2 ** -50);
    const theirs = range(
      1000,
      (i) => Number(berExpBound(i / 1443, 1)) / 2 ** 64 / Math.exp(-i / 1443),
    );
    expect(Math.max(...theirs.map((ratio) => Math.abs(ratio - 1)))).toBeLessThan(2 ** -47);
  });
});
