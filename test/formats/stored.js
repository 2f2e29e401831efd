// stored.json holds what each set wrote when it was released. Never regenerate it: every
// later release must open it.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';

import { expect } from 'vitest';
import { readLayout } from '../../ts/engine/binding.ts';
import { watchInstances } from '../support/instances.js';
import { everySet } from '../support/sets.js';

const stored = JSON.parse(readFileSync(new URL('stored.json', import.meta.url), 'utf8'));

/** Their keys take seconds. */
const isLarge = ({ name }) => /Matrix-(384|512|1024|Stat)/.test(name);
export const large = stored.filter(isLarge);
export const others = stored.filter((entry) => !isLarge(entry));

// The stored signatures had zeros as their fresh bytes. With those again, signing shows whether a
// salt would recur.
watchInstances().alter = (wasm) => ({
  sign(hedged) {
    readLayout(wasm).seed.fill(0);
    return wasm.sign(hedged);
  },
});

export async function expectToOpen(entry) {
  const options = { context: entry.name.startsWith('Falcon') ? '' : 'frozen' };
  const privateKey = await everySet[entry.name].importPrivateKey(entry.privateKey);
  const der = privateKey.publicKey.export('der');
  expect(createHash('sha256').update(der).digest('hex')).toBe(entry.publicKeyHash);
  const signature = Buffer.from(entry.signature, 'base64');
  const publicKey = await everySet[entry.name].importPublicKey(der);
  expect(publicKey.verify(signature, 'hello', options)).toBe(true);

  const again = privateKey.sign('hello', options);
  const newSalt = /^(GPV|Falcon)/.test(entry.name) && signature.compare(again, 0, 40, 0, 40) !== 0;
  expect(newSalt || signature.equals(again), 'for GPV, raise SAMPLER_VERSION').toBe(true);
}
