// The page's check values came from interval arithmetic, which shares nothing with the model.
// test/samplers holds the C's tables to the model's.
import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { gaussianParts, total } from '../samplers/model.js';

it('docs/formats.md has the right check values for a Gaussian table', () => {
  const page = readFileSync(new URL('../../docs/formats.md', import.meta.url), 'utf8');
  const [, sigma, g, text] = /To check your tables: σ = (\d+) has g = (\d+)(.*?)^## /ms.exec(page);
  const rows = [...text.matchAll(/^\| [xy] .*/gm)].map(([row]) => row.match(/[\d/]+/g));
  const { k, fine, coarse } = gaussianParts(1024 * sigma ** 2);
  const checks = (table) => [table.length, table[0], total(table)].map(String);
  expect(Number(g)).toBe(k);
  expect(rows).toEqual([
    [`${3 * k * k}`, ...checks(fine)],
    [`${sigma ** 2 - 3 * k * k}/${k * k}`, ...checks(coarse)],
  ]);
});
