import { importKey, schemes } from 'lattice-signatures';
import { inspectSigning, paperSchemes } from 'lattice-signatures/paper';
import { describe, expect, it } from 'vitest';
import { places } from '../../scripts/modules.ts';
import { shippedInstance } from '../../scripts/wasm/schemes.ts';
import {
  everySet,
  failure,
  isDeterministic,
  pairFrom,
  sampleSets,
  seedOf,
} from '../support/sets.js';

describe('the records', () => {
  it('are the sets of the package, and those marked as main are `schemes`', () => {
    const names = (list) => list.map(({ set }) => set);
    expect(Object.keys(everySet).sort()).toEqual(names(places).sort());
    expect(Object.keys(schemes)).toEqual(names(places.filter(({ record }) => record.main)));
  });

  it.each(places)('give the name and the sizes of the wasm for $set', (place) => {
    const { name, encodedPublic, signatures } = shippedInstance(place).layout;
    expect(Buffer.from(name).toString()).toBe(place.set);
    expect(everySet[place.set].sizes).toEqual({
      publicKey: encodedPublic.length,
      signature: signatures.length,
    });
  });

  it('keeps research sets that are weaker than ML-DSA-44 out of `schemes`', () => {
    for (const { security } of Object.values(schemes)) {
      expect(security.coreSvpBits).toBeGreaterThanOrEqual(security.standard ? 120 : 123);
    }
    expect(paperSchemes['GPV-Ring-1024-27']).toBe(schemes['GPV-Ring-1024-27']);
    expect(schemes.constructor).toBeUndefined();
  });

  // Larger matrix keys take seconds each.
  const quick = Object.values(everySet).filter(
    ({ name }) => !/Matrix-(384|512|1024|Stat)/.test(name),
  );

  it('leads each row to its own wasm, under an identifier of its own', async () => {
    const files = new Set();
    for (const scheme of quick) {
      const { privateKey, publicKey } = await pairFrom(scheme, seedOf(1));
      const signature = privateKey.sign('hello');
      if (!/^Falcon-\d/.test(scheme.name)) expect(signature.length).toBe(scheme.sizes.signature);
      expect(publicKey.export('raw').length).toBe(scheme.sizes.publicKey);
      expect(publicKey.verify(signature, 'hello')).toBe(true);
      files.add(privateKey.export('pem'));
    }
    expect(files.size).toBe(quick.length);
  });

  it('does not let importKey reach a weak set', async () => {
    const { publicKey } = await paperSchemes['GLP-I'].generateKeyPair();
    const error = await failure(() => importKey(publicKey.export('pem')));
    expect(error.code).toBe('WRONG_SCHEME');
  });
});

describe.each(sampleSets)('$name', (scheme) => {
  it('binds a signature to its key, message and context', async () => {
    const { privateKey, publicKey } = await scheme.generateKeyPair();
    const other = await scheme.generateKeyPair();
    const signature = privateKey.sign('bc', { context: 'a' });
    expect(publicKey.verify(signature, 'bc', { context: Uint8Array.of(97) })).toBe(true);
    expect(other.publicKey.verify(signature, 'bc', { context: 'a' })).toBe(false);
    expect(publicKey.verify(signature, 'bd', { context: 'a' })).toBe(false);
    expect(publicKey.verify(signature, 'c', { context: 'ab' })).toBe(false);
    expect(publicKey.verify(signature, 'bc')).toBe(false);
    expect(publicKey.verify(privateKey.sign(''), new Uint8Array(), { context: '' })).toBe(true);
  });

  it('comes back from raw bytes', async () => {
    const pair = await scheme.generateKeyPair();
    const privateKey = await scheme.importPrivateKey(pair.privateKey.export('raw'));
    const publicKey = await scheme.importPublicKey(pair.publicKey.export('raw'));
    expect(publicKey.verify(privateKey.sign('hello'), 'hello')).toBe(true);
    expect(Buffer.compare(publicKey.export('raw'), pair.publicKey.export('raw'))).toBe(0);
    expect([privateKey.type, publicKey.type, publicKey.scheme]).toEqual([
      'private',
      'public',
      scheme,
    ]);
  });

  it('keeps several keys apart, in any order of use', async () => {
    const pairs = await Promise.all([1, 2, 3].map(() => scheme.generateKeyPair()));
    const order = [0, 1, 1, 2, 0, 2, 1, 0];
    const signatures = order.map((i) => pairs[i].privateKey.sign('hello'));
    pairs.forEach(({ publicKey }, key) => {
      const verdicts = signatures.map((signature) => publicKey.verify(signature, 'hello'));
      expect(verdicts).toEqual(order.map((i) => i === key));
    });
  });

  it('hedges by default, and gives each signature a buffer of its own', async () => {
    const { privateKey } = await scheme.generateKeyPair();
    const signatures = Array.from({ length: 70 }, () => privateKey.sign('hello'));
    expect(new Set(signatures.map((signature) => signature.join())).size).toBe(70);
    expect(signatures[0].buffer.byteLength).toBe(scheme.sizes.signature);
    const again = () => privateKey.sign('hello', { deterministic: true });
    if (isDeterministic(scheme)) expect(again()).toEqual(again());
    else expect((await failure(again)).code).toBe('UNSUPPORTED');
  });

  it('gives a batch the verdicts of single calls, at every length', async () => {
    const { privateKey, publicKey } = await scheme.generateKeyPair();
    const items = Array.from({ length: 21 }, (_, i) => {
      const signature = privateKey.sign(`${i}`, { context: `${i % 2}` });
      return {
        signature: i % 5 === 2 ? signature.subarray(1) : signature,
        message: i % 3 === 1 ? 'changed' : `${i}`,
        context: `${i % 2}`,
      };
    });
    const expected = items.map((_, i) => i % 5 !== 2 && i % 3 !== 1);
    for (let length = 0; length <= items.length; length++) {
      expect(publicKey.verifyBatch(items.slice(0, length))).toEqual(expected.slice(0, length));
    }
  });

  it('shows its signing to inspectSigning', async () => {
    const { privateKey, publicKey } = await scheme.generateKeyPair();
    const { signature, attempts, coefficients, distribution } = inspectSigning(privateKey, 'hello');
    expect(publicKey.verify(signature, 'hello')).toBe(true);
    expect(attempts).toBeGreaterThanOrEqual(1);
    const spread = Math.sqrt(coefficients.reduce((sum, z) => sum + z * z, 0) / coefficients.length);
    const { kind, bound, sigma } = distribution;
    expect(Math.abs(spread / (kind === 'uniform' ? bound / Math.sqrt(3) : sigma) - 1)).toBeLessThan(
      0.15,
    );
  });
});
