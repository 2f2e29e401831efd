import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { importCompositeKey } from 'lattice-signatures/composite';
import { expect, it } from 'vitest';
import { parseDer } from '../../ts/key-files/asn1.ts';
import { element, join, SEQUENCE } from '../../ts/key-files/der.ts';
import { describeNeeding, vectors } from '../support/needs.js';
import { sets } from './support.js';

const file = vectors('composite/testvectors.json.gz');
const bytes = (text) => new Uint8Array(Buffer.from(text, 'base64'));

describeNeeding([file], "RFC 10073's vectors", () => {
  const { m, ctx, tests } = JSON.parse(gunzipSync(readFileSync(file.path)));
  const [message, context] = [bytes(m), bytes(ctx)];
  const caseOf = (name) => tests.find(({ tcId }) => tcId === `id-${name}`);

  it.each(sets)('$name verifies both signatures', async ({ name, scheme }) => {
    const { pk, s, sWithContext } = caseOf(name);
    const key = await scheme.importPublicKey(bytes(pk));
    const verdicts = [s, sWithContext].flatMap((signature) => [
      key.verifyAsync(bytes(signature), message),
      key.verifyAsync(bytes(signature), message, { context }),
      key.verifyStream(bytes(signature), new Blob([message]), { context }),
    ]);
    expect(await Promise.all(verdicts)).toEqual([true, false, false, false, true, true]);
  });

  it.each(sets)('$name reads and writes both forms of private key', async ({ name, scheme }) => {
    const { pk, sk, sk_pkcs8: pkcs8 } = caseOf(name);
    const publicKey = await scheme.importPublicKey(bytes(pk));
    for (const key of [
      await scheme.importPrivateKey(bytes(sk)),
      await importCompositeKey(bytes(pkcs8)),
    ]) {
      expect(key.scheme).toBe(scheme);
      expect(key.export('raw')).toEqual(bytes(sk));
      expect(key.export('der')).toEqual(bytes(pkcs8));
      expect(key.publicKey.export('raw')).toEqual(bytes(pk));
      expect(await publicKey.verifyAsync(await key.signAsync(message), message)).toBe(true);
    }
  });

  it.each(sets)("$name takes a certificate's key, which signed it", async ({ name }) => {
    const { pk, x5c } = caseOf(name);
    const key = await importCompositeKey(bytes(x5c));
    expect(key.export('raw')).toEqual(bytes(pk));
    expect(Buffer.from(bytes(x5c)).includes(key.export('der'))).toBe(true);
    const [signed, , signature] = parseDer(bytes(x5c)).members.map(({ content }) => content);
    expect(await key.verifyAsync(signature.subarray(1), join(element(SEQUENCE, signed)))).toBe(
      true,
    );
  });

  it('has no set that we lack', () => {
    const names = tests.map(({ tcId }) => tcId.slice(3)).filter((name) => /^MLDSA/.test(name));
    expect(sets.map(({ name }) => name).sort()).toEqual(names.sort());
  });
});
