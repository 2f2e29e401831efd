// Neither a stalled reader nor a long command line holds the command up.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, constants, existsSync, openSync, writeSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { mlDsa44 } from 'lattice-signatures';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { onUnix } from '../support/platform.js';
import { CLI, failure, withKeys } from './command.js';

/** A descriptor of the named pipe, at which the next write blocks. */
function fill(path) {
  const filler = openSync(path, constants.O_RDWR | constants.O_NONBLOCK);
  onTestFinished(() => closeSync(filler));
  expect(() => {
    for (;;) writeSync(filler, Buffer.alloc(4096));
  }).toThrow(/EAGAIN/);
  return openSync(path, 'w');
}

it.each([
  ['sign --key key.pem a b', 'a.sig'],
  ['sign --key key.pem --json a', 'a.sig'],
  ['keygen --out k', 'k'],
  ['pubkey key.pem --out k', 'k'],
  ['convert key.pem --out k', 'k'],
])('ends at SIGTERM while its output is stalled: %s', onUnix, async (args, written) => {
  const { shell, path, spawnOptions } = await withKeys(mlDsa44);
  shell('mkfifo pipe');
  const full = fill(path('pipe'));
  const stdio = ['ignore', full, full];
  const child = spawn(process.execPath, [CLI, ...args.split(' ')], { ...spawnOptions, stdio });
  closeSync(full);
  onTestFinished(() => child.kill('SIGKILL'));
  await vi.waitUntil(() => existsSync(path(written)), 60_000);
  await setTimeout(200);
  child.kill('SIGTERM');
  const [, signal] = await once(child, 'exit', { signal: AbortSignal.timeout(10_000) });
  expect(signal).toBe('SIGTERM');
});

it('ends at SIGTERM while an error is stalled', onUnix, async () => {
  const { shell, path, spawnOptions } = await withKeys(mlDsa44);
  shell('mkfifo pipe');
  const full = fill(path('pipe'));
  const args = [CLI, 'sign', '--key', 'key.pem', 'a', 'missing'];
  const child = spawn(process.execPath, args, { ...spawnOptions, stdio: ['ignore', 'pipe', full] });
  closeSync(full);
  onTestFinished(() => child.kill('SIGKILL'));
  await once(child.stdout, 'data');
  await setTimeout(200);
  child.kill('SIGTERM');
  const [, signal] = await once(child, 'exit', { signal: AbortSignal.timeout(10_000) });
  expect(signal).toBe('SIGTERM');
});

describe('with a slow reader of both output and errors', onUnix, () => {
  // Long names, so that their lines are several times what a pipe holds.
  const names = Array.from({ length: 1000 }, (_, i) => `${'n'.repeat(200)}${i}`);
  const files = Object.fromEntries(names.map((name) => [name, name]));
  const numbers = (out) =>
    out
      .match(/^.*$/gm)
      .slice(0, -1)
      .map((line) => line.match(/\d+/)[0]);

  it.each(['sign', 'verify'])('%s keeps errors in their place', async (command) => {
    const { shell, write, privateKey } = await withKeys(mlDsa44);
    for (const name of names.filter((_, i) => i % 2)) {
      write(name, name);
      write(`${name}.sig`, privateKey.sign(name));
    }
    write('list', names.join(' '));
    const { out } = shell(`cli ${command} --key key.pem $(cat list) 2>&1 | (sleep 2; cat)`);
    expect(numbers(out)).toEqual(names.map((_, i) => `${i}`));
  });

  it('sign waits for the reader', async () => {
    const { shell } = await withKeys(mlDsa44, files);
    const last = `${names.at(-1)}.sig`;
    const reader = `(sleep 3; ls ${last}; cat > /dev/null; ls ${last})`;
    expect(shell(`cli sign --key key.pem missing n* 2>&1 | ${reader}`).out).toBe(`${last}\n`);
  });
});

it('refuses a named pipe that is listed twice, and does not wait for it', onUnix, async () => {
  const { shell, spawnOptions, run } = await withKeys(mlDsa44);
  shell('mkfifo pipe');
  const writer = spawn('sh', ['-c', 'echo once > pipe'], spawnOptions);
  onTestFinished(() => writer.kill());
  const result = run('sign --key key.pem pipe ./pipe', { timeout: 20_000 });
  expect(result).toMatchObject(failure(/read only once/));
});

// If the work grew with the square of a name's length, this would take hours.
it('reports a missing file whose name has a million folders', async () => {
  const { run } = await withKeys(mlDsa44);
  const hook = "process.argv.push('n/'.repeat(1_000_000));";
  expect(run('verify --key key.pub', { hook, timeout: 120_000 }).status).toBe(2);
});

describe('170,000 files', () => {
  // They are added inside the process, as some systems allow no command line so long.
  const hook = "for (let i = 0; i < 170_000; i++) process.argv.splice(-1, 0, 'a.sig');";

  it.each(['', ' --'])('are signed and verified: %j', async (dashes) => {
    const { run } = await withKeys(mlDsa44);
    expect(run(`sign --key key.pem${dashes} a b`, { hook }).status).toBe(0);
    expect(run(`verify --key key.pub${dashes} a b`, { hook })).toMatchObject({
      status: 0,
      out: 'a: valid\nb: valid\n',
    });
  });

  // On Windows only a pattern can give so many, and this command takes none.
  it('are too many for a command that takes one', onUnix, async () => {
    const { run } = await withKeys(mlDsa44);
    expect(run('pubkey key.pem', { hook })).toMatchObject(failure(/too many arguments/));
  });
});
