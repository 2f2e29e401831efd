// composite.json holds what each composite set wrote when it was released. Never regenerate it.
import { compositeSchemes, importCompositeKey } from 'lattice-signatures/composite';
import { expect, it } from 'vitest';
import stored from './composite.json' with { type: 'json' };

it.each(Object.keys(compositeSchemes))('%s opens its stored key and signature', async (name) => {
  const entry = stored.find((each) => each.name === name);
  const privateKey = await importCompositeKey(entry.privateKey);
  expect([privateKey.scheme.name, privateKey.export('pem')]).toEqual([name, entry.privateKey]);
  const publicKey = await importCompositeKey(privateKey.publicKey.export('der'));
  expect(await publicKey.fingerprint()).toBe(entry.publicKeyHash);
  const signature = Buffer.from(entry.signature, 'base64');
  expect(await publicKey.verifyAsync(signature, 'hello', { context: 'frozen' })).toBe(true);
});
