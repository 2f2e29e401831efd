import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { catalog } from '../../bench/catalog.ts';
import { openNative } from '../../bench/runners/native.ts';
import { root } from '../../scripts/modules.ts';
import { buildNative, TIMING } from '../../scripts/native.ts';
import { canBuild, hostBackend } from '../backends/support.js';
import { describeNeeding } from '../support/needs.js';

const [glp] = catalog;

describeNeeding([canBuild(hostBackend)], 'the native programs', () => {
  const firstOfEachModule = catalog.filter(({ index }) => index === 0);

  it.each(firstOfEachModule)('$set: eBATS makes what the package accepts', async (entry) => {
    const { scheme, module } = entry;
    const { path } = await buildNative(module, hostBackend, {
      main: ['test/bench/ebats.c', 'native-bench/ebats.c'],
    });
    const lines = execFileSync(path, ['0'], { encoding: 'utf8', maxBuffer: 1e8 }).split('\n');
    const [secret, encoded, signed] = lines.map((line) => Buffer.from(line, 'hex'));
    const { publicKey } = await scheme.importPrivateKey(secret);
    const split = scheme.sizes.signature;
    const end =
      entry.set === 'Falcon-512' ? signed.findLastIndex((byte, i) => i < split && byte) + 1 : split;
    expect(encoded.equals(publicKey.export('raw'))).toBe(true);
    expect(publicKey.verify(signed.subarray(0, end), signed.subarray(split))).toBe(true);
  });

  it('signs with its own key again after making others', async () => {
    const runner = await openNative(glp, hostBackend, 4);
    try {
      for (const operation of [...runner.calls, 'verify']) {
        expect((await runner.time(operation, 9)).milliseconds).toBeGreaterThan(0);
      }
    } finally {
      await runner.end();
    }
  });

  it('is not timed if its answer is wrong', async () => {
    // The same set, but with another purpose for its masks.
    const copy = join(root, 'build/impostor');
    cpSync(join(root, 'wasm-src'), copy, { recursive: true });
    const header = join(copy, 'hash/domain.h');
    writeFileSync(header, readFileSync(header, 'utf8').replace('MASK = 6', 'MASK = 99'));
    const impostor = { ...glp, module: { ...glp.module, source: join(copy, glp.module.source) } };
    await expect(openNative(impostor, hostBackend, 4)).rejects.toThrow(/the wasm's answer/);
  });

  it.each([[[]], [['x', '1']], [['7', '1']]])('refuses %j', async (args) => {
    const { path } = await buildNative(glp.module, hostBackend, { main: TIMING });
    const { status, stderr } = spawnSync(path, args, { encoding: 'utf8' });
    expect(status).toBe(2);
    expect(stderr).toMatch(/PROGRAM SET|no such set/);
  });
});

describeNeeding([canBuild('neon')], 'NEON', () => {
  it.skipIf(process.arch === 'arm64')('is never timed under emulation', async () => {
    await expect(openNative(glp, 'neon', 4)).rejects.toThrow(/emulated/);
  });
});
