// The quick suite uses stored RSA keys, because a new one takes seconds.
import { expect, it } from 'vitest';
import { sets } from './support.js';

it.each(sets.filter(({ name }) => name.includes('RSA')))(
  '$name makes a key that others take',
  async (set) => {
    const { privateKey, publicKey } = await set.scheme.generateKeyPair();
    const again = await set.scheme.importPrivateKey(privateKey.export('raw'));
    expect(again.publicKey.equals(publicKey)).toBe(true);
    const signature = await privateKey.signAsync('a');
    expect(set.mlDsaValid(publicKey, signature, 'a')).toBe(true);
    expect(set.classicalValid(publicKey, signature, 'a')).toBe(true);
  },
);
