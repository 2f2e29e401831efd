// The prompt and the progress bar, on a terminal that util-linux's `script` provides.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { importKey, mlDsa44 } from 'lattice-signatures';
import { expect, it } from 'vitest';
import { encrypted, PASSPHRASE } from '../key-files/samples.js';
import { describeNeeding, tool } from '../support/needs.js';
import { CLI, withKeys, workspace } from './command.js';

const script = tool('script', {
  accept: (path) => `${spawnSync(path, ['--version']).stdout}`.includes('util-linux'),
  label: "util-linux's script",
});

/** Runs a shell command in which `sign` is ours, and types an answer at each prompt. */
async function onTerminal({ spawnOptions: { cwd, env } }, command, answers = []) {
  const shell = `sign() { "$NODE" "$CLI" "$@"; }; ${command}`;
  const child = spawn(script.path, ['--quiet', '--return', '--command', shell, '/dev/null'], {
    cwd,
    timeout: 20_000,
    env: { ...env, SHELL: '/bin/sh', NODE: process.execPath, CLI },
  });
  let screen = '';
  child.stdout.on('data', (text) => {
    screen += text;
    if (screen.endsWith(': ') && answers.length > 0) child.stdin.write(answers.shift());
  });
  const [status] = await once(child, 'close');
  expect(child.killed, 'timed out').toBe(false);
  return { status, screen };
}

describeNeeding([script], 'on a terminal', () => {
  const typed = `${PASSPHRASE}\r`;

  it('asks twice for a new passphrase, and shows neither', async () => {
    const space = workspace();
    const { status, screen } = await onTerminal(space, 'sign keygen --encrypt --out k', [
      typed,
      typed,
    ]);
    expect([status, screen.includes('correct')]).toEqual([0, false]);
    expect((await importKey(space.read('k'), { passphrase: PASSPHRASE })).type).toBe('private');
  });

  it.each([
    ['differ', [typed, 'other\r']],
    ['No passphrase was typed', ['\x03']],
    ['is not UTF-8', [Buffer.from('caf\xe9s\r', 'latin1'), Buffer.from('caf\xe8s\r', 'latin1')]],
  ])('writes no key after "%s"', async (message, answers) => {
    const space = workspace();
    const result = await onTerminal(space, 'sign keygen --encrypt --out k', answers);
    expect(result).toEqual({ status: 2, screen: expect.stringContaining(message) });
    expect(space.list()).toEqual([]);
  });

  it('asks for the old passphrase and then the new one, to change it', async () => {
    const space = await withKeys(mlDsa44);
    space.write('locked', encrypted(space.privateKey.export('der')));
    const answers = [typed, 'new\r', 'new\r'];
    expect((await onTerminal(space, 'sign convert locked --encrypt --out k', answers)).status).toBe(
      0,
    );
    expect(await importKey(space.read('k'), { passphrase: 'new' })).toEqual(space.privateKey);
  });

  it('asks on the terminal while the message comes through a pipe', async () => {
    const space = await withKeys(mlDsa44);
    space.write('locked', encrypted(space.privateKey.export('der')));
    const result = await onTerminal(space, 'cat a | sign sign --key locked - > s', [typed]);
    expect(result.status).toBe(0);
    expect(space.publicKey.verify(space.read('s'), 'first')).toBe(true);
  });

  it('shows a bar during long work, and prints no raw signature', async () => {
    const space = await withKeys(mlDsa44);
    const slow = '(head -c 2000000 /dev/zero; sleep 1; cat a; sleep 0.3)';
    const { screen } = await onTerminal(space, `${slow} | sign sign --key key.pem --out s -`);
    expect(screen).toMatch(/\[-+\] 2 MB standard input/);
    const refused = await onTerminal(space, 'sign sign --key key.pem --out - a');
    expect(refused).toEqual({ status: 2, screen: expect.stringContaining('is binary') });
  });
});
