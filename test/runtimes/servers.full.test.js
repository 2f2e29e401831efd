import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { glp1024, mlDsa65 } from 'lattice-signatures';
import { expect, it } from 'vitest';
import { describeNeeding, projectRoot, tool } from '../support/needs.js';
import { run } from '../support/process.js';
import { extras, requireExtra, useProject } from './project.js';
import { startWorkerd } from './workerd.js';

const project = useProject();
const env = { ...process.env, DENO_NO_UPDATE_CHECK: '1', DO_NOT_TRACK: '1' };
const resultOf = async (program, args, cwd) => JSON.parse(await run(program, args, { cwd, env }));

for (const [name, host, args] of [
  ['this Node', { path: process.execPath }, []],
  ['Node 26', tool('node26'), []],
  ['Deno', tool('deno'), ['run', '--allow-read']],
  ['Bun', tool('bun'), ['--no-install']],
]) {
  describeNeeding([host], name, () => {
    it('signs with the installed tarball, and in a pool', async () => {
      project.check(await resultOf(host.path, [...args, 'server.js'], project.cwd), 'package');
    });
  });
}

const [qemu, armNode] = [tool('qemu-aarch64'), tool('node-arm64')];

describeNeeding([qemu, armNode], "Arm's Node, under qemu", () => {
  it('signs with the installed tarball, and in a pool', { timeout: 600_000 }, async () => {
    const args = ['-L', '/usr/aarch64-linux-gnu', armNode.path, 'server.js'];
    project.check(await resultOf(qemu.path, args, project.cwd), 'package');
  });
});

it.each([
  ['esm', 'server.mjs'],
  ['cjs', 'server.cjs'],
])('a server bundle (%s) runs away from node_modules', async (format, name) => {
  const outfile = join(project.outside('deployed'), name);
  const entryPoints = [join(project.cwd, 'server.js')];
  await build({ entryPoints, outfile, bundle: true, platform: 'node', format, logLevel: 'error' });
  project.check(
    await resultOf(process.execPath, [outfile], project.outside('deployed')),
    'derived',
  );
});

describeNeeding([extras], 'jsdom', () => {
  it("lends its arrays and its signal to the package's calls", async () => {
    const { window } = new (requireExtra('jsdom').JSDOM)('', { runScripts: 'outside-only' });
    const foreign = (bytes) => window.Uint8Array.from(bytes);
    expect(foreign([1])).not.toBeInstanceOf(Uint8Array);
    const { signal } = new window.AbortController();
    const { privateKey } = await glp1024.generateKeyPair({
      seed: foreign(new Uint8Array(32)),
      signal,
    });
    const publicKey = await glp1024.importPublicKey(
      foreign(privateKey.publicKey.export('der')).buffer,
    );
    expect(publicKey.verify(foreign(privateKey.sign(foreign([97]))), 'a')).toBe(true);
  });
});

describeNeeding([extras], 'workerd', () => {
  it('signs with the installed tarball', async () => {
    const args = ['workerd.js', '--name', 'test', '--compatibility-date', '2026-01-01'];
    const url = await startWorkerd({ cwd: project.cwd, args, outdir: project.outside('workerd') });
    project.check(await (await fetch(url)).json(), 'derived');
  });

  it('runs the verifying service of examples/', async () => {
    const cwd = join(project.cwd, 'verify-service');
    cpSync(join(projectRoot, 'examples/verify-service'), cwd, { recursive: true });
    const { privateKey, publicKey } = await mlDsa65.generateKeyPair();
    const variables = { PUBLIC_KEY: publicKey.export('pem') };
    const url = await startWorkerd({ cwd, outdir: project.outside('service'), variables });
    const post = async (body, signature) => {
      const response = await fetch(url, {
        method: 'POST',
        body,
        headers: signature && { 'x-signature': signature },
      });
      return [response.status, await response.json()];
    };
    const signed = (body) => Buffer.from(privateKey.sign(body)).toString('base64');
    const bodies = ['', 'hello', 'a'.repeat(3e6)];
    const answers = await Promise.all(bodies.map((body) => post(body, signed(body))));
    expect(answers).toEqual(bodies.map(() => [200, { valid: true }]));
    expect(await post('hellO', signed('hello'))).toEqual([200, { valid: false }]);
    expect(await post('hello', 'AAAA')).toEqual([200, { valid: false }]);
    expect((await post('hello', '*'))[0]).toBe(400);
    expect((await post('hello'))[0]).toBe(400);
    expect((await fetch(url)).status).toBe(405);
  });
});
