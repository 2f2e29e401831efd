// Neither stream ever repeats a key, a passphrase or a raw control character.
import { createHash } from 'node:crypto';
import { mlDsa44 } from 'lattice-signatures';
import { describe, expect, it } from 'vitest';
import { onUnix } from '../support/platform.js';
import { withKeys } from './command.js';

const seed = createHash('sha256').update('any seed').digest();
const { privateKey } = await mlDsa44.generateKeyPair({ seed });
const hex = seed.toString('hex');

const FORMS = {
  PEM: privateKey.export('pem'),
  'PEM in base64': btoa(privateKey.export('pem')),
  'DER in base64': Buffer.from(privateKey.export('der')).toString('base64'),
  JWK: JSON.stringify(privateKey.export('jwk')),
  hex,
  'hex from xxd -p': hex.replace(/.{60}/, '$&\n'),
  'hex with colons': hex.replace(/..(?!$)/g, '$&:'),
  decimal: seed.join(', '),
  base64: seed.toString('base64'),
  base64url: seed.toString('base64url'),
  'raw bytes': `${seed}`.replaceAll('\0', ''),
};

/** Each puts its text in the place of `%`. */
const PLACES = [
  '%',
  'pubkey %',
  'sign --key % a',
  'sign --key key.pem -- %',
  'sign --key key.pem --out % a',
  'verify --key key.pub --signature % a',
  'verify --key key.pub --typo=% a',
  'keygen --out %',
  'keygen --out k --scheme %',
  'keygen --out k --format=%',
  'keygen --out k --passphrase-file %',
];

async function runWith(place, text) {
  const { run } = await withKeys(mlDsa44);
  const args = place.split(' ').map((word) => word.replace('%', () => text));
  const { status, out, err } = run(['--json', ...args]);
  return { status, printed: out + err };
}

/** The runs of twelve characters of `text` that were printed. */
const repeated = (printed, text) =>
  text.match(/.{12}/gs).filter((piece) => printed.includes(piece));

describe('a key among the arguments', () => {
  it.each([
    ...Object.keys(FORMS).map((form) => [form, 'sign --key key.pem -- %']),
    ...PLACES.map((place) => ['base64url', place]),
    ['PEM', 'pubkey %'],
    ['JWK', 'pubkey key.pem --out %'],
  ])('is not repeated: %s in %s', async (form, place) => {
    const { status, printed } = await runWith(place, FORMS[form]);
    expect([status, repeated(printed, FORMS[form])]).toEqual([2, []]);
    expect(printed).toMatch(/looks like a key|--typo|--passphrase-file/);
  });

  it.each([4, 60])('is not repeated when a shell has cut it into pieces of %d', async (length) => {
    const pieces = hex.match(new RegExp(`.{1,${length}}`, 'g'));
    const { run } = await withKeys(mlDsa44);
    const { err } = run(`sign --key key.pem ${pieces.join(' ')}`);
    expect(err.match(/looks like a key/g).length).toBe(pieces.length);
  });

  it('is told from the name of a file', async () => {
    const long = 'some-project/releases/x86_64-unknown-linux-gnu/Release-Candidate.tar';
    const { run } = await withKeys(mlDsa44, { [hex]: '' });
    const { err } = run(`verify --key key.pub ${hex} ${long}`);
    expect(err).toContain(`${hex}.sig: no such file`);
    expect(err).toContain(`${long}.sig: no such file`);
    expect(run(`sign --key key.pem ${hex}`).out).toContain(`${hex}: signed, in ${hex}.sig,`);
    expect(run(`sign --key key.pem --out ./0${hex} a`).out).toContain(`a: signed, in ./0${hex},`);
  });
});

it.each(['keygen --out k --passphrase-file %', 'keygen --out k --pw=%', 'keygen --out k -p%'])(
  'does not repeat a misplaced passphrase: %s',
  async (place) => {
    expect(await runWith(place, 'hunter2')).toEqual({
      status: 2,
      printed: expect.not.stringContaining('hunter2'),
    });
  },
);

describe('control characters', () => {
  const text = 'x\x1b[2J\x9b\u202ey';
  const RAW = /[^\n -~]/;

  it.each(['%', 'schemes --%', 'keygen --out k --format %', 'verify --key key.pub %'])(
    'are escaped: %s',
    async (place) => {
      const { status, printed } = await runWith(place, text);
      expect([status, printed]).toEqual([2, expect.not.stringMatching(RAW)]);
      expect(printed).toContain('x\\u{1b}[2J');
    },
  );

  it('come back from the JSON as they were', onUnix, async () => {
    const { run } = await withKeys(mlDsa44, { [text]: '' });
    const { out } = run(['sign', '--json', '--key', 'key.pem', text]);
    expect(out).not.toMatch(RAW);
    expect(JSON.parse(out).results[0].file).toBe(text);
  });
});
