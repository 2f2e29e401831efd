import { generateKeyPairSync } from 'node:crypto';
import { mlDsa44 } from 'lattice-signatures';
import { paperSchemes } from 'lattice-signatures/paper';
import { expect, it } from 'vitest';
import { chromium } from '../support/browser.js';
import { describeNeeding } from '../support/needs.js';
import { asFile, download, expectText, expectVerdict, jobEnded, useDemo } from './support.js';

async function load(page, files) {
  for (const [part, file] of Object.entries(files)) await page.setInputFiles(`#${part}-file`, file);
}

const expectAnswer = (page, text) => expectVerdict(page, text, 'files-verdict');

describeNeeding([chromium], 'the demo’s files', () => {
  const demo = useDemo();

  it('verifies a signature that is shorter than the most', async () => {
    const page = await demo.open({ set: 'Falcon-512' });
    const [key, signature, message] = [
      await download(page, '#save-public'),
      await download(page, '#save-signature'),
      await download(page, '#save-message'),
    ];
    await load(page, { key, signature, message });
    await expectAnswer(page, /^Valid This Falcon-512 key/);
  });

  it('verifies what it saved, in each format, after a reload', async () => {
    const page = await demo.open({ set: 'GLP-I' });
    await page.fill('#message', 'Two lines,\nand a 🍋');
    await expectVerdict(page, 'Valid');
    const message = await download(page, '#save-message');
    const signature = await download(page, '#save-signature');
    const keys = [await download(page, '#save-private')];
    for (const format of ['pem', 'der', 'jwk']) {
      await page.selectOption('#key-format', format);
      keys.push(await download(page, '#save-public'));
    }
    expect([message, signature, ...keys].map(({ name }) => name)).toEqual([
      'message.txt',
      'message.txt.sig',
      'GLP-I.private.pem',
      'GLP-I.public.pem',
      'GLP-I.public.der',
      'GLP-I.public.jwk',
    ]);
    const { publicKey } = await paperSchemes['GLP-I'].importPrivateKey(keys[0].buffer);
    expect(publicKey.verify(signature.buffer, 'Two lines,\nand a 🍋')).toBe(true);

    await page.reload();
    await load(page, { message, signature });
    for (const key of keys) {
      await load(page, { key });
      await expectAnswer(page, /^Valid This GLP-I key .* for study only/);
    }
    await load(page, { message: asFile('<b>other</b>', 'Two lines') });
    await expectAnswer(page, /^Refused .* signature of <b>other<\/b>/);
    await load(page, { signature: asFile('short.sig', 'abc') });
    await expectAnswer(
      page,
      'Refused GLP-I signatures are 1,108 bytes long, and short.sig is 3 bytes',
    );
  });

  it('names what is wrong with a key file, and then opens an untidy one', async () => {
    const { privateKey, publicKey } = await mlDsa44.generateKeyPair();
    const pem = publicKey.export('pem');
    const rsa = generateKeyPairSync('rsa', { modulusLength: 1024 }).publicKey;
    const page = await demo.open();
    const signature = asFile('a.sig', privateKey.sign('hello'));
    await load(page, { message: asFile('a', 'hello'), signature });

    const causes = [
      [rsa.export({ type: 'spki', format: 'pem' }), /RSA/],
      [pem.slice(0, 500), /cut short/],
      ['', /empty/],
      ['<!doctype html><html></html>', /Expected a key, but found/],
      [publicKey.export('raw'), /PEM, DER or JWK|damaged|cut short/],
      [privateKey.export('raw'), /PEM, DER or JWK|damaged|cut short/],
      [await privateKey.export('pem', { passphrase: 'secret' }), /encrypted/],
    ];
    for (const [i, [contents, cause]] of causes.entries()) {
      await load(page, { key: asFile(`<i>${i}`, contents) });
      await expectText(page, '#files-job [role=alert]', `<i>${i} did not open as a key.`);
      expect(await jobEnded(page, 'files-job')).toMatch(cause);
      await expectAnswer(page, 'No verdict');
    }

    await load(page, { key: demo.hugeFile });
    await expectText(page, '#files-job [role=alert]', 'huge.bin is larger than any key file');

    await load(page, { key: asFile('key', `\ufeffMy key\n\n${pem}`.replaceAll('\n', '\r\n')) });
    await expectAnswer(page, 'Valid This ML-DSA-44 key signed exactly a.');
    expect(await jobEnded(page, 'files-job')).toBe('');
  });

  it('asks before it expands a small file into a large key', async () => {
    // A private key is a seed and an OID, and the last arc of this OID is the row of the table.
    const { privateKey } = await paperSchemes['GPV-Matrix-128-24'].generateKeyPair();
    const der = privateKey.export('der');
    const [oidLength] = der.subarray(8);
    der[8 + oidLength] = 8;
    const page = await demo.open();
    const any = asFile('any', 'x');
    await load(page, { message: any, signature: any, key: asFile('large.der', der) });
    await expectText(page, '#consent[open]', 'This GPV-Matrix-1024-27 key can take about');
    await page.click('#consent [value=decline]');
    expect(await jobEnded(page, 'files-job')).toMatch('left unopened');
  });
});
