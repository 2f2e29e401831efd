import { execFileSync } from 'node:child_process';
import { generateKeyPairSync } from 'node:crypto';
import { mkdtemp, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { falcon512, mlDsa44 } from 'lattice-signatures';
import { paperSchemes } from 'lattice-signatures/paper';
import { expect, it } from 'vitest';
import { certificate } from '../key-files/samples.js';
import { chromium } from '../support/browser.js';
import { describeNeeding, projectRoot } from '../support/needs.js';
import {
  asFile,
  download,
  drop,
  expectSet,
  expectText,
  expectVerdict,
  jobEnded,
  useDemo,
} from './support.js';

async function load(page, files) {
  for (const [part, file] of Object.entries(files)) await page.setInputFiles(`#${part}-file`, file);
}

const expectAnswer = (page, text) => expectVerdict(page, text, 'files-verdict');

describeNeeding([chromium], 'the demo’s files', () => {
  const demo = useDemo();

  /** Returns the folder, and the files' paths. */
  async function onDisk(...files) {
    const folder = await mkdtemp(join(demo.folder, 'files-'));
    const paths = files.map(({ name }) => join(folder, name));
    await Promise.all(files.map(({ buffer }, i) => writeFile(paths[i], buffer)));
    return { folder, paths };
  }

  function runShownCommand(command, folder) {
    const cli = `"${process.execPath}" "${join(projectRoot, 'dist/cli.js')}"`;
    return `${execFileSync('sh', ['-c', command.replace(/^lattice-sign/, cli)], { cwd: folder })}`;
  }

  it('verifies its downloads when all are dropped at once, and so does the command it shows', async () => {
    const page = await demo.open();
    await page.setInputFiles('#file', asFile("-it's a $file", 'Signed'));
    for (const [set, format] of [
      ['Falcon-512', 'jwk'],
      ['MLDSA65-ECDSA-P256-SHA512'],
      ['GLP-I', 'der'],
    ]) {
      await page.selectOption('#set', set);
      await expectSet(page, set);
      if (format) await page.selectOption('#key-format', format);
      const files = [];
      for (const part of ['signature', 'private', 'message', 'public']) {
        files.push(await download(page, `#save-${part}`));
      }
      const { folder, paths } = await onDisk(...files);
      await drop(page, '#message-slot', paths);
      await expectAnswer(page, `Valid This ${set} key`);
      await expectText(page, '#files-note', `Not used: ${set}.private.`);

      expect(runShownCommand(await page.textContent('#command'), folder)).toMatch(': valid');
    }
  });

  it('shows a command that names the files as the browser saved them', async () => {
    const page = await demo.open();
    const key = await download(page, '#save-public');
    const names = ['.env', '...', 'a: b?.txt', ' end. ', '~x~', 'nul.txt', 'a.lnk', '.env.local'];
    for (const name of [
      ...names,
      '-',
      key.name,
      'a\u202eb',
      '%41',
      'déjà  vu 🍋',
      'é'.repeat(125),
    ]) {
      await page.setInputFiles('#file', asFile(name, name));
      await expectText(page, '#received-file', name);
      await expectVerdict(page, 'Valid');
      const saved = [
        await download(page, '#save-message'),
        await download(page, '#save-signature'),
      ];
      const { folder } = await onDisk(key, ...saved);
      expect(runShownCommand(await page.textContent('#command'), folder)).toMatch(': valid');
      // Chromium drops downloads past ten in a second.
      await setTimeout(250);
    }
  });

  it.each([mlDsa44, falcon512])('reads the command’s text signatures of $name', async (scheme) => {
    const { privateKey, publicKey } = await scheme.generateKeyPair();
    const { folder, paths } = await onDisk(
      asFile('k', publicKey.export('pem')),
      asFile('m', 'A message'),
      asFile('private', privateKey.export('pem')),
    );
    const page = await demo.open();
    for (const [encoding, resave] of [
      ['base64', (text) => text],
      ['hex', (text) => text],
      ['base64', (text) => Buffer.from(`\ufeff${text.replace(/.{64}/g, '$&\r\n')}`, 'utf16le')],
    ]) {
      const command = `lattice-sign sign --key private --encoding ${encoding} --out - m 2>/dev/null`;
      const text = runShownCommand(command, folder);
      const [signature] = (await onDisk(asFile('s', resave(text)))).paths;
      await page.reload();
      await drop(page, '#files h2', [signature, paths[1], paths[0]]);
      await expectAnswer(page, `Valid This ${scheme.name} key signed exactly m.`);
    }
  });

  it('says what a text signature of the wrong length holds', async () => {
    const { publicKey } = await mlDsa44.generateKeyPair();
    const page = await demo.open();
    await load(page, {
      key: asFile('k', publicKey.export('pem')),
      message: asFile('m', ''),
      signature: asFile('m.sig', 'ab'.repeat(100)),
    });
    await expectAnswer(page, /^Refused .* 2,420 bytes long, and m.sig encodes 100 bytes/);
  });

  it('says that a certificate was not checked', async () => {
    const { privateKey, publicKey } = await mlDsa44.generateKeyPair();
    const page = await demo.open();
    await load(page, {
      key: asFile('k.crt', certificate(publicKey.export('der'))),
      message: asFile('m', 'hello'),
      signature: asFile('m.sig', privateKey.sign('hello')),
    });
    await expectAnswer(page, /^Valid .* the certificate itself was not checked/);
    await load(page, { key: asFile('k', publicKey.export('der')) });
    await expectAnswer(page, /^Valid .* exactly m\.$/);
  });

  it('does not judge an earlier signature in the place of a damaged one', async () => {
    const { privateKey, publicKey } = await mlDsa44.generateKeyPair();
    const { paths } = await onDisk(
      asFile('k', publicKey.export('pem')),
      asFile('m', 'hello'),
      asFile('good', privateKey.sign('hello')),
      asFile('m.b64', '<html>404</html>'),
    );
    const [key, message, good, damaged] = paths;
    const page = await demo.open();
    await drop(page, '#files h2', [key, message, good]);
    await expectAnswer(page, 'Valid');
    await drop(page, '#files h2', [damaged, key, message]);
    await expectAnswer(page, /^No verdict m.b64 .* not a signature/);
  });

  it('verifies a message that quotes a key', async () => {
    const { privateKey, publicKey } = await mlDsa44.generateKeyPair();
    const text = `Our next key:\n${(await mlDsa44.generateKeyPair()).publicKey.export('pem')}`;
    const { paths } = await onDisk(
      asFile('publication', text),
      asFile('k', publicKey.export('pem')),
      asFile('s', privateKey.sign(text)),
    );
    const page = await demo.open();
    await drop(page, '#files h2', paths);
    await expectAnswer(page, /^Valid .* exactly publication/);
    expect(await page.textContent('#files-note')).toBe('');
  });

  it('takes a context, and names a file in the wrong slot', async () => {
    const { privateKey, publicKey } = await mlDsa44.generateKeyPair();
    const key = asFile('k', publicKey.export('der'));
    const signature = asFile('s', privateKey.sign('hello', { context: 'app 🍋' }));
    const message = asFile('m', 'hello');
    const page = await demo.open();
    await load(page, { key: signature });
    await expectAnswer(page, 's is in the wrong slot: it looks like a signature, not a key.');
    await load(page, { key, signature: message });
    await expectAnswer(page, 'm is in the wrong slot: it looks like a message, not a signature.');
    await load(page, { signature, message: key });
    await expectAnswer(page, /^Refused .* k is in the wrong slot: it looks like a key/);

    await load(page, { message });
    await expectAnswer(page, /^Refused .* of m without a context/);
    await page.fill('#context', 'app 🍋');
    await expectAnswer(page, /^Valid .* with this context/);
    await page.fill('#context', '🍋'.repeat(64));
    await expectText(page, '#files-job', 'at most 255 bytes');
  });

  it('says that a file has changed on disk, or is a folder', async () => {
    const { folder, paths } = await onDisk(asFile('notes.txt', 'First'));
    const page = await demo.open();
    await drop(page, '#message', paths);
    await expectText(page, '#received-file', 'notes.txt');
    await expectVerdict(page, 'Valid');
    await writeFile(paths[0], 'Second');
    await page.click('#flip');
    await expectText(page, '#playground-job', /notes.txt changed on disk.*choose it again/);
    await page.click('#save-message');
    await expectText(page, '.downloads', 'changed on disk');
    await drop(page, '#file-name', paths);
    await expectVerdict(page, 'Valid');
    expect(await page.textContent('#playground')).not.toMatch('changed on disk');

    await drop(page, '#file-name', [folder]);
    await expectText(page, '#drop-job', 'that is a folder');
    await drop(page, '#key-slot', [folder]);
    await expectText(page, '#files-job', 'that is a folder');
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
    const any = asFile('any.sig', 'x');
    await load(page, { message: any, signature: any, key: asFile('large.der', der) });
    await expectText(page, '#files-job', 'This GPV-Matrix-1024-27 key can take about');
    await page.click('#files-job .back-out');
    expect(await jobEnded(page, 'files-job')).toMatch('called off');
  });
});
