// A file that changes while it is read gets neither a verdict nor a signature.
import { utimesSync } from 'node:fs';
import { mlDsa44 } from 'lattice-signatures';
import { describe, expect, it } from 'vitest';
import { onUnix } from '../support/platform.js';
import { withKeys } from './command.js';

/** Runs `change` once, when the command has read the first bytes of the message. */
const onFirstRead = (change) => `
  const { read, readSync } = fs;
  const { promisify } = process.getBuiltinModule('node:util');
  function after(buffer, bytesRead) {
    if (bytesRead === 5 && String.fromCharCode(...buffer.subarray(0, 5)) === 'first') { ${change}; }
    return bytesRead;
  }
  fs.readSync = (...args) => after(args[1], readSync(...args));
  fs.read[promisify.custom] = async (...args) => {
    const count = await new Promise((resolve) => read(...args, (_, count) => resolve(count)));
    return { bytesRead: after(args[1], count), buffer: args[1] };
  };`;

async function signedFile() {
  const space = await withKeys(mlDsa44, { other: 'other' });
  space.write('s', space.privateKey.sign('first'));
  for (const name of ['a', 'other']) utimesSync(space.path(name), 1000, 1000);
  return space;
}

function expectChanged({ status, out }, files) {
  expect([status, JSON.parse(out).results[0].error?.code]).toEqual([2, 'FILE_CHANGED']);
  expect(files).not.toContain('new.sig');
}

describe.each(['sign --key key.pem --out new.sig', 'verify --key key.pub --signature s'])(
  '%s',
  (command) => {
    it.each([
      ['moved aside', 'a', "fs.renameSync('a', 'old'); fs.copyFileSync('other', 'a')"],
      ['cut short', 'a', "fs.truncateSync('a', 2); fs.utimesSync('a', 1000, 1000)"],
      ['backdated', 'a', "fs.writeFileSync('a', 'FIRST'); fs.utimesSync('a', 1000, 1000)"],
      ['backdated', '-', "fs.writeFileSync('a', 'FIRST'); fs.utimesSync('a', 1000, 1000)"],
    ])('is FILE_CHANGED for a file that is %s: %s', async (_, file, change) => {
      const { run, list } = await signedFile();
      const stdin = file === '-' ? 'a' : undefined;
      expectChanged(run(`${command} --json ${file}`, { hook: onFirstRead(change), stdin }), list());
    });

    // Windows has no such pipes, and need not let an open file be removed or replaced.
    it.each([
      ['removed', 'a', "fs.rmSync('a')"],
      ['renamed over', 'a', "fs.renameSync('other', 'a')"],
      ['pointed elsewhere', 'link', "fs.rmSync('link'); fs.symlinkSync('other', 'link')"],
      ['renamed over', 'pipe', "fs.renameSync('other', 'pipe')"],
    ])('is FILE_CHANGED for a file that is %s: %s', onUnix, async (_, file, change) => {
      const { shell, list } = await signedFile();
      const before = file === 'pipe' ? 'mkfifo pipe; cat a > pipe &' : 'ln -s a link;';
      expectChanged(shell(`${before} cli ${command} --json ${file}`, onFirstRead(change)), list());
    });

    it(
      'takes a link, a pipe by any name, and a named pipe that its writer removes',
      onUnix,
      async () => {
        const { shell } = await signedFile();
        const script = `set -e; ln -s a link; cli ${command} link; cat a | cli ${command} /dev/stdin
        cli ${command} /dev/stdin < a; mkfifo pipe; cat a > pipe & cli ${command} pipe`;
        const hook = onFirstRead("fs.rmSync('pipe', { force: true })");
        expect(shell(script, hook)).toMatchObject({ status: 0, err: '' });
      },
    );
  },
);

it('tells files apart whose ids are too large for a number', async () => {
  const { run } = await withKeys(mlDsa44, { 'a.sig': '' });
  const hook = `for (const name of ['statSync', 'lstatSync', 'fstatSync']) {
    const stat = fs[name];
    fs[name] = (...args) => {
      const stats = stat(...args);
      if (stats) stats.ino += args[1]?.bigint ? 2n ** 200n : 2 ** 200;
      return stats;
    };
  }`;
  expect(run('sign --key key.pem a', { hook })).toMatchObject({ status: 0, err: '' });
});
