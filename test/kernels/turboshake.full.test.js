import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { describeNeeding, vectors } from '../support/needs.js';
import { patterned } from '../support/sets.js';
import { BACKENDS, needOf, reportOf, words } from './programs.js';

const file = vectors('turboshake/turboshake.json');
const RATES = { TurboSHAKE128: 168, TurboSHAKE256: 136 };

/** A test_case of turboshake.c. */
function encode({ alg, D, messageHex, ptnLength, outputLength, lastBytes = outputLength }) {
  const pattern = messageHex === undefined ? patterned(251) : Buffer.from(messageHex, 'hex');
  const size = ptnLength ?? pattern.length;
  const head = words(RATES[alg], D, size, outputLength, lastBytes, pattern.length);
  return Buffer.concat([head, pattern], head.length + 252);
}

for (const backend of BACKENDS) {
  describeNeeding([file, needOf(backend)], `TurboSHAKE on ${backend}`, () => {
    it('gives the answers of RFC 9861, on one sponge and in a batch', async () => {
      const cases = JSON.parse(readFileSync(file.path, 'utf8'));
      const input = Buffer.concat([words(1, cases.length), ...cases.map(encode)]);
      const answers = cases.flatMap(({ expectedHex }) => [expectedHex, expectedHex]);
      expect(await reportOf('turboshake.c', undefined, backend, input)).toEqual(answers);
    });
  });
}
