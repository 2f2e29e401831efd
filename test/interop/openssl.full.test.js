import { importKey, mlDsa44 } from 'lattice-signatures';
import { expect, it } from 'vitest';
import { withKeys, workspace } from '../cli/command.js';
import { PASSPHRASE } from '../key-files/samples.js';
import { describeNeeding } from '../support/needs.js';
import { openssl, opensslIn } from './openssl.js';

describeNeeding([openssl], 'OpenSSL', () => {
  for (const name of ['ML-DSA-44', 'ML-DSA-65', 'ML-DSA-87']) {
    it.each(['ours', 'theirs'])(`${name}: each verifies the other, with a key of %s`, (maker) => {
      const space = workspace({ a: 'message' });
      const [ssl, { run, write }] = [opensslIn(space), space];
      if (maker === 'ours') run(`keygen --scheme ${name} --out key.pem`);
      else ssl(`genpkey -algorithm ${name} -out key.pem`);
      write('key.pub', run('pubkey key.pem').out);
      expect(`${space.read('key.pub')}`).toBe(ssl('pkey -in key.pem -pubout').out);

      const [theirs, ours] =
        maker === 'ours' ? ['', ''] : [' -pkeyopt context-string:app', ' --context app'];
      run(`sign --key key.pem a${ours}`);
      ssl(`pkeyutl -verify -rawin -pubin -inkey key.pub -in a -sigfile a.sig${theirs}`);
      ssl(`pkeyutl -sign -rawin -inkey key.pem -in a -out theirs.sig${theirs}`);
      expect(run(`verify --key key.pub --signature theirs.sig a${ours}`).status).toBe(0);
    });
  }

  it.each([
    'pkey -outform DER',
    'pkey -text',
    'pkey -provparam ml-dsa.output_formats=priv-only',
    'pkey -aes256 -passout env:PASS',
    'pkcs8 -topk8 -passout env:PASS -outform DER',
    'pkcs8 -topk8 -passout env:PASS -v2 aes-128-cbc -v2prf hmacWithSHA1',
    'pkcs8 -topk8 -passout env:PASS -v2 aes-192-cbc -v2prf hmacWithSHA384',
    'pkcs8 -topk8 -passout env:PASS -v2 aes-256-cbc -v2prf hmacWithSHA512 -iter 10000',
    'pkcs8 -topk8 -passout env:PASS -scrypt',
  ])('we open what `%s` writes', async (command) => {
    const space = await withKeys(mlDsa44);
    const { bytes } = opensslIn(space)(`${command} -in key.pem`);
    const key = await importKey(bytes, { passphrase: PASSPHRASE });
    expect(key.publicKey.export('raw')).toEqual(space.publicKey.export('raw'));
  });

  it('opens the encrypted keys that we write', async () => {
    const space = await withKeys(mlDsa44);
    for (const format of ['pem', 'der']) {
      space.write('locked', await space.privateKey.export(format, { passphrase: PASSPHRASE }));
      const { out } = opensslIn(space)('pkey -in locked -passin env:PASS -pubout');
      expect(out).toBe(space.publicKey.export('pem'));
    }
  });

  it.each(['bare-seed', 'bare-priv', 'oqskeypair'])('we open its older form %s', async (form) => {
    const space = await withKeys(mlDsa44);
    const { bytes } = opensslIn(space)(`pkey -in key.pem -provparam ml-dsa.output_formats=${form}`);
    expect((await importKey(bytes)).publicKey.equals(space.publicKey)).toBe(true);
  });

  it('we take the key from its certificate', async () => {
    const space = await withKeys(mlDsa44);
    const { out } = opensslIn(space)('x509 -new -key key.pem -subj /CN=example -text');
    expect((await importKey(out)).export('raw')).toEqual(space.publicKey.export('raw'));
  });

  it.each([
    ['pkcs8 -topk8 -v2 des3 -in key.pem -passout env:PASS', /Triple DES.*openssl pkcs8/],
    ['pkcs12 -export -nocerts -inkey key.pem -passout env:PASS', /PKCS#12/],
    ['genpkey -algorithm ML-KEM-768', /an ML-KEM private key/],
    ['genpkey -algorithm SLH-DSA-SHAKE-128f', /an SLH-DSA private key/],
  ])('we name what `%s` writes', async (command, message) => {
    const { bytes } = opensslIn(await withKeys(mlDsa44))(command);
    await expect(importKey(bytes, { passphrase: PASSPHRASE })).rejects.toThrow(message);
  });
});
