// npm start [-- [--all] [FILE]]: a key, a signature and a refusal with each of `schemes`, and with
// any set of your own.
import { createReadStream, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { type KeyPair, type Scheme, schemes } from 'lattice-signatures';
import { paperSchemes } from 'lattice-signatures/paper';
import { RECORDS } from '../sets/records.ts';

const USAGE = 'Usage: npm start -- [--all] [FILE]';
const EVERY: Record<string, Scheme> = { ...schemes, ...paperSchemes };
const SHOWN = RECORDS.filter(({ main, paper }) => main || !paper).map(({ name }) => name);
const NAME_WIDTH = Math.max(...SHOWN.map((name) => name.length));
/** Larger keys take seconds to make. */
const QUICK_KEY_BYTES = 1e7;
const TEXT = 'Post-quantum signatures, in three lines.';

/** How the message is signed and checked. With `changed`, one byte is added to it first. */
interface Subject {
  title: string;
  sign(keys: KeyPair): Uint8Array | Promise<Uint8Array>;
  verify(keys: KeyPair, signature: Uint8Array, changed: boolean): boolean | Promise<boolean>;
}

const text: Subject = {
  title: `the text "${TEXT}"`,
  sign: ({ privateKey }) => privateKey.sign(TEXT),
  verify: ({ publicKey }, signature, changed) =>
    publicKey.verify(signature, changed ? `${TEXT}!` : TEXT),
};

function file(name: string): Subject {
  // npm runs scripts in the project's folder, and says in INIT_CWD where the user was.
  const path = resolve(process.env.INIT_CWD ?? '.', name);
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) throw new Error(`There is no file ${path}.`);
  if (!stats.isFile()) throw new Error(`${path} is not a regular file.`);
  async function* read(changed: boolean) {
    yield* createReadStream(path, { highWaterMark: 1 << 20 });
    if (changed) yield '!';
  }
  return {
    title: `${path} (${stats.size.toLocaleString('en')} bytes)`,
    sign: ({ privateKey }) => privateKey.signStream(read(false)),
    verify: ({ publicKey }, signature, changed) => publicKey.verifyStream(signature, read(changed)),
  };
}

/** Repeats quick work for a moment, since one cold call says little. Gives the mean of the rest. */
async function timed<T>(work: () => T | Promise<T>): Promise<[T, string]> {
  let start = performance.now();
  let result = await work();
  let calls = 1;
  if (performance.now() - start < 150) {
    start = performance.now();
    for (calls = 0; performance.now() - start < 80; calls++) result = await work();
  }
  const milliseconds = (performance.now() - start) / calls;
  return [result, `${milliseconds.toFixed(milliseconds < 10 ? 3 : 0)} ms`];
}

const COLUMNS = [
  'Scheme',
  'Public key',
  'Signature',
  'Keygen',
  'Sign',
  'Verify',
  'Original',
  'Changed',
];

function printRow([name, ...cells]: string[]): void {
  console.log(
    name.padEnd(NAME_WIDTH) + cells.map((cell, i) => cell.padStart(i ? 11 : 14)).join(''),
  );
}

async function show(scheme: Scheme, subject: Subject): Promise<KeyPair> {
  const [keys, keygen] = await timed(() => scheme.generateKeyPair());
  const [signature, sign] = await timed(() => subject.sign(keys));
  const [valid, verify] = await timed(() => subject.verify(keys, signature, false));
  const forged = await subject.verify(keys, signature, true);
  if (!valid || forged) process.exitCode = 1;
  const sizes = [scheme.sizes.publicKey, signature.length].map(
    (n) => `${n.toLocaleString('en')} B`,
  );
  const verdicts = [valid ? 'verified' : 'REFUSED', forged ? 'VERIFIED' : 'refused'];
  printRow([scheme.name, ...sizes, keygen, sign, verify, ...verdicts]);
  return keys;
}

async function main(): Promise<void> {
  const { values, positionals } = parseArgs({
    options: { all: { type: 'boolean' }, help: { type: 'boolean' } },
    allowPositionals: true,
  });
  if (values.help) return console.log(USAGE);
  if (positionals.length > 1) throw new Error('Give one file at most.');
  const subject = positionals.length ? file(positionals[0]) : text;

  console.log(`Signing ${subject.title}\n`);
  printRow(COLUMNS);
  const backends = new Set<string>();
  const slow: string[] = [];
  for (const name of SHOWN) {
    const scheme = EVERY[name];
    if (!scheme) throw new Error(`${name} is not built yet. Run: npm run build:wasm`);
    if (scheme.sizes.publicKey > QUICK_KEY_BYTES && !values.all) {
      slow.push(name);
      continue;
    }
    const { privateKey } = await show(scheme, subject);
    backends.add(privateKey.backend === 'simd' ? 'SIMD128' : 'scalar');
    privateKey.dispose();
  }
  console.log(
    `\nRan on WebAssembly, ${[...backends].join(' and ')}. For careful times: npm run bench`,
  );
  for (const name of slow) {
    console.log(`${name} takes seconds to make a key, so it runs only with: npm start -- --all`);
  }
}

try {
  await main();
} catch (error) {
  console.error(`${(error as Error).message}\n${USAGE}`);
  process.exitCode = 2;
}
