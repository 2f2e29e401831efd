// A generator that does not fill its array stops every call that needs it.
import { expect, it } from 'vitest';
import { inNode } from '../support/process.js';

/** What each call ends with, in a process whose generator breaks once it has a few keys. */
const outcomesUnder = (fault) =>
  inNode(async (fault) => {
    const { falcon512, glp1024, mlDsa44 } = await load('lattice-signatures');
    const { compositeSchemes } = await load('lattice-signatures/composite');
    const { paperSchemes } = await load('lattice-signatures/paper');
    const { createPresigner } = await load('lattice-signatures/presign');
    const [falcon, glp, mlDsa] = await Promise.all(
      [falcon512, glp1024, mlDsa44].map(async (set) => (await set.generateKeyPair()).privateKey),
    );
    const presigner = await createPresigner(glp, { capacity: 1 });
    const real = crypto.getRandomValues.bind(crypto);
    crypto.getRandomValues = {
      'does nothing': (array) => array,
      'returns a new array': (array) => real(new Uint8Array(array.length)),
      'writes zeros': (array) => array.fill(0),
      'fills only the start': (array) => real(array.subarray(0, array.length - 16)),
    }[fault];
    const calls = {
      key: () => mlDsa44.generateKeyPair(),
      falconKey: () => falcon512.generateKeyPair(),
      largeKey: () => paperSchemes['GPV-Matrix-128-24'].generateKeyPair(),
      compositeKey: () => compositeSchemes['MLDSA44-Ed25519-SHA512'].generateKeyPair(),
      sign: () => mlDsa.sign('m'),
      stream: () => mlDsa.signStream(new Blob(['m'])),
      salt: () => falcon.sign('m'),
      presigner: () => createPresigner(glp, { capacity: 1 }),
      presigned: () => presigner.sign('m'),
      encrypt: () => mlDsa.export('pem', { passphrase: 'secret' }),
    };
    const outcome = async (call) => call();
    const outcomes = {};
    for (const [name, call] of Object.entries(calls)) {
      outcomes[name] = await outcome(call).then(
        () => 'no error',
        (error) => error.code,
      );
    }
    const deterministic = mlDsa.sign('m', { deterministic: true });
    crypto.getRandomValues = real;
    const works = [deterministic, mlDsa.sign('m')].map((s) => mlDsa.publicKey.verify(s, 'm'));
    return { outcomes, works };
  }, fault);

it.each(['does nothing', 'returns a new array', 'writes zeros', 'fills only the start'])(
  'refuses a generator that %s',
  async (fault) => {
    const { outcomes, works } = await outcomesUnder(fault);
    const refused = Object.keys(outcomes).map((name) => [name, 'RANDOMNESS_UNAVAILABLE']);
    expect(outcomes).toEqual(Object.fromEntries(refused));
    expect(works).toEqual([true, true]);
  },
);
