import { brainpoolP256r1, brainpoolP384r1 } from '@noble/curves/misc.js';
import { p256, p384, p521 } from '@noble/curves/nist.js';
import fc from 'fast-check';
import { schemes } from 'lattice-signatures';
import { describe, expect, it } from 'vitest';
import { parseDer } from '../../ts/key-files/asn1.ts';
import { integer, seq, tlv } from '../key-files/samples.js';
import { patterned } from '../support/sets.js';
import { flipped, pairOf, sets } from './support.js';

const joined = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part)));
const inJavaScript = ({ name }) => /brainpool|Ed448/.test(name);

it('has the sizes of the RFC, and its six recommended sets first', () => {
  expect(
    sets.map(({ name, scheme: { sizes } }) => [name, sizes.publicKey, sizes.signature]),
  ).toEqual([
    ['MLDSA65-ECDSA-P256-SHA512', 2017, 3381],
    ['MLDSA65-Ed25519-SHA512', 1984, 3373],
    ['MLDSA65-RSA3072-PSS-SHA512', 2350, 3693],
    ['MLDSA44-ECDSA-P256-SHA256', 1377, 2492],
    ['MLDSA44-Ed25519-SHA512', 1344, 2484],
    ['MLDSA87-ECDSA-P384-SHA512', 2689, 4731],
    ['MLDSA44-RSA2048-PSS-SHA256', 1582, 2676],
    ['MLDSA44-RSA2048-PKCS15-SHA256', 1582, 2676],
    ['MLDSA65-RSA3072-PKCS15-SHA512', 2350, 3693],
    ['MLDSA65-RSA4096-PSS-SHA512', 2478, 3821],
    ['MLDSA65-RSA4096-PKCS15-SHA512', 2478, 3821],
    ['MLDSA65-ECDSA-P384-SHA512', 2049, 3413],
    ['MLDSA65-ECDSA-brainpoolP256r1-SHA512', 2017, 3381],
    ['MLDSA87-ECDSA-brainpoolP384r1-SHA512', 2689, 4731],
    ['MLDSA87-Ed448-SHAKE256', 2649, 4741],
    ['MLDSA87-RSA3072-PSS-SHA512', 2990, 5011],
    ['MLDSA87-RSA4096-PSS-SHA512', 3118, 5139],
    ['MLDSA87-ECDSA-P521-SHA512', 2725, 4766],
  ]);
});

describe.each(sets)('$name', (set) => {
  it('signs what others verify, by each way of hashing', async () => {
    const { privateKey, publicKey } = await pairOf(set.scheme);
    const cases = [
      ['', undefined],
      ['é'.repeat(9), 'ü'],
      [patterned(1024), patterned(255)],
      [patterned(1025), ''],
      ['é'.repeat(5000), 'a'],
    ];
    // The sets share this code, so the slow ones try only a short message and a long one.
    const slow = inJavaScript(set) || set.name.includes('RSA');
    for (const [message, context] of slow ? cases.slice(2, 4) : cases) {
      const parts = [message.slice(0, 3), message.slice(3)];
      for (const signature of [
        await privateKey.signAsync(message, { context }),
        await privateKey.signStream(new Blob(parts), { context }),
      ]) {
        expect(set.mlDsaValid(publicKey, signature, message, context)).toBe(true);
        expect(set.classicalValid(publicKey, signature, message, context)).toBe(true);
        expect(await publicKey.verifyAsync(signature, message, { context })).toBe(true);
        expect(await publicKey.verifyStream(signature, new Blob(parts), { context })).toBe(true);
      }
    }
  });

  it('needs both halves, whole, and nothing more', async () => {
    const { privateKey, publicKey } = await pairOf(set.scheme);
    const signature = await privateKey.signAsync('a');
    const [lattice, classical] = set.halves(signature);
    const other = set.halves(await privateKey.signAsync('b'));
    const forgeries = {
      'a bad ML-DSA half': joined(flipped(lattice, 5), classical),
      'a bad classical half': joined(lattice, flipped(classical, -5)),
      "another message's ML-DSA half": joined(other[0], classical),
      "another message's classical half": joined(lattice, other[1]),
      'the ML-DSA half alone': lattice,
      'the classical half alone': classical,
      'a classical half of zeros': joined(lattice, Buffer.alloc(classical.length)),
      'a classical half of ones': joined(lattice, Buffer.alloc(classical.length, 0xff)),
      'the halves in reverse': joined(classical, lattice),
      'a trailing byte': joined(signature, [0]),
      'a byte too few': signature.subarray(0, -1),
      nothing: new Uint8Array(0),
    };
    for (const [what, forgery] of Object.entries(forgeries)) {
      expect(await publicKey.verifyAsync(forgery, 'a'), what).toBe(false);
      expect(await publicKey.verifyStream(forgery, new Blob(['a'])), what).toBe(false);
    }
    const items = [signature, ...Object.values(forgeries)].map((signature) => ({
      publicKey,
      signature,
      message: 'a',
    }));
    expect(await set.scheme.verifyBatch(items)).toEqual(items.map((_, i) => i === 0));
  });

  it('has no plain ML-DSA signature as its half, and takes none', async () => {
    const { privateKey, publicKey } = await pairOf(set.scheme);
    const seed = privateKey.export('raw').subarray(0, 32);
    const plain = await schemes[set.plainName].generateKeyPair({ seed });
    const [lattice, classical] = set.halves(await privateKey.signAsync('a'));
    const representative = set.representative('a');
    expect(plain.publicKey.verify(lattice, representative, { context: set.label })).toBe(true);
    for (const message of ['a', representative]) {
      expect(plain.publicKey.verify(lattice, message)).toBe(false);
      const forgery = joined(plain.privateKey.sign(message), classical);
      expect(await publicKey.verifyAsync(forgery, 'a')).toBe(false);
    }
  });

  it('gives false for any classical half', async () => {
    const { privateKey, publicKey } = await pairOf(set.scheme);
    const [lattice, classical] = set.halves(await privateKey.signAsync('a'));
    const edit = fc.tuple(fc.nat(7), fc.uint8Array({ maxLength: 4 }), fc.nat(4));
    const refuses = fc.asyncProperty(edit, async ([at, added, removed]) => {
      const half = joined(classical.subarray(0, at), added, classical.subarray(at + removed));
      return (await publicKey.verifyAsync(joined(lattice, half), 'a')) === half.equals(classical);
    });
    await fc.assert(refuses, { seed: 15, numRuns: inJavaScript(set) ? 10 : 50 });
  });
});

const CURVES = { P256: p256, P384: p384, P521: p521, brainpoolP256r1, brainpoolP384r1 };
const scalarsOf = ({ classical }) => CURVES[classical.slice('ECDSA-'.length)]?.Point.Fn;
const integersOf = (der) => parseDer(der).members.map(({ content }) => content);

it.each(sets.filter(scalarsOf))(
  '$name takes a high s and a low one, below the order',
  async (set) => {
    const { privateKey, publicKey } = await pairOf(set.scheme);
    const n = scalarsOf(set).ORDER;
    const [lattice, der] = set.halves(await privateKey.signAsync('a'));
    const [r, s] = integersOf(der).map((digits) => BigInt(`0x${digits.toString('hex')}`));
    const verdicts = [
      [r, s],
      [r, n - s],
      [r, n + s],
      [r + n, s],
      [r, n],
      [r, 0n],
      [0n, s],
    ].map((pair) => publicKey.verifyAsync(joined(lattice, seq(...pair.map(integer))), 'a'));
    expect(await Promise.all(verdicts)).toEqual([true, true, false, false, false, false, false]);
  },
);

// Half of its integers have 66 bytes, and its SEQUENCE has a length of two bytes.
it('writes and reads the longest signatures of P-521, and shorter ones', async () => {
  const set = sets.find(({ classical }) => classical === 'ECDSA-P521');
  const { privateKey, publicKey } = await pairOf(set.scheme);
  const unseen = new Set([4764, 4765, 4766]);
  while (unseen.size > 0) {
    const signature = await privateKey.signAsync('a');
    expect(signature.length).toBeLessThanOrEqual(set.scheme.sizes.signature);
    if (!unseen.delete(signature.length)) continue;
    expect(set.classicalValid(publicKey, signature, 'a')).toBe(true);
    expect(await publicKey.verifyAsync(signature, 'a')).toBe(true);
  }
});

describe.each(sets.slice(0, 6).filter(scalarsOf))("$name's DER", (set) => {
  const size = scalarsOf(set).BYTES;
  const kindOf = ({ length }) => (length < size ? 'short' : length > size ? 'padded' : 'plain');

  // One integer in 512 is short. The sets share their code, so the quickest goes on to those.
  it('verifies with node:crypto, whatever the lengths of its integers', async () => {
    const { privateKey, publicKey } = await pairOf(set.scheme);
    const kinds = ['plain', 'padded', ...(set.name.startsWith('MLDSA44') ? ['short'] : [])];
    const unseen = new Set(kinds.flatMap((kind) => [`0 ${kind}`, `1 ${kind}`]));
    for (let i = 0; unseen.size > 0 && i < 20_000; i++) {
      const signature = await privateKey.signAsync(`${i}`);
      const integers = integersOf(set.halves(signature)[1]);
      const news = integers.filter((integer, at) => unseen.delete(`${at} ${kindOf(integer)}`));
      if (news.length === 0 && i > 20) continue;
      expect(set.classicalValid(publicKey, signature, `${i}`)).toBe(true);
      expect(await publicKey.verifyAsync(signature, `${i}`)).toBe(true);
    }
    expect([...unseen]).toEqual([]);
  });

  it('is refused when loose', async () => {
    const { privateKey, publicKey } = await pairOf(set.scheme);
    // With neither integer padded, there is room for two more bytes.
    async function signatureWith(...kinds) {
      for (;;) {
        const [lattice, der] = set.halves(await privateKey.signAsync('a'));
        const integers = integersOf(der);
        if (`${integers.map(kindOf)}` === `${kinds}`) return [lattice, ...integers];
      }
    }
    const accepts = (...parts) => publicKey.verifyAsync(joined(...parts), 'a');
    const pair = (r, s) => tlv(0x30, tlv(2, r), tlv(2, s));
    const [lattice, r, s] = await signatureWith('plain', 'plain');
    const content = joined(tlv(2, r), tlv(2, s));
    expect(await accepts(lattice, pair(r, s))).toBe(true);
    for (const [what, loose] of Object.entries({
      'r ‖ s': joined(r, s),
      'a needless zero before r': pair(joined([0], r), s),
      'a needless zero before s': pair(r, joined([0], s)),
      'a digit too many': pair(joined([1], r), s),
      'a long length': joined([0x30, 0x81, content.length], content),
      'a long length inside': tlv(0x30, [2, 0x81, size], r, tlv(2, s)),
      'an indefinite length': joined([0x30, 0x80], content, [0, 0]),
      'a third member': tlv(0x30, content, [5, 0]),
      'a trailing byte inside': tlv(0x30, content, [0]),
      'a trailing byte': joined(pair(r, s), [0]),
      'another tag': tlv(0x30, tlv(4, r), tlv(2, s)),
      'a SET': tlv(0x31, content),
      zeros: pair([0], [0]),
    })) {
      expect(await accepts(lattice, loose), what).toBe(false);
    }
    const [second, padded, plain] = await signatureWith('padded', 'plain');
    expect(await accepts(second, pair(padded.subarray(1), plain)), 'a negative r').toBe(false);
  });
});
