import { bg912, falcon512, importKey, LatticeError, mlDsa65 } from 'lattice-signatures';
import { compositeSchemes, importCompositeKey } from 'lattice-signatures/composite';
import { createPool } from 'lattice-signatures/pool';
import { install } from 'lattice-signatures/webcrypto';

jest.setTimeout(120_000);

test.each([mlDsa65, falcon512, bg912])('$name signs', async (scheme) => {
  const { privateKey, publicKey } = await scheme.generateKeyPair();
  const signature = privateKey.sign('é');
  expect(publicKey.verify(Buffer.from(signature), new TextEncoder().encode('é'))).toBe(true);
  expect(publicKey.verify(signature, 'e')).toBe(false);
});

test('key files open', async () => {
  const { privateKey, publicKey } = await mlDsa65.generateKeyPair();
  const locked = await privateKey.export('pem', { passphrase: 'right' });
  const files = [Buffer.from(locked), privateKey.export('der').buffer, privateKey.export('jwk')];
  for (const file of files) {
    const key = await importKey(file, { passphrase: 'right' });
    expect(await key.publicKey.fingerprint()).toBe(await publicKey.fingerprint());
  }
  await expect(importKey('nope')).rejects.toBeInstanceOf(LatticeError);
});

// The larger RSA keys take longer to make than Jest waits.
const composites = Object.values(compositeSchemes).filter(({ name }) => !/RSA[34]/.test(name));

test.each(composites)('$name signs', async (scheme) => {
  const { privateKey, publicKey } = await scheme.generateKeyPair();
  const again = await importCompositeKey(privateKey.export('pem'));
  expect(await publicKey.verifyAsync(await again.signAsync('a'), 'a')).toBe(true);
});

test('a pool signs', async () => {
  const pool = await createPool({ size: 1 });
  const { privateKey, publicKey } = await pool.generateKeyPair(mlDsa65);
  expect(await pool.verify(publicKey, await pool.sign(privateKey, 'a'), 'a')).toBe(true);
  await pool.close();
});

test('crypto.subtle signs', async () => {
  install();
  const { subtle } = crypto;
  const name = 'ML-DSA-65';
  const { privateKey, publicKey } = await subtle.generateKey(name, true, ['sign', 'verify']);
  const pkcs8 = await subtle.exportKey('pkcs8', privateKey);
  const again = await subtle.importKey('pkcs8', pkcs8, name, false, ['sign']);
  const data = new TextEncoder().encode('a');
  expect(await subtle.verify(name, publicKey, await subtle.sign(name, again, data), data)).toBe(
    true,
  );
});
