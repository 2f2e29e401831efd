// The name, the format and the passphrase of a new key file.
import { importKey, mlDsa44 } from 'lattice-signatures';
import { describe, expect, it } from 'vitest';
import { failure, withKeys } from './command.js';

describe.each(['keygen', 'convert key.pem'])('%s', (command) => {
  it('writes no private key under the name of a public one', async () => {
    const { run, list } = await withKeys(mlDsa44);
    const before = list();
    for (const name of [
      'k.pub',
      'K.PUB',
      'k.pub.pem',
      './public.der',
      'k_pubkey.jwk',
      'k.crt',
      'myPublicKey.pem',
      'releasePub.pem',
      'key.pub.txt',
      'k.cert',
    ]) {
      expect(run(`${command} --out ${name}`), name).toMatchObject(failure(/private key.*pubkey/));
    }
    expect(list()).toEqual(before);
    for (const name of ['epub.pem', 'public-api.pem']) {
      expect(run(`${command} --out ${name}`).status, name).toBe(0);
    }
  });

  const option = command === 'keygen' ? '--passphrase-file' : '--new-passphrase-file';

  it('takes no new passphrase from a file of several lines', async () => {
    const { run, write, list } = await withKeys(mlDsa44);
    for (const text of ['{\n  "secret": "hunter2"\n}\n', 'A title\r\n\r\nhunter2', 'a\rhunter2']) {
      write('pass', text);
      const result = run(`${command} --out k ${option} pass`);
      expect(result).toMatchObject(failure(/pass has more after its first line/));
      expect(result.err).not.toContain('hunter2');
    }
    expect(list()).not.toContain('k');
  });

  it('takes one that has only blank lines after it', async () => {
    const { run, read } = await withKeys(mlDsa44, { pass: '\ufeffa secret\r\n \t\r\n\r\n' });
    expect(run(`${command} --out k ${option} pass`).status).toBe(0);
    expect((await importKey(read('k'), { passphrase: 'a secret' })).type).toBe('private');
  });
});

describe.each(['keygen', 'pubkey key.pem', 'convert key.pem'])('%s', (command) => {
  it('goes by the extension', async () => {
    const { run, read } = await withKeys(mlDsa44);
    const starts = { 'k.der': '0', 'k.JWK': '{', 'k.json': '{', 'k.pem': '-', 'k.der.old': '-' };
    for (const [name, start] of Object.entries(starts)) {
      run(`${command} --out ${name}`);
      expect(`${read(name)}`[0], name).toBe(start);
    }
  });

  it('refuses a --format that contradicts the extension', async () => {
    const { run, list } = await withKeys(mlDsa44);
    const before = list();
    for (const args of ['der --out k.pem', 'pem --out k.json']) {
      expect(run(`${command} --format ${args}`)).toMatchObject(failure(/contradicts/));
    }
    expect(list()).toEqual(before);
  });
});
