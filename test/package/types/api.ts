// Compiled against the packed package, and never run.
import { importKey, type KeyPair, schemes } from 'lattice-signatures';
import { compositeSchemes, importCompositeKey } from 'lattice-signatures/composite';
import { paperSchemes } from 'lattice-signatures/paper';
import { createPool } from 'lattice-signatures/pool';

const { privateKey, publicKey }: KeyPair = await schemes['ML-DSA-65'].generateKeyPair();
const pem: string = await privateKey.export('pem', { passphrase: 'a' });
const key = await importKey(pem);
if (key.type === 'private') new Blob([await (await createPool()).sign(key, 'a'), key.sign('a')]);
await paperSchemes['GPV-Ring-128-24'].importPublicKey(publicKey.export('jwk'));
const hybrid = await compositeSchemes['MLDSA44-Ed25519-SHA512'].generateKeyPair();
const either = await importCompositeKey(await hybrid.privateKey.export('der', { passphrase: 'a' }));
if (either.type === 'private')
  new Blob([await either.signAsync('a'), await either.publicKey.fingerprint()]);
else either.equals(publicKey) && publicKey.equals(either);
// @ts-expect-error
hybrid.publicKey.verify(new Uint8Array(1), 'a');
// @ts-expect-error
hybrid.publicKey.export('jwk');
// @ts-expect-error
(await createPool()).sign(hybrid.privateKey, 'a');
// @ts-expect-error
publicKey.equals(privateKey);
// @ts-expect-error
publicKey.sign('a');
// @ts-expect-error
schemes['GLP-I'];
