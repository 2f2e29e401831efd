import { afterAll, beforeAll, expect, it } from 'vitest';
import { chromium, inPage, launchChromium, openPage, serve } from '../support/browser.js';
import { describeNeeding } from '../support/needs.js';
import { ALL_VALID } from './scenarios.js';

const scenario = (page, name, input) =>
  inPage(page, async ([name, input]) => (await load('/test/webcrypto/scenarios.js'))[name](input), [
    name,
    input,
  ]);

const install = (page) => inPage(page, async () => (await load('/dist/webcrypto.js')).install());

describeNeeding([chromium], 'Chromium', () => {
  let server;
  let browsers = [];
  // One page has Chromium's own ML-DSA, and the other has it switched off.
  let native;
  let ours;

  beforeAll(async () => {
    server = await serve();
    const flags = ['enable', 'disable'].map((verb) => [`--${verb}-blink-features=WebCryptoPQC`]);
    browsers = await Promise.all(flags.map((args) => launchChromium(args)));
    [native, ours] = await Promise.all(browsers.map((browser) => openPage(browser, server)));
    expect([await install(native), await install(ours)]).toEqual([false, true]);
  });

  afterAll(() => Promise.all([...browsers, server].map((open) => open?.close())));

  it('meets the edge cases as the draft says', async () => {
    expect(await scenario(ours, 'surprises', await scenario(ours, 'edgeCases'))).toEqual([]);
  });

  it('trades keys and signatures with the native one', async () => {
    expect(await scenario(ours, 'consume', await scenario(native, 'produce'))).toEqual(ALL_VALID);
    expect(await scenario(native, 'consume', await scenario(ours, 'produce'))).toEqual(ALL_VALID);
  });

  it('lets jose sign a JWT that the native one verifies', async () => {
    const signed = await inPage(ours, async () => {
      const jose = await load('/node_modules/jose/dist/webapi/index.js');
      const { privateKey, publicKey } = await jose.generateKeyPair('ML-DSA-65');
      const jwt = new jose.SignJWT({ sub: 'me' }).setProtectedHeader({ alg: 'ML-DSA-65' });
      return { jwt: await jwt.sign(privateKey), jwk: await jose.exportJWK(publicKey) };
    });
    const verify = async ({ jwt, jwk }) =>
      (await (await load('/node_modules/jose/dist/webapi/index.js')).jwtVerify(jwt, jwk)).payload;
    for (const page of [native, ours])
      expect(await inPage(page, verify, signed)).toEqual({ sub: 'me' });
  });

  it('writes and opens an encrypted key file', async () => {
    const outcomes = await inPage(ours, async () => {
      const { importKey, mlDsa44 } = await load('/dist/index.js');
      const { privateKey } = await mlDsa44.generateKeyPair();
      const pem = await privateKey.export('pem', { passphrase: 'right' });
      const open = (passphrase) =>
        importKey(pem, { passphrase }).then(
          (key) => key.export('pem') === privateKey.export('pem'),
          (error) => error.code,
        );
      return Promise.all(['right', 'wrong', ''].map(open));
    });
    expect(outcomes).toEqual([true, 'WRONG_PASSPHRASE', 'WRONG_PASSPHRASE']);
  });
});
