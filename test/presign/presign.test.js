import { inspect } from 'node:util';
import { glp1024, mlDsa44 } from 'lattice-signatures';
import { createPresigner } from 'lattice-signatures/presign';
import { beforeEach, describe, expect, it, vi } from 'vitest';
import { arraysMadeBy } from '../support/arrays.js';
import { inNode } from '../support/process.js';
import { everySet, failure, sampleSets, seedOf } from '../support/sets.js';
import { units } from './spy.js';

const presigning = sampleSets.filter((scheme) => scheme !== mlDsa44);
const codeOf = async (call) => (await failure(call)).code;
const isBlank = (bytes) => !bytes.some(Boolean);

beforeEach(() => Object.assign(units, { given: [], taken: [], afterTake: undefined }));

function expectNoUnitTwice() {
  const given = new Set(units.given);
  expect(given.size).toBe(units.given.length);
  expect(new Set(units.taken).size).toBe(units.taken.length);
  expect(units.taken.every((unit) => given.has(unit))).toBe(true);
}

it.each(
  Object.values(everySet).filter(
    ({ security, sizes }) => sizes.publicKey < 2e6 && !security.standard,
  ),
)(
  '$name makes ordinary signatures from its store, and without one once that is empty',
  async (scheme) => {
    const { privateKey, publicKey } = await scheme.generateKeyPair();
    const presigner = await createPresigner(privateKey, { capacity: 3 });
    expect(presigner.ready).toBe(3);
    for (let i = 0, after = 2; after > 0; i++) {
      if (units.taken.length === units.given.length) after--;
      const signature = presigner.sign(`${i}`, { context: 'c' });
      expect(publicKey.verify(signature, `${i}`, { context: 'c' })).toBe(true);
      expect(publicKey.verify(signature, `${i}`)).toBe(false);
      expect(i).toBeLessThan(30);
    }
    expect(presigner.ready).toBe(0);
    expectNoUnitTwice();
  },
);

describe.each(presigning)('$name', (scheme) => {
  it('uses no unit twice, even when the fresh bytes are always the same', async () => {
    const random = vi.spyOn(crypto, 'getRandomValues').mockImplementation((bytes) => bytes.fill(7));
    const pair = await scheme.generateKeyPair({ seed: seedOf(1) });
    const twin = await scheme.generateKeyPair({ seed: seedOf(1) });
    // Uses up the fresh bytes that were drawn before.
    for (let i = 0; i < 32; i++) pair.privateKey.sign('');
    const keys = [pair.privateKey, pair.privateKey, twin.privateKey];
    const presigners = await Promise.all(keys.map((key) => createPresigner(key, { capacity: 4 })));
    const signatures = [pair.privateKey.sign('same')];
    for (let round = 0; round < 3; round++) {
      for (const presigner of presigners) {
        for (const before = units.taken.length; presigner.ready > 3; ) {
          signatures.push(presigner.sign('same'));
          expect(units.taken.length).toBeGreaterThan(before);
        }
        await presigner.fill();
        units.afterTake = () => null.planted;
        expect(() => presigner.sign('same')).toThrow(TypeError);
        units.afterTake = undefined;
        const controller = new AbortController();
        const options = { signal: controller.signal, onProgress: () => controller.abort() };
        expect(await failure(() => presigner.fill(options))).toBe(controller.signal.reason);
        await Promise.all([presigner.fill(), presigner.fill()]);
        expect(presigner.ready).toBe(4);
      }
    }
    random.mockRestore();
    expectNoUnitTwice();
    expect(signatures.every((signature) => pair.publicKey.verify(signature, 'same'))).toBe(true);
    // A signature opens with its challenge or its salt. A store that runs out may repeat the first.
    const openings = signatures.map((signature) => signature.subarray(0, 16).join());
    expect(new Set(openings).size).toBeGreaterThan(7);
  });

  it('wipes each unit that it takes, and all of them with its key', async () => {
    const { privateKey } = await scheme.generateKeyPair();
    const [presigner, store] = await arraysMadeBy(() =>
      createPresigner(privateKey, { capacity: 20 }),
    );
    const size = store.length / units.given.length;
    const expectWiped = () => {
      const left = store.length - size * units.taken.length;
      expect(isBlank(store.subarray(left))).toBe(true);
      expect(isBlank(store.subarray(left - size, left))).toBe(false);
    };
    presigner.sign('a');
    expectWiped();
    units.afterTake = () => null.planted;
    expect(() => presigner.sign('a')).toThrow(TypeError);
    expectWiped();
    privateKey.dispose();
    expect(isBlank(store)).toBe(true);
    expect(presigner.ready).toBe(0);
    expect(await codeOf(() => presigner.sign('a'))).toBe('KEY_DISPOSED');
  });
});

describe('a presigner', async () => {
  const { privateKey, publicKey } = await glp1024.generateKeyPair();

  it('lasts for about its capacity', async () => {
    const presigner = await createPresigner(privateKey, { capacity: 400 });
    let count = 0;
    for (; presigner.ready > 0; count++) presigner.sign('a');
    expect(Math.abs(count - 400)).toBeLessThan(115); // six deviations
  });

  it('is never used by its key', async () => {
    await createPresigner(privateKey, { capacity: 2 });
    privateKey.sign('a');
    expect(units.taken).toEqual([]);
  });

  it('reports progress, lets timers run, and is wiped by an abort', async () => {
    const controller = new AbortController();
    const reports = [];
    const options = {
      capacity: 10_000,
      signal: controller.signal,
      onProgress(report) {
        reports.push(report);
        if (report.loaded > 0) setTimeout(() => controller.abort());
      },
    };
    const [error, store] = await arraysMadeBy(() =>
      failure(() => createPresigner(privateKey, options)),
    );
    expect(error).toBe(controller.signal.reason);
    expect(reports[0]).toEqual({ phase: 'presigning', loaded: 0, total: 10_000 });
    expect(units.given.length).toBeGreaterThan(0);
    expect(isBlank(store.subarray(0, 1e7))).toBe(true);
  });

  it.each(['presigner', 'key'])('stops filling when its %s is disposed', async (which) => {
    const key = (await glp1024.generateKeyPair()).privateKey;
    const [presigner, store] = await arraysMadeBy(() => createPresigner(key, { capacity: 5 }));
    presigner.sign('a');
    const onProgress = () => ({ presigner, key })[which][Symbol.dispose]();
    expect(await codeOf(() => presigner.fill({ onProgress }))).toBe('KEY_DISPOSED');
    expect(isBlank(store)).toBe(true);
    if (which === 'presigner') expect(key.publicKey.verify(key.sign('a'), 'a')).toBe(true);
  });

  it('shows nothing, and cannot be cloned', async () => {
    const presigner = await createPresigner(privateKey, { capacity: 1 });
    expect([JSON.stringify(presigner), structuredClone(presigner)]).toEqual(['{}', {}]);
    expect(inspect(presigner, { showHidden: true, depth: 9 })).not.toMatch(/Uint8Array/);
  });

  it.each([
    [
      'UNSUPPORTED',
      async () => createPresigner((await mlDsa44.generateKeyPair()).privateKey, { capacity: 1 }),
    ],
    ['WRONG_KEY_TYPE', () => createPresigner(publicKey, { capacity: 1 })],
    ['LIMIT_EXCEEDED', () => createPresigner(privateKey, { capacity: 1e6 })],
    ...[
      undefined,
      {},
      { capacity: 0 },
      { capacity: 1.5 },
      { capacity: '5' },
      { capacity: 1, size: 1 },
    ].map((options) => ['INVALID_ARGUMENT', () => createPresigner(privateKey, options)]),
    [
      'INVALID_ARGUMENT',
      async () =>
        (await createPresigner(privateKey, { capacity: 1 })).sign('a', { deterministic: true }),
    ],
  ])('refuses case %# as %s', async (code, call) => {
    expect(await codeOf(call)).toBe(code);
    expect(units.taken).toEqual([]);
  });
});

it('gives its memory back when it is dropped, while its key lives on', async () => {
  const held = await inNode(
    async () => {
      const { privateKey } = await (await load('lattice-signatures')).glp1024.generateKeyPair();
      const { createPresigner } = await load('lattice-signatures/presign');
      for (let i = 0; i < 5; i++) await createPresigner(privateKey, { capacity: 200 });
      for (let i = 0; i < 2; i++)
        await new Promise((resume) => setTimeout(resume, 20)).then(() => gc());
      privateKey.sign('a');
      return process.memoryUsage().arrayBuffers;
    },
    undefined,
    { flags: ['--expose-gc'] },
  );
  expect(held).toBeLessThan(15e6);
});

it('gives memory back during a loop that makes and drops many small ones', async () => {
  const held = await inNode(
    async () => {
      const { privateKey } = await (await load('lattice-signatures')).glp1024.generateKeyPair();
      const { createPresigner } = await load('lattice-signatures/presign');
      for (let i = 0; i < 5000; i++) await createPresigner(privateKey, { capacity: 1 });
      gc();
      gc();
      return process.memoryUsage().arrayBuffers;
    },
    undefined,
    { flags: ['--expose-gc'] },
  );
  expect(held).toBeLessThan(60e6);
});

it('draws for its units at the time, and not from bytes that a clone of the process would have', async () => {
  const { privateKey } = await glp1024.generateKeyPair();
  const random = vi.spyOn(crypto, 'getRandomValues');
  while (random.mock.calls.length === 0) privateKey.sign('');
  await createPresigner(privateKey, { capacity: 1 });
  expect(random.mock.calls.length).toBe(2);
  random.mockRestore();
});

it('gives the event loop its turn however many fills overlap', async () => {
  const { privateKey } = await glp1024.generateKeyPair();
  const presigner = await createPresigner(privateKey, { capacity: 100 });
  while (presigner.ready > 0) presigner.sign('');
  // A clock that each unit moves on by a millisecond.
  const start = Date.now() - units.given.length;
  const clock = vi.spyOn(Date, 'now').mockImplementation(() => start + units.given.length);
  const counts = [units.given.length];
  let filling = true;
  const fills = Promise.all(Array.from({ length: 10 }, () => presigner.fill())).finally(() => {
    filling = false;
  });
  while (filling) counts.push(await new Promise(setImmediate).then(() => units.given.length));
  await fills;
  clock.mockRestore();
  expect(Math.max(...counts.slice(1).map((count, i) => count - counts[i]))).toBeLessThan(100);
});

it('tops up without waiting for a timer, however long ago it last filled', async () => {
  const { privateKey } = await glp1024.generateKeyPair();
  const clock = vi.spyOn(Date, 'now').mockReturnValue(0);
  const presigner = await createPresigner(privateKey, { capacity: 2 });
  presigner.sign('');
  clock.mockReturnValue(60_000);
  const filled = presigner.fill();
  clock.mockRestore();
  expect(presigner.ready).toBe(2);
  await filled;
});

it('gives no presigner after an abort or a dispose that came before it was ready', async () => {
  const { privateKey } = await glp1024.generateKeyPair();
  const controller = new AbortController();
  const aborted = createPresigner(privateKey, { capacity: 1, signal: controller.signal });
  controller.abort('late');
  expect(await failure(() => aborted)).toBe('late');
  const orphan = createPresigner(privateKey, { capacity: 1 });
  privateKey.dispose();
  expect(await codeOf(() => orphan)).toBe('KEY_DISPOSED');
});
