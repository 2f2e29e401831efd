// An exception that unwinds through wasm skips its epilogues, and with them the wiping.
import { describe, expect, it } from 'vitest';
import { inNode } from '../support/process.js';
import { sampleSets } from '../support/sets.js';

/**
 * In a process of its own. Makes each call at every depth near the end of the JavaScript stack,
 * until it fits. So it is cut short at each point where it can be.
 */
const afterOverflows = (name) =>
  inNode(async (name) => {
    const { watchInstances } = await load('./test/support/instances.js');
    const { everySet, seedOf } = await load('./test/support/sets.js');
    const { instances } = watchInstances();
    const scheme = everySet[name];
    const { privateKey, publicKey } = await scheme.generateKeyPair({ seed: seedOf(1) });
    const other = await scheme.generateKeyPair({ seed: seedOf(2) });
    const [raw, signature] = [publicKey.export('raw'), privateKey.sign('a')];
    // Verifying leaves public values on the stack, so it is cleared for each round.
    const stack = Buffer.from(instances[0].memory.buffer, 0, 1 << 20);
    const result = { overflows: 0, others: [], unwiped: 0 };
    const pending = [];
    const dive = (call) => {
      try {
        return dive(call);
      } catch {
        try {
          return call();
        } catch (error) {
          result.overflows++;
          if (error instanceof WebAssembly.RuntimeError) result.others.push(error.message);
          throw error;
        }
      }
    };
    for (let round = 0; round < 12; round++) {
      stack.fill(0);
      const made = dive(() => privateKey.sign('b'));
      result.unwiped += stack.some(Boolean);
      if (!publicKey.verify(made, 'b')) result.others.push('a wrong signature');
      if (!dive(() => publicKey.verify(signature, 'a'))) result.others.push('a wrong verdict');
      dive(() => other.privateKey.sign('c'));
      if (scheme.sizes.publicKey < 1e5)
        pending.push(dive(() => scheme.generateKeyPair()).catch(() => {}));
    }
    await Promise.all(pending);

    const pairs = [await scheme.generateKeyPair(), await scheme.generateKeyPair()];
    const [first, second] = pairs.map((pair) => Buffer.from(pair.publicKey.export('raw')));
    const sound = [{ privateKey, publicKey }, other, ...pairs].every((pair) =>
      pair.publicKey.verify(pair.privateKey.sign('d'), 'd'),
    );
    const same = Buffer.from(raw).equals(publicKey.export('raw'));
    return { ...result, sound, same, distinct: !first.equals(second) };
  }, name);

describe.each(sampleSets)('$name', ({ name }) => {
  it('goes on working after overflows of the stack, with none of its secrets left there', async () => {
    const { overflows, ...rest } = await afterOverflows(name);
    expect(overflows).toBeGreaterThan(100);
    expect(rest).toEqual({ others: [], unwiped: 0, sound: true, same: true, distinct: true });
  });
});

it('wipes the stack at once when an exception comes from the middle of signing', async () => {
  const outcome = await inNode(async () => {
    let memory;
    let armed = false;
    let usedMeanwhile;
    const stack = () => Buffer.from(memory.buffer, 0, 1 << 20);
    const { instantiate } = WebAssembly;
    WebAssembly.instantiate = async (module, { host }) => {
      const fetch = (...args) => {
        if (!armed) return host.fetch(...args);
        usedMeanwhile = stack().some(Boolean);
        throw new Error('planted');
      };
      const instance = await instantiate(module, { host: { ...host, fetch } });
      memory = instance.exports.memory;
      return instance;
    };
    const scheme = (await load('lattice-signatures/paper')).paperSchemes['BG-532'];
    const { privateKey, publicKey } = await scheme.generateKeyPair();
    stack().fill(0);
    armed = true;
    const { message } = await (async () => privateKey.sign('a'))().catch((error) => error);
    armed = false;
    const left = stack().some(Boolean);
    return [message, usedMeanwhile, left, publicKey.verify(privateKey.sign('a'), 'a')];
  });
  expect(outcome).toEqual(['planted', true, false, true]);
});
