// Runs the built command in a folder of its own.
import { spawnSync } from 'node:child_process';
import {
  closeSync,
  mkdtempSync,
  openSync,
  readdirSync,
  readFileSync,
  writeFileSync,
} from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { projectRoot } from '../support/needs.js';

export const CLI = join(projectRoot, 'dist/cli.js');

const inherited = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !name.startsWith('LATTICE_SIGN_')),
  ),
  // Node's pipes change no bytes. Only Windows asks.
  LATTICE_SIGN_BINARY_PIPES: '1',
  // Node 22.12 calls its own Ed25519 experimental, on standard error.
  NODE_OPTIONS: '--disable-warning=ExperimentalWarning',
};

export const failure = (message) => ({ status: 2, err: expect.stringMatching(message) });

/** Node's option to run `code` before the command. It may replace the members of `fs`. */
function preload(code) {
  const hook = `import fs from 'node:fs';
    import { syncBuiltinESMExports } from 'node:module';
    ${code}
    syncBuiltinESMExports();`;
  return `--import=data:text/javascript,${encodeURIComponent(hook)}`;
}

/** A folder that holds `files` and lasts for one test. */
export function workspace(files = {}) {
  const cwd = mkdtempSync(join(tmpdir(), 'lattice-sign-'));
  onTestFinished(() => rm(cwd, { recursive: true, maxRetries: 5 }));
  const path = (name) => join(cwd, name);
  const write = (name, data) => writeFileSync(path(name), data);
  for (const [name, data] of Object.entries(files)) write(name, data);

  /** `args` is a list, or words with spaces between them. */
  function exec(program, args, { env, ...options } = {}) {
    const list = Array.isArray(args) ? args : args.split(' ');
    const settings = { cwd, env: { ...inherited, ...env }, maxBuffer: 2 ** 28, ...options };
    const { status, signal, stdout, stderr } = spawnSync(program, list, settings);
    return { status, signal, bytes: stdout, out: `${stdout}`, err: `${stderr}` };
  }

  /** Runs `hook` first. `stdin` and `stdout` name files, as after a shell's < and >. */
  function run(args, { hook, flags = [], stdin, stdout, ...options } = {}) {
    const words = Array.isArray(args) ? args : args.split(' ');
    const stdio = [
      stdin ? openSync(path(stdin)) : 'pipe',
      stdout ? openSync(path(stdout), 'w') : 'pipe',
      'pipe',
    ];
    try {
      const before = hook ? [...flags, preload(hook)] : flags;
      return exec(process.execPath, [...before, CLI, ...words], { stdio, ...options });
    } finally {
      for (const fd of stdio) if (fd !== 'pipe') closeSync(fd);
    }
  }

  return {
    spawnOptions: { cwd, env: inherited },
    path,
    write,
    read: (name) => readFileSync(path(name)),
    list: () => readdirSync(cwd).sort(),
    exec,
    run,
    /** A Unix shell command, in which `cli` is ours, and runs `hook` first. */
    shell: (command, hook) =>
      exec('sh', ['-c', `cli() { "$NODE" $HOOK "$CLI" "$@"; }; ${command}`], {
        env: { NODE: process.execPath, CLI, HOOK: hook ? preload(hook) : '' },
        timeout: 120_000,
      }),
    /** Runs `after` each time that the command has written a file. */
    runWithWriteHook(after, args) {
      const hook = `const write = fs.writeFileSync;
        fs.writeFileSync = (...args) => { write(...args); ${after}; };`;
      return run(args, { hook, timeout: 60_000, killSignal: 'SIGKILL' });
    },
  };
}

/** A key pair as key.pem and key.pub, and two messages. */
export async function withKeys(scheme, files = {}) {
  const { privateKey, publicKey } = await scheme.generateKeyPair();
  const keys = { 'key.pem': privateKey.export('pem'), 'key.pub': publicKey.export('pem') };
  return { privateKey, publicKey, ...workspace({ ...keys, a: 'first', b: 'second', ...files }) };
}
