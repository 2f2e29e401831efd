import { ml_dsa44, ml_dsa65, ml_dsa87 } from '@noble/post-quantum/ml-dsa.js';
import { expect, it } from 'vitest';
import { quickSets } from '../constant-time/shipped.js';
import { failure, sampleSets } from '../support/sets.js';
import { spy } from './spy.js';
import {
  describeSets,
  expectNoSecrets,
  seedFor,
  testDisposal,
  testFailures,
  watchStack,
} from './suite.js';

describeSets(quickSets, testDisposal);

describeSets(
  sampleSets.map(({ name }) => name),
  testFailures,
);

const PEERS = { 'ML-DSA-44': ml_dsa44, 'ML-DSA-65': ml_dsa65, 'ML-DSA-87': ml_dsa87 };

describeSets(Object.keys(PEERS), (scheme, backend) => {
  const expandedKey = () => PEERS[scheme.name].keygen(seedFor('expanded')).secretKey;

  it('leaves nothing of an expanded key that is imported, exported and disposed', async () => {
    const depths = watchStack(scheme.name, backend);
    const key = await scheme.importPrivateKey(expandedKey());
    expect(spy.found()).toEqual(['prepared key']);
    key.export('der');
    expect(spy.found()).not.toContain('expanded key');
    key.sign('message');
    key.dispose();
    expectNoSecrets();
    expect(depths).toEqual([0, 0, 0]);
  });

  it.each([
    ['s1', 128, /out of range/],
    ['t0', -1, /t0/],
    ['tr', 64, /tr is not/],
  ])('leaves nothing of an expanded key with a damaged %s', async (_, at, reason) => {
    const damaged = expandedKey();
    damaged.subarray(at)[0] = 0xff;
    expect((await failure(() => scheme.importPrivateKey(damaged))).message).toMatch(reason);
    expectNoSecrets();
  });
});

describeSets(['GLP-1024'], (scheme, backend) => {
  it.each([1000, 1001, 1002, 1003])(
    'notices a seed that is left on the stack at %i',
    async (at) => {
      const depths = watchStack(scheme.name, backend);
      const painted = spy.around;
      const seed = seedFor('left');
      const careless = (call, memory) => () => {
        const status = call();
        seed.copy(Buffer.from(memory.buffer), at);
        return status;
      };
      spy.around = (call, memory) => painted(careless(call, memory), memory);
      (await scheme.generateKeyPair({ seed })).privateKey.dispose();
      expect(spy.found()).toEqual(['seed or fresh bytes']);
      expect(depths[0]).toBeGreaterThan(0);
    },
  );
});

describeSets(['Falcon-512', 'Falcon-1024'], (scheme, backend) => {
  it('leaves nothing of a key that is imported, or refused', async () => {
    const { privateKey } = await scheme.generateKeyPair();
    const raw = privateKey.export('raw');
    privateKey.dispose();
    const depths = watchStack(scheme.name, backend);
    const key = await scheme.importPrivateKey(raw);
    key.export('der');
    key.sign('message');
    key.dispose();
    expectNoSecrets();
    raw[raw.length - 1] ^= 1;
    expect((await failure(() => scheme.importPrivateKey(raw))).message).toMatch(/NTRU equation/);
    expectNoSecrets();
    expect(depths).toEqual([0, 0, 0, 0, 0]);
  });
});
