// Other people's keys and signatures.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import {
  falcon512padded,
  falcon1024,
  falcon1024padded,
  falcon512 as noble512,
} from '@noble/post-quantum/falcon.js';
import { falcon512, importKey, schemes } from 'lattice-signatures';
import { describe, expect, it } from 'vitest';
import { parseDer } from '../../ts/key-files/asn1.ts';
import { pattern, tlv } from '../key-files/samples.js';
import { BACKENDS, hex, on } from '../schemes/support.js';
import { describeNeeding, vectors } from '../support/needs.js';
import { decodePublic, normSquared, SETS, solve } from './model.js';

const folder = vectors('falcon');
const read = (file) => readFileSync(join(folder.path, file));

function answersOf({ n, logN, padded, size }) {
  const text = padded ? read(`padded-${n}.rsp`) : gunzipSync(read(`falcon${n}-KAT.rsp.gz`));
  return `${text}`
    .split(/^count/m)
    .slice(1)
    .map((entry) => {
      const [message, pk, sk, sm] = ['msg', 'pk', 'sk', 'sm'].map((name) =>
        Buffer.from(entry.match(`\n${name} = (\\w+)`)[1], 'hex'),
      );
      // §3.11.6 puts the message between the salt and the rest.
      const parts = padded
        ? [sm.subarray(0, size)]
        : [Buffer.of(0x30 + logN), sm.subarray(2, 42), sm.subarray(43 + message.length)];
      return { message, pk, sk, signature: Buffer.concat(parts) };
    });
}

describeNeeding([folder], "Falcon's published files", () => {
  describe.each(SETS)('$name', (set) => {
    it.each(BACKENDS)('verifies every answer, and signs with every key, on %s', async (backend) => {
      const [scheme, answers] = [schemes[set.name], answersOf(set)];
      expect(answers.length).toBeGreaterThanOrEqual(set.padded ? 1 : 100);
      for (const { message, pk, sk, signature } of answers) {
        const publicKey = await on(backend, () => scheme.importPublicKey(pk));
        expect(publicKey.verify(signature, message)).toBe(true);
        expect(publicKey.verify(signature, message.subarray(1))).toBe(false);
        const privateKey = await scheme.importPrivateKey(sk);
        expect(hex(privateKey.publicKey.export('raw'))).toBe(hex(pk));
        expect(hex(privateKey.export('raw'))).toBe(hex(sk));
        expect(publicKey.verify(privateKey.sign(message), message)).toBe(true);
      }
    });

    it('is what the model verifies', () => {
      const [{ message, pk, signature }] = answersOf(set);
      expect(normSquared(solve(set, decodePublic(pk), signature, message))).toBeLessThan(set.bound);
    });
  });

  it("opens Bouncy Castle's key, and verifies its certificate", async () => {
    const privateKey = await importKey(read('bouncy-castle-512.priv.der'));
    const certificate = read('bouncy-castle-512.crt.der');
    const publicKey = await falcon512.importPublicKey(certificate);
    expect(hex(privateKey.publicKey.export('raw'))).toBe(hex(publicKey.export('raw')));
    const [signed, , signature] = parseDer(certificate).members;
    expect(publicKey.verify(signature.content.subarray(1), tlv(0x30, signed.content))).toBe(true);
    expect(publicKey.verify(privateKey.sign('hello'), 'hello')).toBe(true);
  });
});

const NOBLE = {
  'Falcon-512': noble512,
  'Falcon-1024': falcon1024,
  'Falcon-padded-512': falcon512padded,
  'Falcon-padded-1024': falcon1024padded,
};

it.each(SETS)('$name goes both ways with @noble/post-quantum', async ({ name }) => {
  const [scheme, theirs] = [schemes[name], NOBLE[name]];
  const message = pattern(70_000);
  const pair = await scheme.generateKeyPair();
  const [secretKey, publicKey] = [pair.privateKey, pair.publicKey].map((key) => key.export('raw'));
  expect(hex(theirs.getPublicKey(secretKey))).toBe(hex(publicKey));
  expect(theirs.verify(pair.privateKey.sign(message), message, publicKey)).toBe(true);
  expect(pair.publicKey.verify(theirs.sign(message, secretKey), message)).toBe(true);

  const made = theirs.keygen(pattern(48));
  const imported = await scheme.importPrivateKey(made.secretKey);
  expect(hex(imported.publicKey.export('raw'))).toBe(hex(made.publicKey));
  expect(theirs.verify(imported.sign(message), message, made.publicKey)).toBe(true);
});
