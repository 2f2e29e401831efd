// Uses keys through the public API, and then searches the whole wasm memory for their secrets.
// test/constant-time covers what only derives from a secret, and so cannot be searched for.
import { createHash } from 'node:crypto';
import { configure } from 'lattice-signatures';
import { createPresigner } from 'lattice-signatures/presign';
import { beforeEach, describe, expect, it } from 'vitest';
import { shippedText, wasmBuilds } from '../constant-time/shipped.js';
import { arraysMadeBy } from '../support/arrays.js';
import { everySet, failure, isDeterministic, pairFrom } from '../support/sets.js';
import { noteUnits, spy } from './spy.js';

export const seedFor = (label) => createHash('sha256').update(label).digest();

/** A suite for each of the sets on each backend that there is time for. `body(scheme, backend)` adds its tests. */
export function describeSets(names, body) {
  describe.each(wasmBuilds(names))('%s, %s', (name, backend) => {
    beforeEach(() => {
      configure({ simd: backend === 'simd' });
      spy.forget();
    });
    body(everySet[name], backend);
  });
}

export function expectNoSecrets() {
  expect(spy.secrets.size).toBeGreaterThan(2);
  expect(spy.found()).toEqual([]);
}

const PAINT = 0xa5;
const BLOCK = 4096;
const CLEAN_BLOCKS = [PAINT, 0].map((byte) => Buffer.alloc(BLOCK, byte));

/** How far below the stack's top the deepest byte lies that is neither paint nor zero. */
function depthOfTraces(stack) {
  // A large key takes thousands of calls, so only the few mixed blocks are read byte by byte.
  for (let start = 0; start < stack.length; start += BLOCK) {
    const block = stack.subarray(start, start + BLOCK);
    if (CLEAN_BLOCKS.some((clean) => clean.equals(block))) continue;
    const at = block.findIndex((byte) => byte !== PAINT && byte !== 0);
    if (at >= 0) return stack.length - start - at;
  }
  return 0;
}

/** Paints the stack before each call. Returns a list of how deep each left something, in bytes. */
export function watchStack(name, backend) {
  const size = Number(shippedText(name, backend).match(/\$__stack_pointer .*const (\d+)/)[1]);
  const depths = [];
  spy.around = (call, memory) => {
    const stack = Buffer.from(memory.buffer, 0, size).fill(PAINT);
    const status = call();
    depths.push(depthOfTraces(stack));
    return status;
  };
  return depths;
}

export function testDisposal(scheme, backend) {
  it('wipes the stack after each call, and the key on dispose', async () => {
    const depths = watchStack(scheme.name, backend);
    const { privateKey, publicKey } = await pairFrom(scheme, seedFor('one'));
    expect(privateKey.backend).toBe(backend);
    const signature = privateKey.sign('hedged');
    if (isDeterministic(scheme)) privateKey.sign('fixed', { deterministic: true });
    await privateKey.signStream(new Blob(['streamed']));
    if (!scheme.security.standard) {
      const [presigner, store] = await arraysMadeBy(() =>
        createPresigner(privateKey, { capacity: 2 }),
      );
      noteUnits(store);
      presigner.sign('presigned');
      expect(spy.found()).not.toContain('unit');
    }
    expect(depths.length).toBeGreaterThan(2);
    expect(Math.max(...depths)).toBe(0);
    expect(spy.found()).toContain('prepared key');

    privateKey.dispose();
    expectNoSecrets();
    expect(publicKey.verify(signature, 'hedged')).toBe(true);
  });
}

export function testFailures(scheme) {
  it('leaves nothing of a disposed key while another is in use', async () => {
    const first = await pairFrom(scheme, seedFor('first'));
    first.privateKey.sign('message');
    const ofFirst = new Map(spy.secrets);
    const second = await pairFrom(scheme, seedFor('second'));
    first.privateKey.sign('message');
    second.privateKey.sign('message');
    first.privateKey.dispose();
    expect(spy.found(ofFirst)).toEqual([]);
    expect(second.publicKey.verify(second.privateKey.sign('later'), 'later')).toBe(true);
    expect(spy.found(ofFirst)).toEqual([]);
    second.privateKey.dispose();
    expectNoSecrets();
  });

  it('leaves nothing of a key file that is refused', async () => {
    const { privateKey } = await scheme.generateKeyPair();
    const jwk = { ...privateKey.export('jwk'), priv: seedFor('stranger').toString('base64url') };
    privateKey.dispose();
    expect((await failure(() => scheme.importPrivateKey(jwk))).message).toMatch(/inconsistent/);
    expectNoSecrets();
  });

  it('leaves nothing of a key whose generation is given up', async () => {
    const controller = new AbortController();
    const { signal } = controller;
    // Aborting stops a key that takes several slices. Throwing stops one that is already made.
    spy.around = (call) => {
      controller.abort();
      return call();
    };
    const onProgress = () => signal.throwIfAborted();
    expect(await failure(() => scheme.generateKeyPair({ signal, onProgress }))).toBe(signal.reason);
    expectNoSecrets();
  });
}
