// Hosts that differ from the usual. Each case has a process of its own, since loading happens once.
import { configure, glp1024 } from 'lattice-signatures';
import { describe, expect, it } from 'vitest';
import { ERROR_ATTEMPTS, ERROR_MEMORY, ERROR_VECTORS } from '../../ts/generated/abi.ts';
import { inNode, run } from '../support/process.js';
import { isDeterministic, sampleSets, seedOf } from '../support/sets.js';

describe.each(sampleSets)('$name', (scheme) => {
  it('runs keys of both backends side by side', async () => {
    const pairs = [];
    for (const simd of [false, true]) {
      configure({ simd });
      pairs.push(await scheme.generateKeyPair({ seed: seedOf(3) }));
    }
    expect(pairs.map(({ publicKey }) => publicKey.backend)).toEqual(['scalar', 'simd']);
    const deterministic = isDeterministic(scheme);
    const [a, b] = pairs.map(({ privateKey }) => privateKey.sign('hello', { deterministic }));
    expect(pairs[1].publicKey.verify(a, 'hello') && pairs[0].publicKey.verify(b, 'hello')).toBe(
      true,
    );
    if (deterministic) expect(a).toEqual(b);
  });
});

/** Makes a key twice on a host with the given fault, and tells what came of each try. */
const onHost = (fault) =>
  inNode(
    async ([fault, abi]) => {
      const { watchInstances } = await load('./test/support/instances.js');
      const watcher = watchInstances();
      const once = (object, name, standIn) => {
        const real = object[name];
        object[name] = () => {
          object[name] = real;
          return standIn();
        };
      };
      const raise = (error) => () => {
        throw error;
      };
      const first = (standIns) => () => (watcher.instances.length === 1 ? standIns : {});
      const faults = {
        none() {},
        'no SIMD': () => once(WebAssembly, 'validate', () => false),
        'wrong SIMD': () => (watcher.alter = first({ setup: () => abi.ERROR_VECTORS })),
        'all wrong': () => (watcher.alter = () => ({ setup: () => abi.ERROR_VECTORS })),
        'setup refused': () => (watcher.alter = first({ setup: () => abi.ERROR_MEMORY })),
        'no address space': () => once(WebAssembly, 'instantiate', raise(new RangeError('memory'))),
        'compile refused': () =>
          once(WebAssembly, 'compile', raise(new WebAssembly.CompileError())),
        'no randomness': () => once(crypto, 'getRandomValues', raise(new Error('none'))),
        'attempts run out': () => (watcher.alter = () => ({ sign: () => abi.ERROR_ATTEMPTS })),
      };
      faults[fault]();
      const { glp1024 } = await load('lattice-signatures');
      const outcomes = [];
      for (let i = 0; i < 2; i++) {
        try {
          const { privateKey, publicKey } = await glp1024.generateKeyPair();
          outcomes.push(publicKey.verify(privateKey.sign('a'), 'a') && publicKey.backend);
        } catch (error) {
          outcomes.push(error.code);
        }
      }
      return [...outcomes, watcher.instances.length];
    },
    [fault, { ERROR_VECTORS, ERROR_MEMORY, ERROR_ATTEMPTS }],
  );

it.each([
  ['none', ['simd', 'simd', 1]],
  ['no SIMD', ['scalar', 'scalar', 1]],
  ['wrong SIMD', ['scalar', 'scalar', 2]],
  ['all wrong', ['WASM_UNAVAILABLE', 'WASM_UNAVAILABLE', 4]],
  ['setup refused', ['OUT_OF_MEMORY', 'simd', 2]],
  ['no address space', ['OUT_OF_MEMORY', 'simd', 1]],
  ['compile refused', ['WASM_UNAVAILABLE', 'simd', 1]],
  ['no randomness', ['RANDOMNESS_UNAVAILABLE', 'simd', 1]],
  ['attempts run out', ['ATTEMPTS_EXHAUSTED', 'ATTEMPTS_EXHAUSTED', 1]],
])('a host with the fault "%s" gives %j', async (fault, outcomes) => {
  expect(await onHost(fault)).toEqual(outcomes);
});

it('never signs without fresh bytes once the generator fails', async () => {
  const { privateKey } = await glp1024.generateKeyPair();
  crypto.getRandomValues = () => {
    throw new Error('none');
  };
  try {
    const signMany = () => Array.from({ length: 33 }, () => privateKey.sign('a'));
    expect(signMany).toThrow(/getRandomValues/);
    expect(() => privateKey.sign('a')).toThrow(/getRandomValues/);
  } finally {
    delete crypto.getRandomValues;
  }
});

it('refuses a key that does not fit in memory, and other keys go on working', async () => {
  const outcome = await inNode(
    async () => {
      const { glp1024, gpvMatrix1024 } = await load('lattice-signatures');
      const { privateKey, publicKey } = await glp1024.generateKeyPair();
      const { code } = await gpvMatrix1024.generateKeyPair().catch((error) => error);
      return [code, publicKey.verify(privateKey.sign('a'), 'a')];
    },
    undefined,
    { flags: ['--wasm-max-mem-pages=1024'] },
  );
  expect(outcome).toEqual(['OUT_OF_MEMORY', true]);
});

describe.runIf(process.platform === 'linux')('under a limit on its address space', () => {
  const script = `import('lattice-signatures/ml-dsa')
    .then(({ mlDsa65 }) => mlDsa65.generateKeyPair())
    .then(() => console.log('made'), ({ message }) => console.log(message))`;
  const limited = (...flags) =>
    run('sh', [
      '-c',
      'ulimit -v 8000000; exec "$@"',
      'sh',
      process.execPath,
      ...flags,
      '-e',
      script,
    ]);

  it('Node makes a key, or is told the flag with which it does', async () => {
    expect(await limited()).toMatch(/^made|address space.*--disable-wasm-trap-handler/);
    expect(await limited('--disable-wasm-trap-handler')).toBe('made\n');
  });
});

it('leaves globals and process listeners as they were', async () => {
  const [before, after] = await inNode(async () => {
    const shared = [
      globalThis,
      Symbol,
      crypto,
      crypto.subtle,
      Error,
      Uint8Array.prototype,
      Object.prototype,
    ];
    const state = () => [
      ...shared.map((object) => Reflect.ownKeys(object).map(String)),
      process.eventNames().map((name) => [String(name), process.listenerCount(name)]),
    ];
    // Node adds symbols of its own when these are first touched.
    new Response(new Blob([]).stream());
    const before = state();
    const { bg912, importKey } = await load('lattice-signatures');
    const { createPool } = await load('lattice-signatures/pool');
    await load('lattice-signatures/webcrypto');
    const { privateKey } = await bg912.generateKeyPair();
    const pool = await createPool({ size: 1 });
    await pool.sign(await importKey(privateKey.export('pem')), 'a');
    await pool.close();
    return [before, state()];
  });
  expect(after).toEqual(before);
});

it('works where Promise is not the class of native promises, as under zone.js', async () => {
  const result = await inNode(async () => {
    globalThis.Promise = class extends Promise {};
    const { glp1024, mlDsa44, mlDsa65 } = await load('lattice-signatures');
    const { compositeSchemes } = await load('lattice-signatures/composite');
    const { privateKey } = await compositeSchemes['MLDSA44-Ed25519-SHA512'].generateKeyPair();
    const message = new Uint8Array(2000);
    const item = { publicKey: new Uint8Array(2688), signature: message, message };
    return [
      (await mlDsa65.importPrivateKey(new Uint8Array(32))).type,
      (await mlDsa44.generateKeyPair()).publicKey.type,
      await glp1024.verifyBatch([item]),
      await privateKey.publicKey.verifyAsync(await privateKey.signAsync(message), message),
    ];
  });
  expect(result).toEqual(['private', 'public', [false], true]);
});

describe('a failure to load names its own cause', () => {
  const messageOn = (flags, before = '') =>
    inNode(
      async (before) => {
        await load(`data:text/javascript,${before}`);
        for (const entry of ['', '/composite', '/pool']) await load(`lattice-signatures${entry}`);
        const { mlDsa65 } = await load('lattice-signatures');
        return mlDsa65.generateKeyPair().catch(({ code, message }) => `${code} ${message}`);
      },
      before,
      { flags },
    );

  it('in an engine without WebAssembly', async () => {
    expect(await messageOn(['--jitless'])).toMatch(
      /^WASM_UNAVAILABLE .* engine has no WebAssembly/,
    );
  });

  it('without TextEncoder, which importing does not need', async () => {
    expect(await messageOn([], 'delete globalThis.TextEncoder')).toBe(
      'WASM_UNAVAILABLE The WebAssembly of ML-DSA-65 did not load. Cause: ReferenceError: TextEncoder is not defined',
    );
  });
});
