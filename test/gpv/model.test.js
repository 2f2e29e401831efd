import { readFileSync } from 'node:fs';
import { paperSchemes } from 'lattice-signatures/paper';
import { expect, it } from 'vitest';
import { derive } from '../../sets/record.ts';
import { RECORDS } from '../../sets/records.ts';
import { MAX_FILE_BYTES } from '../../ts/key-files/limits.ts';
import { seedOf } from '../support/sets.js';
import { expectModelToVerify, isSlow, keysOf } from './agreement.js';
import * as model from './model.js';

const { sets, setNamed } = model;

// The paper's Table 2 in kB: public keys and signatures, of the ring sets and then the matrix sets.
const TABLE_2 = {
  publicKey: [
    [9.4, 11.8, 18.8, 23.6, 37.5, 47.3, 54.4, 94.5, 108.8],
    [1200, 1512, 4800, 6048, 19200, 24192, 27840, 96768, 111360],
  ].flat(),
  signature: [
    [5.8, 6.5, 12.5, 14.1, 26.8, 30.1, 32.2, 63.8, 68.4],
    [5.3, 5.9, 11.4, 12.8, 24.5, 27.4, 29.4, 58.5, 62.7],
  ].flat(),
};

it('has the sizes of the format', () => {
  for (const { name, n, k, d, size } of sets) {
    const publicKey = 32 + (d * n * k * k) / 8;
    expect(paperSchemes[name].sizes).toEqual({ publicKey, signature: size });
  }
});

it('has no size larger than in the paper', () => {
  const timed = sets.filter(({ n, k, w }) => w === 2 && n !== 384 && k < 30);
  expect(timed).toHaveLength(18);
  timed.forEach(({ name }, i) => {
    const { sizes } = paperSchemes[name];
    for (const part in sizes) expect(sizes[part]).toBeLessThanOrEqual(1024 * TABLE_2[part][i]);
  });
});

it('has the parameters that the formulas give', () => {
  const rows = sets.map(({ name }) => {
    const { row } = derive(RECORDS.find((record) => record.name === name));
    return Object.values(row).join(', ');
  });
  expect(rows).toEqual(
    sets.map((s) => [s.n, s.k, s.w, s.units, s.singular, s.bound, s.b, s.size].join(', ')),
  );
});

it('has the table of docs/formats.md', () => {
  const page = readFileSync(new URL('../../docs/formats.md', import.meta.url), 'utf8');
  const rows = [...page.matchAll(/^\| `(GPV-.*)/gm)].map(([, row]) => row.match(/[\w-]+/g).join());
  const expected = sets.map(({ name, w, units, singular, bound, b, size }) =>
    [name, w, units, singular, bound, b, paperSchemes[name].sizes.publicKey, size].join(),
  );
  expect(rows.sort()).toEqual(expected.sort());
});

it('has no public key whose PEM file is too large to read', () => {
  const largest = Math.max(...sets.map(({ name }) => paperSchemes[name].sizes.publicKey));
  expect(((largest + 200) / 48) * 66).toBeLessThan(MAX_FILE_BYTES); // in lines that end in CRLF
});

it.each(sets.filter((set) => !isSlow(set) || set.name === 'GPV-Matrix-1024-27'))(
  'the model verifies $name',
  expectModelToVerify,
);

it.each([
  ['GPV-Ring-128-27', 244, 0], // its first R is just within S
  ['GPV-Ring-128-27', 189, 1], // and this one's is 1.3% too long
  ['GPV-Matrix-128-24', 1, 0],
])('rebuilds a %s key from seed %i, and A·[R; I] = G', async (name, byte, attempts) => {
  const set = setNamed(name);
  const { seed, raw, key } = await keysOf(set, seedOf(byte));
  const { attempt, layers, rows } = model.findTrapdoor(set, seed);
  expect(attempt).toBe(attempts);
  expect(Buffer.compare(model.derivePublicKey(set, seed, layers), raw)).toBe(0);

  const { n, k } = set;
  let wrong = 0;
  for (let i = 0; i < n; i++) {
    const a = model.rowOf(set, key.lines, i);
    for (let column = 0; column < n * k; column++) {
      let sum = rows[i][column] + a[n + column];
      for (let j = 0; j < n; j++) sum += a[j] * rows[n + j][column];
      const g = column % n === i ? 2 ** Math.floor(column / n) : 0;
      if ((sum - g) % 2 ** k !== 0) wrong++;
    }
  }
  expect(wrong).toBe(0);
});

it.each(['GPV-Ring-1024-27', 'GPV-Ring-Stat-512-24'])('rebuilds a %s key', async (name) => {
  const set = setNamed(name);
  const { seed, raw } = await keysOf(set);
  const rebuilt = model.derivePublicKey(set, seed, model.drawTrapdoor(set, seed, 0));
  expect(Buffer.compare(rebuilt, raw)).toBe(0);
});
