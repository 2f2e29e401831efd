// Whatever the generator does, no two builds or encodings of a key sign the same point.
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { configure } from 'lattice-signatures';
import { falcon512, falconPadded512 } from 'lattice-signatures/falcon';
import { afterEach, expect, it } from 'vitest';
import { PLACEHOLDER } from '../../scripts/build-id.ts';
import { hashesOf } from '../model/hashes.js';
import { projectRoot } from '../support/needs.js';
import { decodePrivate, encodePrivate, SETS } from './model.js';

const FRESH = new Uint8Array(32).fill(7);
crypto.getRandomValues = (bytes) => bytes.fill(7);
afterEach(() => configure({ simd: undefined }));

const saltOf = (signature) => Buffer.from(signature.subarray(1, 41)).toString('hex');
const wasmFile = (name) => readFileSync(`${projectRoot}/ts/wasm/${name}.wasm`);

/** The 32 bytes of a file that are the SHA-256 of it with the placeholder in their place. */
function buildIdOf(file) {
  for (let at = file.length - 32; at >= 0; at--) {
    const id = file.subarray(at, at + 32);
    const hash = createHash('sha256').update(file.subarray(0, at)).update(PLACEHOLDER);
    if (id.equals(hash.update(file.subarray(at + 32)).digest())) return id;
  }
  throw new Error('The file does not hold its own hash.');
}

it('hashes the salt from the build, the private key and the fresh bytes', async () => {
  const { hash } = hashesOf('Falcon', 256);
  const salts = {};
  for (const backend of ['simd', 'scalar']) {
    configure({ simd: backend === 'simd' });
    const made = (await falcon512.generateKeyPair()).privateKey;
    const raw = made.export('raw');
    const imported = await falcon512.importPrivateKey(raw);
    for (const [build, key] of [
      [`falcon.${backend}`, made],
      [`falcon-lean.${backend}`, imported],
    ]) {
      const salt = hash(16, [buildIdOf(wasmFile(build)), hash(3, [raw], 32), FRESH], 40);
      salts[`${build}.wasm`] = saltOf(key.sign('m'));
      expect(salts[`${build}.wasm`]).toBe(Buffer.from(salt).toString('hex'));
      expect(await key.signStream(new Blob(['m']))).toEqual(key.sign('m'));
    }
  }
  const builds = readdirSync(`${projectRoot}/ts/wasm`).filter((name) =>
    /^falcon.*wasm$/.test(name),
  );
  expect(Object.keys(salts).sort()).toEqual(builds.sort());
  expect(new Set(Object.values(salts)).size).toBe(builds.length);
});

it('gives (−f, −g, −F) another salt than (f, g, F)', async () => {
  const { privateKey, publicKey } = await falcon512.generateKeyPair();
  const raw = privateKey.export('raw');
  const { f, g, F } = decodePrivate(SETS[0], raw, publicKey.export('raw'));
  const minus = (values) => values.map((x) => -x);
  const twin = encodePrivate(SETS[0], { f: minus(f), g: minus(g), F: minus(F) });
  const keys = await Promise.all([raw, twin].map((bytes) => falcon512.importPrivateKey(bytes)));
  const signatures = keys.map((key) => key.sign('m'));
  expect(signatures.map((signature) => publicKey.verify(signature, 'm'))).toEqual([true, true]);
  expect(saltOf(signatures[0])).not.toBe(saltOf(signatures[1]));
});

it('repeats the whole signature where one build repeats a salt, padded or not', async () => {
  const raw = (await falcon512.generateKeyPair()).privateKey.export('raw');
  const signature = (await falcon512.importPrivateKey(raw)).sign('m');
  const padded = (await falconPadded512.importPrivateKey(raw)).sign('m');
  expect(padded.subarray(0, signature.length)).toEqual(signature);
});

it('keeps no copy of the seed that a new key was made from', async () => {
  const { slice } = Uint8Array.prototype;
  const copies = [];
  Uint8Array.prototype.slice = function (...args) {
    copies.push(slice.apply(this, args));
    return copies.at(-1);
  };
  try {
    await falcon512.generateKeyPair();
  } finally {
    delete Uint8Array.prototype.slice;
  }
  expect(copies.length).toBeGreaterThan(0);
  expect(copies.filter((copy) => Buffer.from(copy).equals(FRESH))).toEqual([]);
});
