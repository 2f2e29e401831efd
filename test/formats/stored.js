// stored.json holds what each set wrote when it was released. Never regenerate it: every
// later release must open it.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';

import { expect, vi } from 'vitest';
import { everySet } from '../support/sets.js';

const stored = JSON.parse(readFileSync(new URL('stored.json', import.meta.url), 'utf8'));

/** Their keys take seconds. */
const isLarge = ({ name }) => /Matrix-(384|512|1024|Stat)/.test(name);
export const large = stored.filter(isLarge);
export const others = stored.filter((entry) => !isLarge(entry));

// With the fresh bytes stuck, signing again shows whether a salt would recur.
vi.spyOn(crypto, 'getRandomValues').mockImplementation((bytes) => bytes.fill(0));

export async function expectToOpen(entry) {
  const options = { context: entry.name.startsWith('Falcon') ? '' : 'frozen' };
  const privateKey = await everySet[entry.name].importPrivateKey(entry.privateKey);
  const der = privateKey.publicKey.export('der');
  expect(createHash('sha256').update(der).digest('hex')).toBe(entry.publicKeyHash);
  const signature = Buffer.from(entry.signature, 'base64');
  const publicKey = await everySet[entry.name].importPublicKey(der);
  expect(publicKey.verify(signature, 'hello', options)).toBe(true);

  const again = privateKey.sign('hello', options);
  const newSalt = entry.name.startsWith('GPV') && signature.compare(again, 0, 40, 0, 40) !== 0;
  expect(newSalt || signature.equals(again), 'for GPV, raise SAMPLER_VERSION').toBe(true);
}
