import { inspectSigning } from 'lattice-signatures/paper';
import { expect } from 'vitest';
import { everySet, seedOf } from '../support/sets.js';

/** What the acceptance rules give, to one decimal. */
const MEAN_ATTEMPTS = {
  'GLP-1024': 7.4,
  'GLP-I': 7.4,
  'GLP-II': 7.4,
  'GLP-I-Basic': 7.4,
  'BG-912': 5.2,
  'BG-532': 3.1,
  'ring-TESLA-1024': 2.6,
  'ring-TESLA-I': 3.4,
  'ring-TESLA-II': 3.0,
};

/** Signs `count` messages under four keys. All must verify, after the expected mean of attempts. */
export async function signHonestly(name, count) {
  const refused = [];
  let attempts = 0;
  for (let k = 0; k < 4; k++) {
    const { privateKey, publicKey } = await everySet[name].generateKeyPair({ seed: seedOf(k) });
    for (let i = k; i < count; i += 4) {
      const made = inspectSigning(privateKey, `${i}`, { deterministic: true });
      attempts += made.attempts;
      if (!publicKey.verify(made.signature, `${i}`)) refused.push(i);
    }
  }
  expect(refused).toEqual([]);
  const mean = MEAN_ATTEMPTS[name];
  const standardError = Math.sqrt((mean * (mean - 1)) / count);
  expect(Math.abs(attempts / count - mean)).toBeLessThan(0.05 + 3 * standardError);
}
