// Small files are read at once, and several large ones are hashed on threads. Neither may show.
import { truncateSync } from 'node:fs';
import { falcon512, glp1024, mlDsa44 } from 'lattice-signatures';
import { compositeSchemes } from 'lattice-signatures/composite';
import { describe, expect, it } from 'vitest';
import { onUnix } from '../support/platform.js';
import { patterned } from '../support/sets.js';
import { withKeys } from './command.js';

const MEBIBYTE = 1 << 20;
const SIZES = {
  long: 12 * MEBIBYTE + 1,
  empty: 0,
  short: 4 * MEBIBYTE,
  justSmall: MEBIBYTE - 1,
  justLarge: MEBIBYTE,
  third: 4 * MEBIBYTE + 77,
  tiny: 5,
  last: 5 * MEBIBYTE,
};
const NAMES = Object.keys(SIZES);
const files = Object.fromEntries(
  NAMES.map((name) => [name, Buffer.alloc(SIZES[name], `${name}${patterned(100)}`)]),
);

/** Says on standard error how many files went to threads. */
const onThread = (before = '') => `
  const { Worker } = process.getBuiltinModule('node:worker_threads');
  const { postMessage } = Worker.prototype;
  let handed = 0;
  Worker.prototype.postMessage = function (request) {
    if (request?.sponge) { handed++; ${before}; }
    postMessage.call(this, request);
  };
  process.on('exit', () => fs.writeSync(2, 'handed ' + handed));`;

const firstWords = (out) => out.match(/^\w+: \w+/gm);
const composite = compositeSchemes['MLDSA44-Ed25519-SHA512'];

describe.each([mlDsa44, falcon512, glp1024, composite])('$name', (scheme) => {
  it('signs and verifies files of mixed sizes, and reports in their order', async () => {
    const { run, read, write, publicKey } = await withKeys(scheme, files);
    const context = scheme.features.context ? 'release' : '';
    const command = (...words) =>
      run([...words, '--context', context, ...NAMES], { hook: onThread() });
    const err = scheme === composite ? 'handed 0' : 'handed 4';

    const signed = command('sign', '--key', 'key.pem');
    expect([signed.status, signed.err]).toEqual([0, err]);
    expect(firstWords(signed.out)).toEqual(NAMES.map((name) => `${name}: signed`));
    for (const name of NAMES) {
      const source = new Blob([files[name]]);
      expect(await publicKey.verifyStream(read(`${name}.sig`), source, { context }), name).toBe(
        true,
      );
    }

    const spoilt = ['short', 'justSmall'];
    for (const name of spoilt) write(name, Buffer.from(files[name]).fill(0, SIZES[name] - 1));
    const verified = command('verify', '--key', 'key.pub');
    expect([verified.status, verified.err]).toEqual([1, err]);
    expect(firstWords(verified.out)).toEqual(
      NAMES.map((name) => `${name}: ${spoilt.includes(name) ? 'INVALID' : 'valid'}`),
    );
  });
});

async function signedFiles() {
  const space = await withKeys(mlDsa44, files);
  for (const name of NAMES) space.write(`${name}.sig`, space.privateKey.sign(files[name]));
  return space;
}

const outcomes = ({ out }) =>
  JSON.parse(out).results.map(({ valid, error }) => error?.code ?? valid);

it("finds the keyring's key for each, and goes on past a file that is missing", async () => {
  const { run, write, read } = await signedFiles();
  const other = await mlDsa44.generateKeyPair();
  write('ring', read('key.pub') + other.publicKey.export('pem'));
  write('third.sig', other.privateKey.sign(files.third));
  const { out } = run([
    'verify',
    '--json',
    '--keyring',
    'ring',
    'long',
    'missing',
    ...NAMES.slice(1),
  ]);
  const found = JSON.parse(out).results.map(({ key, error }) => key?.position ?? error.code);
  expect(found).toEqual([1, 'ENOENT', 1, 1, 1, 1, 2, 1, 1]);
});

it('gives no verdict on a file that changes, or cannot be read, while a thread has it', async () => {
  const { run } = await signedFiles();
  const hook = onThread(
    "if (handed === 1) fs.appendFileSync('long', 'more'); if (handed === 2) request.fd = 999",
  );
  const result = run(['verify', '--json', '--key', 'key.pub', ...NAMES], { hook });
  expect(outcomes(result)).toEqual(['FILE_CHANGED', true, 'EBADF', true, true, true, true, true]);
});

it('writes no signature ahead of a file that Ctrl-C cuts short', onUnix, async () => {
  const { run, list } = await withKeys(mlDsa44, files);
  const before = list();
  // The thread never gets its file, as if that were endless.
  const hook = onThread("setTimeout(() => process.kill(process.pid, 'SIGINT'), 500); return");
  const { signal, out } = run('sign --key key.pem a long b tiny empty', { hook });
  expect([signal, firstWords(out)]).toEqual(['SIGINT', ['a: signed']]);
  expect(list()).toEqual([...before, 'a.sig'].sort());
});

it('reports on a large file while the next, a named pipe, has no writer', onUnix, async () => {
  const { shell, write, privateKey } = await signedFiles();
  write('pipe.sig', privateKey.sign('late\n'));
  const reader = '(read -r line; echo "$line"; echo late > pipe; cat)';
  const { out } = shell(`mkfifo pipe; cli verify --key key.pub long pipe empty | ${reader}`);
  expect(out).toBe('long: valid\npipe: valid\nempty: valid\n');
});

it('reads all of a file that is longer than it says', async () => {
  const { run } = await signedFiles();
  const hook = `for (const name of ['statSync', 'fstatSync']) {
    const stat = fs[name];
    fs[name] = (...args) => Object.assign(stat(...args), args[1]?.bigint && { size: 0n });
  }`;
  expect(run('verify --key key.pub short', { hook }).out).toBe('short: valid\n');
});

it("does without threads where Node's permission model forbids them", async () => {
  const { run } = await signedFiles();
  const model = process.allowedNodeEnvironmentFlags.has('--permission') ? '' : 'experimental-';
  const flags = [`--${model}permission`, '--allow-fs-read=*'];
  const result = run(['verify', '--json', '--key', 'key.pub', ...NAMES], { flags });
  expect(outcomes(result)).toEqual(NAMES.map(() => true));
});

it.runIf(process.platform === 'linux').each(['-v 4000000', '-n 28'])(
  'does without threads under ulimit %s',
  async (limit) => {
    const { shell } = await signedFiles();
    const command = `"$NODE" --disable-wasm-trap-handler "$CLI" verify --json --key key.pub`;
    const result = shell(`ulimit ${limit}; ${command} ${NAMES.join(' ')}`);
    expect(outcomes(result)).toEqual(NAMES.map(() => true));
  },
);

it('holds only a few of many large files open', async () => {
  const { run, write, path } = await withKeys(mlDsa44);
  const names = Array.from({ length: 40 }, (_, i) => `f${i}`);
  for (const name of names) {
    write(name, '');
    truncateSync(path(name), MEBIBYTE);
  }
  const hook = `const { openSync, closeSync } = fs;
    let [open, most] = [0, 0];
    fs.openSync = (...args) => { const fd = openSync(...args); most = Math.max(most, ++open); return fd; };
    fs.closeSync = (fd) => { open--; closeSync(fd); };
    process.on('exit', () => fs.writeSync(2, String(most)));`;
  const { status, err } = run(['sign', '--key', 'key.pem', ...names], { hook });
  expect(status).toBe(0);
  expect(Number(err)).toBeLessThan(10);
});
