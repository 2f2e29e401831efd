// Each refusal stands beside a twin that is accepted, so that it has only the one cause.
import { importKey, schemes } from 'lattice-signatures';
import { describe, expect, it } from 'vitest';
import { tlv } from '../key-files/samples.js';
import { join } from '../model/bits.js';
import { BACKENDS, flipped, lone, on, verifierOf } from '../schemes/support.js';
import { failure } from '../support/sets.js';
import {
  compress,
  decodePublic,
  encodePrivate,
  encodePublic,
  encodeSignature,
  hashToPoint,
  modQ,
  multiply,
  Q,
  range,
  SETS,
  toBytes,
} from './model.js';
import { bytesFor, instanceOf, makeKey } from './support.js';

/** A short a + b·x + x² that is zero, modulo q, at a root of x^n + 1. */
function shortZeroDivisor(n) {
  const isRoot = (w) => range(Math.log2(n), () => 0).reduce((x) => (x * x) % Q, w) === Q - 1;
  for (const w of range(Q, (i) => i).filter(isRoot)) {
    for (let b = -15; b <= 15; b++) {
      const a = range(31, (i) => i - 15).find((a) => (a + b * w + w * w) % Q === 0);
      if (a !== undefined) return range(n, (i) => [a, b, 1][i] ?? 0);
    }
  }
}

const SALT = bytesFor('salt', 40);

/** A vector with this squared norm. */
function withNorm(n, square) {
  let rest = square;
  return range(n, () => {
    const x = Math.min(Math.floor(Math.sqrt(rest)), 6000);
    rest -= x * x;
    return x;
  });
}

describe.each(SETS)('$name', (set) => {
  const { n, size } = set;
  const scheme = schemes[set.name];
  const one = [...lone(n, 0, 1)];
  const signatureOf = (s2, more = '') => encodeSignature(set, SALT, compress(s2) + more);

  /** Under h = (c − s1) / x, the signature of 'm' whose s2 is the integer x has this s1. */
  async function verifierFor(s1, x = 1) {
    const inverse = range(Q, (y) => modQ(x * y)).indexOf(1);
    const h = hashToPoint(set, SALT, 'm').map((c, i) => modQ((c - s1[i]) * inverse));
    const verify = await verifierOf(scheme, encodePublic(set, h));
    return (signature) => verify(signature, 'm');
  }
  const zero = range(n, () => 0);

  it('takes a norm at the bound, and none past it, even one that overflows 32 bits', async () => {
    const verdict = async (s1) => (await verifierFor(s1))(signatureOf(one));
    expect(await verdict(withNorm(n, set.bound - 1))).toBe(true);
    expect(
      await verdict(
        withNorm(n, set.bound - 1)
          .map((x) => -x)
          .reverse(),
      ),
    ).toBe(true);
    for (const square of [set.bound, 2 ** 31, 2 ** 32, 2 ** 32 + 5, 2 ** 34]) {
      expect(await verdict(withNorm(n, square))).toBe(false);
    }
    expect(await verdict(range(n, () => 4096))).toBe(false);
    expect(await verdict(range(n, () => -6144))).toBe(false);
  });

  it('takes coefficients of s2 up to 2,047, as other software does', async () => {
    for (const x of [127, -128, 2047, -2047, 2048, -2048, 4096]) {
      expect((await verifierFor(zero, x))(signatureOf([...lone(n, 0, x)]))).toBe(
        Math.abs(x) < 2048,
      );
    }
  });

  it('refuses −0, stray bits, a wrong header and wrong padding', async () => {
    const verify = await verifierFor(zero, 128);
    const s2 = [...lone(n, 0, 128)]; // its code ends one bit into a byte
    const good = signatureOf(s2);
    const bare = encodeSignature({ ...set, padded: false }, SALT, compress(s2));
    const paddedTo = (length) => join(bare, new Uint8Array(length - bare.length));
    const bad = [
      ...[1, n - 1].map((i) => signatureOf(s2.with(i, -0))),
      ...['1', '0000001', '00000001', `${'0'.repeat(70)}1`].map((more) => signatureOf(s2, more)),
      flipped(paddedTo(size), 8 * size - 8),
      signatureOf(s2.slice(0, -1)),
      ...range(8, (bit) => flipped(good, bit)),
      ...[bare.length + 1, size - 1, size + 1].map(paddedTo),
      // The other set's encoding.
      ...(set.padded ? [bare] : [paddedTo(size), paddedTo(n === 512 ? 666 : 1280)]),
      ...[0, 1, 41, 42].map((length) => good.subarray(0, length)),
    ];
    for (const signature of bad) expect([verify(good), verify(signature)]).toEqual([true, false]);
  });

  it('reads no further than a code that runs off its end', async () => {
    const verify = await verifierFor(zero);
    for (const unit of [compress([2047]), '0', `${'0'.repeat(23)}1`, `${'0'.repeat(24)}1`, '1']) {
      const code = toBytes(`${unit.repeat(8 * size).slice(0, 8 * (size - 41) - 1)}1`);
      expect(verify(join(Uint8Array.of(0x30 + set.logN), SALT, code))).toBe(false);
    }
  });

  it.each(BACKENDS)('refuses flipped bits on %s', async (backend) => {
    const { privateKey, publicKey } = await on(backend, () => scheme.generateKeyPair());
    const signature = privateKey.sign('m');
    const bits = range(8 * signature.length, (bit) => bit).filter(
      (bit) => backend === 'simd' || bit % 17 === 0,
    );
    expect(bits.filter((bit) => publicKey.verify(flipped(signature, bit), 'm'))).toEqual([]);
    expect(publicKey.verify(signature, 'm')).toBe(true);
  });

  if (set.padded) return;
  const key = makeKey(set, instanceOf(set), 'refusals');
  const refusal = async (attempt) => {
    const { code, message } = await failure(attempt);
    return `${code} ${message}`;
  };

  it('refuses a public coefficient of q or more, and a wrong header', async () => {
    const withH = (i, value) => scheme.importPublicKey(encodePublic(set, key.h.with(i, value)));
    for (const i of [0, n - 1]) {
      expect(decodePublic((await withH(i, Q - 1)).export('raw'))[i]).toBe(Q - 1);
      for (const value of [Q, 16383])
        expect(await refusal(() => withH(i, value))).toMatch(/^INVALID_KEY.*out of range/);
    }
    expect(await refusal(() => scheme.importPublicKey(flipped(key.publicKey, 0)))).toMatch(
      /^INVALID_KEY.*header/,
    );
  });

  it('refuses a private key that is out of range, fails its equation, or is too long', async () => {
    const withParts = (parts) => scheme.importPrivateKey(encodePrivate(set, { ...key, ...parts }));
    const { f, g, F } = key;
    const plus = (a, b) => a.map((x, i) => x + b[i]);
    const turned = (a, j) => multiply([...lone(n, j, 1)], a);
    const sound = await withParts({ F: plus(F, turned(f, 5)) });
    expect(sound.publicKey.verify(sound.sign('m'), 'm')).toBe(true);
    const lowest = -(2 ** (set.fgBits - 1));
    // Adding x^j times one column to the other keeps the equation. Some j keeps the ranges too.
    const within = (a, limit) => a.every((x) => Math.abs(x) < limit);
    const j = range(n, (i) => i).find(
      (i) => within(plus(g, turned(f, i)), -lowest) && within(plus(key.G, turned(F, i)), 128),
    );
    for (const [parts, reason] of [
      [{ f: f.with(0, lowest) }, /out of range/],
      [{ g: g.with(n - 1, lowest) }, /out of range/],
      [{ F: F.with(7, -128) }, /out of range/],
      [{ f: zero }, /no inverse/],
      [{ f: shortZeroDivisor(n) }, /no inverse/],
      [{ F: F.with(0, F[0] + 1) }, /NTRU equation/],
      [{ F: F.map((x) => -x) }, /NTRU equation/],
      [{ F: f }, /NTRU equation/],
      [{ g: plus(g, turned(f, j)) }, /too long to sign/],
    ]) {
      expect(await refusal(() => withParts(parts))).toMatch(reason);
    }
    expect(await refusal(() => scheme.importPrivateKey(flipped(key.raw, 4)))).toMatch(/header/);
  });

  it('says when a key lacks its header byte', async () => {
    const publicKey = await scheme.importPublicKey(key.publicKey);
    const algorithm = publicKey.export('der').subarray(4, 13);
    const spki = tlv(0x30, algorithm, tlv(3, [0], key.publicKey.subarray(1)));
    const cut = await refusal(() => scheme.importPublicKey(key.publicKey.subarray(0, -1)));
    expect(cut).toMatch(/cut short/);
    const priv = Buffer.from(key.raw.subarray(1)).toString('base64url');
    expect(await refusal(() => importKey({ ...publicKey.export('jwk'), priv }))).toMatch(
      /lack its header/,
    );
    const lacking = (byte) =>
      new RegExp(`^INVALID_KEY.*lack its header byte.*0x${byte.toString(16).padStart(2, '0')}`);
    expect(await refusal(() => scheme.importPublicKey(key.publicKey.subarray(1)))).toMatch(
      lacking(key.publicKey[0]),
    );
    expect(await refusal(() => importKey(spki))).toMatch(lacking(key.publicKey[0]));
    expect(await refusal(() => scheme.importPrivateKey(key.raw.subarray(1)))).toMatch(
      lacking(key.raw[0]),
    );
  });

  it("writes PKCS#8 as oqs-provider does, and refuses another key's public half", async () => {
    const der = (await scheme.importPrivateKey(key.raw)).export('der');
    const wrap = (...content) => tlv(0x30, der.subarray(4, 16), tlv(4, ...content));
    expect(Buffer.compare(der, wrap(tlv(4, key.raw, key.publicKey)))).toBe(0);
    for (const content of [tlv(4, key.raw), key.raw, join(key.raw, key.publicKey)]) {
      expect(Buffer.compare((await importKey(wrap(content))).export('der'), der)).toBe(0);
    }
    const stranger = flipped(key.publicKey, 100);
    expect(await refusal(() => importKey(wrap(tlv(4, key.raw, stranger))))).toMatch(/inconsistent/);
    expect(await refusal(() => importKey(wrap(tlv(4, key.raw.subarray(9)))))).toMatch(
      /none of Falcon's forms/,
    );
  });
});
